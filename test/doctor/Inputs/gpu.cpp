// Asks for a GPU, but is compiled ahead of time for the CPU alone, with
// work-groups that only the mock CPU has.
#include <sycl/detail/core.hpp>

#include <cstdio>

int main() try {
  sycl::queue Queue(sycl::gpu_selector_v);
  Queue.parallel_for(sycl::nd_range<1>(2048, 2048),
                     [](sycl::nd_item<1>)
                         [[sycl::reqd_work_group_size(2048)]] {});
} catch (const sycl::exception &Failure) {
  std::fprintf(stderr, "failed: %s\n", Failure.what());
  return 1;
}
