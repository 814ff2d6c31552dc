// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A kernel for DPC++ to turn into SPIR-V.

#include <sycl/detail/core.hpp>

void step(sycl::queue &Queue, float *Values) {
  Queue.parallel_for<class Step>(sycl::nd_range<1>(64, 32),
                                 [=](sycl::nd_item<1> Item)
                                     [[sycl::reqd_sub_group_size(16)]] {
                                       Values[Item.get_global_id(0)] *= 2;
                                     });
}
