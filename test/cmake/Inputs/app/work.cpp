#include <cstdio>
#include <sycl/detail/core.hpp>

// A mock runs nothing, so the kernel is launched only if there is data.
void work(double *Data) {
  sycl::queue Queue;
  std::puts(Queue.get_device().get_info<sycl::info::device::name>().c_str());
  if (Data)
    Queue.single_task<class Halve>([=] { *Data /= 2; }).wait();
}
