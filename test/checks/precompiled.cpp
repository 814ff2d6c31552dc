// The user's own precompiled header is checked with each file that uses it.

// RUN: %standin -Xclang -emit-pch -Xclang -o -Xclang %t/a.pch -x c++-header %s
// RUN: %standin -include-pch %t/a.pch %s 2>&1 | %expect %s

#ifndef HEADER
#define HEADER
#include <sycl/sycl.hpp>

namespace library {
template <class T> T memoryOf(sycl::device D) {
  return D.get_info<sycl::info::device::global_mem_size>();
  // CHECK: :[[@LINE-1]]:12: warning: {{.*}}overflows 'int'{{.*}}[syclect-narrowing]
}
} // namespace library
#else
int use(sycl::device D) { return library::memoryOf<int>(D); }
#endif
