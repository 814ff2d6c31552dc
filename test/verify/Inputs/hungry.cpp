// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Large work-groups with so much private memory that Intel's CPU driver
/// reports a lower limit for the kernel.

#include <cstdio>
#include <numeric>
#include <sycl/sycl.hpp>

int main() {
  constexpr size_t Items = 2048;
  sycl::queue Queue;
  int *Data = sycl::malloc_shared<int>(Items, Queue);
  std::iota(Data, Data + Items, 0);
  Queue.parallel_for<class Hungry>(sycl::nd_range<1>(Items, Items),
                                   [=](sycl::nd_item<1> Item) {
                                     const size_t Id = Item.get_local_id(0);
                                     volatile int Own[4096];
                                     Own[Id] = 1;
                                     sycl::group_barrier(Item.get_group());
                                     Data[Id] = Own[Data[Id]];
                                   });
  Queue.wait();
  std::printf("%d on %s\n", std::accumulate(Data, Data + Items, 0),
              Queue.get_device()
                  .get_platform()
                  .get_info<sycl::info::platform::name>()
                  .c_str());
}
