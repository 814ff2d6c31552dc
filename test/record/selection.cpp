// How a program comes by its device.
//
// RUN: for case in $(seq 7); do %record %s -o %t/record.o -DCASE=$case; \
// RUN:   syclect inspect %t/record.o; done | FileCheck %s --match-full-lines

#include <sycl/sycl.hpp>

inline auto list() { return sycl::platform::get_platforms(); }
inline auto neverCalled() { return list().size(); }
int score(const sycl::device &);

int main(int Count, char **) {
#if CASE == 1
  // CHECK: Chooses by default selector
  sycl::queue Q(sycl::property::queue::in_order{});
#elif CASE == 2
  // CHECK: Chooses by cpu selector, gpu selector
  sycl::queue Q(Count ? sycl::gpu_selector_v : sycl::cpu_selector_v);
  sycl::queue Again(Q.get_context(), Q.get_context().get_devices()[0]);
#elif CASE == 3
  // CHECK: Chooses by gpu selector, own list or scores
  sycl::queue Q(sycl::device::get_devices(sycl::info::device_type::gpu)[0]);
#elif CASE == 4
  // CHECK: Chooses by own list or scores
  sycl::queue Q(
      [](const sycl::device &Device) { return Device.is_gpu() ? 1 : -1; });
#elif CASE == 5
  // CHECK: Chooses by own list or scores
  sycl::device Device(score);
#elif CASE == 6
  // CHECK: Chooses by gpu selector
  sycl::queue Q(sycl::gpu_selector{}, [](sycl::exception_list) {});
#elif CASE == 7
  // CHECK: Chooses by default selector
  auto Q = std::make_unique<sycl::queue>();
#endif
}
