// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Prints the devices that DPC++ shows, a line for each way of asking. With an
/// argument it prints only the first line.

#include <sycl/detail/core.hpp>

#include <cstdio>
#include <string>

using Type = sycl::info::device_type;

static bool hasParent(const sycl::device &Device) {
  try {
    Device.get_info<sycl::info::device::parent_device>();
    return true;
  } catch (const sycl::exception &) {
    return false;
  }
}

static void print(const char *Heading, Type Wanted) {
  std::string Line = Heading;
  for (const sycl::device &Device : sycl::device::get_devices(Wanted)) {
    bool IsLevelZero =
        Device.get_backend() == sycl::backend::ext_oneapi_level_zero;
    Line += (IsLevelZero ? " ze/" : " ") +
            Device.get_info<sycl::info::device::name>() +
            (hasParent(Device) ? "(child)" : "");
  }
  std::puts((Line + ";").c_str());
}

int main(int Count, char **) {
  print("all:", Type::all);
  if (Count > 1)
    return 0;
  print("gpu:", Type::gpu);
  print("cpu:", Type::cpu);
  print("fpga:", Type::accelerator);
  std::vector<sycl::device> First = sycl::device::get_devices();
  std::puts(First == sycl::device::get_devices() ? "stable" : "unstable");
  // Each must be usable, not only listed.
  for (const sycl::device &Device : First)
    sycl::queue(Device).wait();
}
