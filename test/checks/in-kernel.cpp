// RUN: not %analyse %only=in-kernel %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace di = sycl::info::device;

size_t units(const sycl::device &D) {
  return D.get_info<di::max_compute_units>();
  // CHECK: :[[@LINE-1]]:12: error: {{.*}}ask for 'max_compute_units'
}
struct Functor {
  sycl::device D;
  size_t *Out;
  void operator()(sycl::id<1>) const {
    *Out = D.get_info<di::local_mem_size>();
    // CHECK: :[[@LINE-1]]:14: error: {{.*}}ask for 'local_mem_size'
  }
};

void wrong(sycl::queue Q, size_t *Out) {
  sycl::device D = Q.get_device();
  Q.single_task([=] {
    *Out = D.get_info<di::max_work_group_size>();
    // CHECK: :[[@LINE-1]]:14: error: 'get_info' cannot be called in a kernel; ask for 'max_work_group_size' before the launch, and capture the result [syclect-in-kernel]
  });
  Q.parallel_for(8, [=](auto I) { Out[I] = units(D); });
  Q.submit([&](sycl::handler &H) { H.parallel_for(sycl::range<1>(8), Functor{D, Out}); });
}

// Silent: on the host, and what the device pass leaves out.
size_t width() {
#ifdef __SYCL_DEVICE_ONLY__
  return 1;
#else
  return sycl::device().get_info<di::address_bits>();
#endif
}
size_t hostOnly() { return sycl::device().get_info<di::vendor_id>(); }
#ifdef __SYCL_DEVICE_ONLY__
#define LOG()
constexpr bool OnHost = false;
#else
#define LOG() sycl::device().get_info<di::name>()
constexpr bool OnHost = true;
#endif

void silent(sycl::queue Q, size_t *Out) {
  sycl::device D = Q.get_device();
  Q.submit([&](sycl::handler &H) {
    size_t Units = D.get_info<di::max_compute_units>();
    H.single_task([=, Bits = D.get_info<di::address_bits>()] {
      *Out = Units + Bits + sizeof(D.get_info<di::vendor_id>()) + width();
      LOG();
      if constexpr (OnHost)
        *Out += hostOnly();
#ifndef __SYCL_DEVICE_ONLY__
      *Out += hostOnly();
#endif
    });
  });
  Q.submit([&](sycl::handler &H) { H.host_task([=] { D.get_info<di::name>(); }); });
}
