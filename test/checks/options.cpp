// DEFINE: %{arg} = -fplugin-arg-syclect
// DEFINE: %{is} = 2>&1 | %expect %s --allow-empty --check-prefixes

// RUN: %standin %s %{is}=WARN-N,WARN-L
// RUN: not %standin -Werror %s %{is}=FAIL-N,FAIL-L
// RUN: %standin -w -Werror %s %{is}=NONE
// RUN: %standin %{arg}-disable=legacy %s %{is}=WARN-N
// RUN: %standin '%{arg}-disable=Legacy, syclect-narrowing' %s %{is}=NONE
// RUN: %standin %{arg}-disable=all %{arg}-enable=legacy %s %{is}=WARN-L
// RUN: not %standin %{arg}-error=narrowing %s %{is}=FAIL-N,WARN-L
// RUN: %standin -w %{arg}-error=narrowing %s %{is}=NONE
// RUN: not %standin -Werror %{arg}-no-error=narrowing %s %{is}=WARN-N,FAIL-L
// RUN: not %standin -w -DWRONG %s %{is}=FAIL-D
// RUN: %standin -w -DWRONG %{arg}-no-error=descriptor %s %{is}=NONE
// RUN: not %standin %{arg}-disable=legacy %{arg}-error=all %s %{is}=FAIL-N
// RUN: %standin %{arg}-disable=legacy %{arg}-no-error=all %s %{is}=WARN-N
// NONE-NOT: warning

// RUN: not %standin %{arg}-disable=narow %s 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: no check is named 'narow'; choose from descriptor, in-kernel, {{.*}} or all
// RUN: not %standin %{arg}-off=legacy %s 2>&1 | FileCheck %s --check-prefix=VERB
// VERB: unknown option 'off'

#include <sycl/sycl.hpp>

using Memory = sycl::info::device::global_mem_size;

int reported(sycl::device D) {
  return D.get_info<Memory>();
  // WARN-N: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [syclect-narrowing]{{$}}
  // FAIL-N: :[[@LINE-2]]:{{[0-9]+}}: error: {{.*}} [syclect-narrowing]{{$}}
}

void anotherCheckSilenced(sycl::device D) {
  D.get_info<sycl::info::device::queue_profiling>(); // NOLINT(syclect-unit)
  // WARN-L: :[[@LINE-1]]:5: warning: {{.*}} [syclect-legacy]{{$}}
  // FAIL-L: :[[@LINE-2]]:5: error: {{.*}} [syclect-legacy]{{$}}
  // WARN-L-NEXT: fix-it:
  // FAIL-L-NEXT: fix-it:
#ifdef WRONG
  D.get_info<sycl::info::kernel_device_specific::work_group_size>();
  // FAIL-D: :[[@LINE-1]]:5: error: {{.*}} [syclect-descriptor]{{$}}
#endif
}

#define QUIET(D) int(D.get_info<Memory>()) /* NOLINT(syclect-narrowing) */
#define LOUD(D) int(D.get_info<Memory>())

void silenced(sycl::device D, int *Out) {
  *Out = D.get_info<Memory>(); // NOLINT
  *Out = D.get_info<Memory>(); // NOLINT(syclect-narrowing)
  *Out = D.get_info<Memory>(); // NOLINT(bugprone-*, syclect-*): it is small
  // NOLINTNEXTLINE(syclect-narrowing)
  *Out = D.get_info<Memory>();
  *Out = QUIET(D);
  *Out = LOUD(D); // NOLINT(syclect-narrowing)
}

// NOLINTBEGIN(syclect-legacy, syclect-narrow*)
// NOLINTBEGIN
int inTwoBlocks(sycl::device D) { return D.get_info<Memory>(); }
// NOLINTEND
int inOneBlock(sycl::device D) { return D.get_info<Memory>(); }
// NOLINTEND(syclect-legacy, syclect-narrow*)
// NOLINTBEGIN(syclect-unit)
int inAnothersBlock(sycl::device D) { return D.get_info<Memory>(); }
// WARN-N: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [syclect-narrowing]{{$}}
// FAIL-N: :[[@LINE-2]]:{{[0-9]+}}: error: {{.*}} [syclect-narrowing]{{$}}
// NOLINTEND(syclect-unit)

# 1 "library.h" 3
int inSystemHeader(sycl::device D) { return D.get_info<Memory>(); }
