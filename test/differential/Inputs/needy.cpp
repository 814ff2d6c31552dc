// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One kernel, with a need that a macro chooses. Only its record is used.

#include <sycl/detail/core.hpp>

void launch(sycl::queue &Queue, [[maybe_unused]] double *Data) {
#if defined(WORK_GROUP)
  Queue.parallel_for(sycl::nd_range<1>(1024, 1024), [](sycl::nd_item<1>) {});
#elif defined(SUB_GROUP)
  Queue.parallel_for(sycl::nd_range<1>(64, 64),
                     [](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(4)]] {});
#else
  Queue.single_task([=] { *Data /= 3; });
#endif
}
