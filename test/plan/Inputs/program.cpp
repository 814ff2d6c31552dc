// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One program for each row of the policy, chosen by a macro. The mock drivers
/// run nothing, so it names its device and launches only if given an argument.

#include <sycl/detail/core.hpp>

#include <cstdio>
#include <stdexcept>

template <class Real> void scale(sycl::queue &Queue, void *Data) {
  Queue.single_task([Value = static_cast<Real *>(Data)] { *Value *= 3; });
}

#ifdef LIBRARY
void scaleInLibrary(sycl::queue &Queue, void *Data, bool Precisely) {
  if (Precisely)
    scale<double>(Queue, Data);
  else
    scale<float>(Queue, Data);
}
#else
void scaleInLibrary(sycl::queue &Queue, void *Data, bool Precisely);

int main(int Count, char **) {
#ifdef PICKS
  sycl::queue Queue(sycl::device::get_devices().at(0));
#else
  sycl::queue Queue;
#endif
  std::printf("on %s\n",
              Queue.get_device().get_info<sycl::info::device::name>().c_str());
  if (Count == 1)
    return 0;

  void *Data = nullptr;
#if defined(ADAPTS)
  if (Queue.get_device().has(sycl::aspect::fp64))
    scale<double>(Queue, Data);
  else
    scale<float>(Queue, Data);
#elif defined(THROWS)
  if (!Queue.get_device().has(sycl::aspect::fp64))
    throw std::runtime_error("no fp64");
  scale<double>(Queue, Data);
#elif defined(EVERY_PATH)
  scale<float>(Queue, Data);
  scale<double>(Queue, Data);
#elif defined(USES_LIBRARY)
  scaleInLibrary(Queue, Data, Count > 2);
#else
  if (Count > 2)
    scale<double>(Queue, Data);
  else
    scale<float>(Queue, Data);
#endif
}
#endif
