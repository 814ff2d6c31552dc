// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Asks a device for what only a kernel knows. It does not compile.

#include <sycl/sycl.hpp>

size_t localSize(const sycl::device &Device) {
  return Device.get_info<sycl::info::kernel_device_specific::work_group_size>();
}
