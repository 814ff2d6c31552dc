// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Comes by a device in each way that programs do. Its only kernel needs fp64.
/// With SOME, another does not; with LATE, it can load more. The mock drivers
/// run nothing, so it launches only if given an argument.

#include <sycl/detail/core.hpp>
#include <sycl/platform.hpp>

#include <algorithm>
#include <cstdio>
#include <dlfcn.h>
#include <stdexcept>

static void print(const char *Heading, const sycl::device &Device) {
  std::printf("%s %s\n", Heading,
              Device.get_info<sycl::info::device::name>().c_str());
}

template <class Real> static void scale(sycl::queue &Queue, void *Data) {
  Queue.single_task([Value = static_cast<Real *>(Data)] { *Value *= 3; });
}

static sycl::device acceleratorOrGpuOrCpu() {
  for (auto *Selector : {sycl::accelerator_selector_v, sycl::gpu_selector_v})
    try {
      return sycl::device(Selector);
    } catch (const sycl::exception &) {
      std::puts("falls back");
    }
  return sycl::device(sycl::cpu_selector_v);
}

int main(int Count, [[maybe_unused]] char **Words) try {
  std::vector<sycl::device> All = sycl::device::get_devices();
  for (const sycl::device &Each : All)
    print("sees", Each);
  for (const sycl::device &Each :
       sycl::device::get_devices(sycl::info::device_type::gpu))
    print("sees the GPU", Each);
  print("indexes", All.at(0));
  print("insists on", sycl::device([&](const sycl::device &Each) {
          return Each == All[0] ? 1 : -1;
        }));
  try {
    (void)sycl::device([](const sycl::device &) -> int {
      throw std::range_error("catches its scorer's exception");
    });
  } catch (const std::range_error &Own) {
    std::puts(Own.what());
  }

  print("takes by default", sycl::device());
  print("takes by falling back", acceleratorOrGpuOrCpu());
  int Calls = 0;
  auto Earliest = [&](const sycl::device &) { return 1000 - ++Calls; };
  print("takes by its own score", sycl::device(Earliest));
  // Of the mock drivers, only OpenCL's makes queues.
  auto First =
      std::find_if(All.begin(), All.end(), [](const sycl::device &Each) {
        return Each.get_backend() == sycl::backend::opencl;
      });
  auto Foremost = [&](const sycl::device &Each) {
    return Each.get_backend() == sycl::backend::opencl ? Earliest(Each) : -1;
  };
  print("stays in a narrow context on",
        sycl::queue(sycl::context(*First), Foremost).get_device());
  sycl::queue Queue(sycl::context(First->get_platform().get_devices()),
                    Foremost);
  print("takes in a wide context", Queue.get_device());
  print("takes in a chosen context",
        sycl::queue(sycl::context(sycl::device(Foremost)), Foremost)
            .get_device());
  std::printf("scores %d times\n", Calls);

  void *Data = nullptr;
#ifdef LATE
  Data = dlopen(Words[1], RTLD_NOW);
#endif
  if (Count == 2)
    scale<double>(Queue, Data);
#ifdef SOME
  if (Count == 3)
    scale<float>(Queue, Data);
#endif
} catch (const std::exception &Failure) {
  std::puts(Failure.what());
  return 1;
}
