// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Uses <syclect/syclect.hpp> and the C API below it, without SYCL.

#undef NDEBUG
#include <syclect/syclect.hpp>

#include <cassert>
#include <cstdio>
#include <thread>

namespace info = syclect::info::device;

static void show(syclect_status Status) {
  std::printf("%d %s\n", Status, syclect_error_message());
}

static void queries() {
  syclect::device Gpu("cuda:gpu:0");
  assert(Gpu == syclect::device::get_devices().at(0));
  assert(Gpu.get_info<info::label>() == "cuda:1");
  assert(Gpu.get_info<info::filter_string>() == "cuda:gpu:0");
  assert(Gpu.get_info<info::backend>() == syclect::backend::cuda);
  assert(Gpu.get_info<info::device_type>() == syclect::info::device_type::gpu);
  assert(Gpu.get_info<info::pci_address>() == "0000:5e:00.0");
  assert(Gpu.get_info<info::sub_group_sizes>() == std::vector<size_t>{32});
  assert(!Gpu.get_info<info::avoided>());
  assert(Gpu.get_parts().empty());
  assert(Gpu.has("fp64") && Gpu.try_has("cpu") == false);

  // The driver has 1024, 1024, 64, as an H100 does.
  assert((Gpu.get_info<info::max_work_item_sizes<>>() ==
          std::array<size_t, 3>{64, 1024, 1024}));
  assert((Gpu.get_info<info::max_work_item_sizes<2>>() ==
          std::array<size_t, 2>{1024, 1024}));
  assert(Gpu.get_info<info::max_work_item_sizes<1>>()[0] == 1024);

  assert(!Gpu.try_get_info<info::numa_node>());
  try {
    Gpu.get_info<info::numa_node>();
  } catch (const syclect::exception &Failure) {
    std::printf("%d %s\n", Failure.status(), Failure.what());
  }
}

static void mistakes() {
  const syclect_device *Device = syclect::device("gpu").handle();
  const syclect_device *Before = Device;
  uint64_t Number = 7;
  bool Truth = false;
  syclect_report *Report = nullptr;
  show(syclect_select_device(nullptr, &Device));
  show(syclect_select_device("", &Device));
  show(syclect_select_device("cpu", &Device));
  show(syclect_device_get_number(Device, "nmae", &Number));
  show(syclect_device_get_number(Device, "name", &Number));
  show(syclect_device_has(Device, "fp46", &Truth));
  show(syclect_probe(Device, 2, 0, &Report));
  assert(Device == Before && Number == 7 && !Report);
  syclect_report_release(nullptr);

  std::thread([] { assert(!*syclect_error_message()); }).join();
}

int main() {
  queries();
  mistakes();
  std::fputs(syclect::explain().c_str(), stdout);
}
