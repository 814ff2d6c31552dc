// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Builds one queue: the least that a SYCL program does.

#include <sycl/detail/core.hpp>

int main() {
#ifdef LISTS
  sycl::queue(sycl::device::get_devices().front()).wait();
#else
  sycl::queue().wait();
#endif
}
