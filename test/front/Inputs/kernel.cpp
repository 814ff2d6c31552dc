#include <sycl/sycl.hpp>

void halve(double *Value) {
  sycl::queue().single_task<class Halve>([=] { *Value /= 2; });
}
