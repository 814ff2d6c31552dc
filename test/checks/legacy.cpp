// RUN: not %analyse %only=legacy %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace di = sycl::info::device;

void deprecated(sycl::device D, sycl::context C, sycl::kernel K) {
  D.get_info<di::host_unified_memory>();
  // CHECK: :[[@LINE-1]]:5: warning: 'info::device::host_unified_memory' is deprecated in SYCL 2020; use 'has(aspect::usm_*)' [syclect-legacy]
  D.get_info<di::execution_capabilities>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}is deprecated in SYCL 2020 and has no replacement; remove the query
  D.get_info<sycl::info::device::queue_profiling>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}use 'has(aspect::queue_profiling)'
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:52}:"has(sycl::aspect::queue_profiling)"
  D.get_info<di::extensions>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}use 'info::device::aspects'
  D.get_info<di::ext_oneapi_max_work_groups_3d>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}is deprecated; use 'ext::oneapi::experimental::info::device::max_work_groups<3>'
  // CHECK-NEXT: fix-it:{{.*}}:14-{{[0-9]+}}:47}:"sycl::ext::oneapi::experimental::info::device::max_work_groups<3>"
  C.get_info<sycl::info::context::reference_count>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}was removed in SYCL 2020
  K.get_info<sycl::info::kernel::context>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}use 'get_context()'
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:44}:"get_context()"
  D.get_backend_info<di::version>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}is no back end's descriptor; ask for it with 'get_info' on the device
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:21}:"get_info"
}

template <class What> auto ask(sycl::device D) { return D.get_info<What>(); }
void throughTemplate(sycl::device D) {
  ask<di::name>(D);
  ask<di::is_linker_available>(D);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}use 'has(aspect::online_linker)'
}

void rejected(sycl::device D, sycl::kernel K, sycl::kernel_bundle<sycl::bundle_state::executable> B) {
  D.get_info<di::max_work_item_sizes>();
  // CHECK: :[[@LINE-1]]:5: warning: 'max_work_item_sizes' is a template in SYCL 2020; write 'max_work_item_sizes<3>' [syclect-legacy]
  // CHECK-NEXT: fix-it:{{.*}}:18-{{[0-9]+}}:37}:"max_work_item_sizes<3>"
  K.get_info<sycl::info::kernel_work_group::work_group_size>(D);
  // CHECK: :[[@LINE-1]]:45: warning: 'info::kernel_work_group' was removed in SYCL 2020; use 'info::kernel_device_specific' with 'get_info' [syclect-legacy]
  // CHECK-NEXT: fix-it:{{.*}}:26-{{[0-9]+}}:43}:"kernel_device_specific"
  K.get_work_group_info<sycl::info::kernel_work_group::private_mem_size>(D);
  // CHECK: :[[@LINE-1]]:56: warning: 'info::kernel_work_group' was removed
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:24}:"get_info"
  // CHECK-NEXT: fix-it:{{.*}}:37-{{[0-9]+}}:54}:"kernel_device_specific"
  K.get_sub_group_info<sycl::info::kernel_sub_group::max_num_sub_groups>(D);
  // CHECK: :[[@LINE-1]]:54: warning: 'info::kernel_sub_group' was removed
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:23}:"get_info"
  // CHECK-NEXT: fix-it:{{.*}}:36-{{[0-9]+}}:52}:"kernel_device_specific"
  K.get_work_group_info<sycl::info::kernel_device_specific::work_group_size>(D);
  // CHECK: :[[@LINE-1]]:5: warning: 'get_work_group_info' was removed in SYCL 2020; use 'get_info' [syclect-legacy]
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:24}:"get_info"
  B.get_info<sycl::info::program::devices>();
  // CHECK: :[[@LINE-1]]:35: warning: {{.*}}use 'kernel_bundle::get_devices()'
  // CHECK-NEXT: fix-it:{{.*}}:5-{{[0-9]+}}:43}:"get_devices"
}
using Text = sycl::info::param_traits<sycl::info::device, sycl::info::device::name>::return_type;
// CHECK: :[[@LINE-1]]:26: warning: 'info::param_traits' was removed in SYCL 2020; use the descriptor's own 'return_type' [syclect-legacy]
// CHECK-NEXT: fix-it:{{.*}}:14-{{[0-9]+}}:84}:"sycl::info::device::name"
template <sycl::info::device What> void print(sycl::device D);
// CHECK: :[[@LINE-1]]:23: warning: 'info::device' is a namespace in SYCL 2020

// Silent: code that does not run, a pragma, and a name of the user's own.
#if 0
using Old = sycl::info::kernel_work_group::work_group_size;
#endif
#define UNUSED sycl::info::program::devices
namespace mine::info::program {
struct devices;
}
mine::info::program::devices *Mine;
bool isCpu(sycl::info::device_type Type);
void silent(sycl::device D) {
  using Type = decltype(D.get_info<di::image_support>());
  if constexpr (false)
    D.get_info<di::image_support>();
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  D.get_info<di::image_support>();
#pragma clang diagnostic pop
}
