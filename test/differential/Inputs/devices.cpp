// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Prints each device that DPC++ lists, then the default selector's.

#include <sycl/device.hpp>
#include <sycl/device_selector.hpp>

#include <cstdio>

static void print(const char *Heading, const sycl::device &Device) {
  bool IsOpenCL = Device.get_backend() == sycl::backend::opencl;
  std::printf("%s %s %s\n", Heading, IsOpenCL ? "opencl" : "level_zero",
              Device.get_info<sycl::info::device::name>().c_str());
}

int main() try {
  std::vector<sycl::device> Devices = sycl::device::get_devices();
  for (const sycl::device &Device : Devices)
    print("sees", Device);
  if (!Devices.empty())
    print("takes", sycl::device());
} catch (const std::exception &Failure) {
  std::puts(Failure.what());
  return 1;
}
