// Asks for a GPU, but is compiled ahead of time for the CPU alone.
#include <sycl/detail/core.hpp>

#include <cstdio>

int main() try {
  sycl::queue Queue(sycl::gpu_selector_v);
  Queue.single_task([] {});
} catch (const sycl::exception &Failure) {
  std::fprintf(stderr, "failed: %s\n", Failure.what());
  return 1;
}
