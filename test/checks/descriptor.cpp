// RUN: not %analyse %only=descriptor %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace info = sycl::info;
namespace di = sycl::info::device;

void wrongClass(sycl::device D, sycl::queue Q, sycl::context *C) {
  D.get_info<info::platform::name>();
  // CHECK: :[[@LINE-1]]:5: error: 'info::platform::name' describes a platform, not a device; call 'D.get_info<info::device::name>()', or 'D.get_platform().get_info<info::platform::name>()' [syclect-descriptor]
  Q.get_info<di::name>();
  // CHECK: :[[@LINE-1]]:5: error: 'info::device::name' describes a device, not a queue; call 'Q.get_device().get_info<info::device::name>()' [syclect-descriptor]
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:13}:"get_device().get_info"
  C->get_info<info::platform::vendor>();
  // CHECK: :[[@LINE-1]]:6: error: {{.*}}call 'C->get_platform().get_info<info::platform::vendor>()'
  // CHECK-NEXT: fix-it:{{.*}}:6-{{[0-9]+}}:14}:"get_platform().get_info"
  D.get_info<info::kernel_device_specific::work_group_size>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}describes a kernel, not a device; call 'kernel.get_info<info::kernel_device_specific::work_group_size>(device)'
  Q.get_info<sycl::ext::intel::info::device::uuid>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}describes a device, not a queue
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:13}:"get_device().get_info"
}

void wrongCall(sycl::kernel K, sycl::device D, sycl::event E) {
  K.get_info<info::kernel_device_specific::work_group_size>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}depends on the device; call 'K.get_info<info::kernel_device_specific::work_group_size>(device)'
  K.get_info<info::kernel::attributes>(D);
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}takes no argument
  E.get_info<info::event_profiling::command_end>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}is not a descriptor for 'get_info'; call 'E.get_profiling_info<info::event_profiling::command_end>()'
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:13}:"get_profiling_info"
  E.get_profiling_info<info::event::command_execution_status>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}is not a descriptor for 'get_profiling_info'
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:23}:"get_info"
  D.get_backend_info<di::name>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}is not a descriptor for 'get_backend_info'
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:21}:"get_info"
  D.get_info<di::max_work_item_sizes<4>>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}has no form for 4 dimensions; write 1, 2 or 3
}

void unknownToClang(sycl::device D) {
  D.get_info<sycl::info::device::private_mem_size>();
  // CHECK: :[[@LINE-1]]:34: error: 'private_mem_size' is in 'info::kernel_device_specific', not in 'info::device'; call
  D.get_info<di::preferred_work_group_size_multiple>();
  // CHECK: :[[@LINE-1]]:18: error: {{.*}}is in 'info::kernel_device_specific'
  D.get_info<di::free_memory>();
  // CHECK: :[[@LINE-1]]:18: error: {{.*}}is in 'ext::intel::info::device'
  D.get_info<di::no_such_thing>();
}

using Name = di::name;
#define ASK(Object, What) Object.get_info<What>()
void spelledOtherwise(sycl::queue Q) {
  std::cout << "name: " << Q.get_info<Name>() << '\n';
  // CHECK: :[[@LINE-1]]:30: error: {{.*}}describes a device
  auto Text = ASK(Q, di::vendor);
  // CHECK: :[[@LINE-1]]:15: error: {{.*}}describes a device
  [&](auto &&) { return Q.get_info<di::version>(); };
  // CHECK: :[[@LINE-1]]:27: error: {{.*}}describes a device
  // CHECK-NEXT: fix-it:{{.*}}:27-{{[0-9]+}}:35}:"get_device().get_info"
}

template <class What> void show(sycl::device D) { std::cout << D.get_info<What>(); }
template <class What> auto fetch(sycl::device D) {
  auto Answer = D.get_info<What>();
  return Answer;
}
template <class Object> void nameOf(Object O) {
  O.template get_info<di::name>();
  // CHECK: :[[@LINE-1]]:14: error: {{.*}}describes a device, not a context
}
void throughTemplates(sycl::device D, sycl::context C) {
  show<di::name>(D);
  show<info::platform::version>(D);
  // CHECK: :[[@LINE-1]]:3: error: {{.*}}describes a platform
  fetch<info::queue::context>(D);
  // CHECK: :[[@LINE-1]]:3: error: {{.*}}describes a queue
  nameOf(D);
  nameOf(C);
}

// Silent: not SYCL's get_info, a probe by SFINAE, and what Clang explains.
struct Mine {
  template <class What> int get_info();
};
template <class What, class Object>
auto supports(Object O, int) -> decltype(O.template get_info<What>(), true) { return true; }
template <class What, class Object> bool supports(Object, ...) { return false; }
void silent(Mine M, sycl::queue Q, sycl::kernel K) {
  M.get_info<info::platform::name>();
  supports<di::name>(Q, 0);
  K.get_info<info::kernel_device_specific::work_group_size>(Q.get_device());
  K.get_info<info::kernel_device_specific::work_group_size>(undeclared);
  Q.get_info<int>();
}
