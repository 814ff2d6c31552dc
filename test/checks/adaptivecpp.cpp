// RUN: not %standin %s 2>&1 | %expect %s
// Included by -I, the headers are still not taken for the user's code.
// RUN: not %standin -I %S/Inputs/AdaptiveCpp %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace info = cl::sycl::info;

void run(sycl::device D, sycl::kernel K, sycl::event E, unsigned long *Out) {
  D.get_info<info::platform::version>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}describes a platform{{.*}}[syclect-descriptor]
  K.get_info<info::kernel_device_specific::work_group_size>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}depends on the device{{.*}}[syclect-descriptor]
  E.get_info<info::event_profiling::command_end>();
  // CHECK: :[[@LINE-1]]:5: error: {{.*}}[syclect-descriptor]
  // CHECK-NEXT: fix-it:{{.*}}:"get_profiling_info"
  K.get_work_group_info<info::kernel_work_group::work_group_size>(D);
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}[syclect-legacy]
  // CHECK-NEXT: fix-it:{{.*}}:"get_info"
  // CHECK-NEXT: fix-it:{{.*}}:"info::kernel_device_specific::work_group_size"
  D.get_info<cl::sycl::info::device::queue_profiling>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}[syclect-legacy]
  // CHECK-NEXT: fix-it:{{.*}}:"has(cl::sycl::aspect::queue_profiling)"
  int Memory = D.get_info<info::device::global_mem_size>();
  // CHECK: :[[@LINE-1]]:18: warning: {{.*}}[syclect-narrowing]

  sycl::queue Q;
  sycl::event Done = Q.single_task([=] {
    *Out = D.get_info<info::device::global_mem_size>();
    // CHECK: :[[@LINE-1]]:14: error: {{.*}}[syclect-in-kernel]
    __acpp_if_target_host(*Out = D.get_info<info::device::global_mem_size>(););
  });
  Done.get_profiling_info<info::event_profiling::command_end>();
  // CHECK: :[[@LINE-1]]:8: warning: {{.*}}[syclect-precondition]
}
