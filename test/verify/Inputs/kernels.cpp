// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// PoCL cannot link AnyBit. The compiler puts it in one image with Plain, and
/// the others in a second one, for their required size.

#include <cstdio>
#include <sycl/sycl.hpp>

namespace oneapi = sycl::ext::oneapi;

[[gnu::constructor]] static void announce() { std::puts("the program runs"); }

static void launch(sycl::queue &Queue, int *Data) {
  const sycl::nd_range<1> Range(64, 64);
  Queue.single_task<class Plain>([=] { *Data = 5; });
  Queue.parallel_for<class AnyBit>(Range, [=](sycl::nd_item<1> Item) {
    *Data = sycl::reduce_over_group(Item.get_group(), int(Item.get_local_id(0)),
                                    sycl::bit_or<>());
  });
  Queue.parallel_for<class Round>(
      Range, [=](sycl::nd_item<1> Item) [[sycl::reqd_work_group_size(64)]] {
        const oneapi::bfloat16 Near = float(Item.get_local_id(0)) + 0.3F;
        Data[1 + Item.get_local_id(0)] = int(float(Near));
      });
  Queue.parallel_for<class Tile>(
      Range, [=](sycl::nd_item<1> Item) [[sycl::reqd_work_group_size(64)]] {
        auto &Shared = *oneapi::group_local_memory_for_overwrite<int[1024]>(
            Item.get_group());
        Shared[Item.get_local_id(0)] = Data[0];
        sycl::group_barrier(Item.get_group());
        Data[1 + Item.get_local_id(0)] = Shared[Data[0] % 64];
      });
}

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *Data = sycl::malloc_shared<int>(65, Queue);
  launch(Queue, Data);
  Queue.wait();
  std::printf("%d on %s\n", *Data,
              Queue.get_device()
                  .get_platform()
                  .get_info<sycl::info::platform::name>()
                  .c_str());
}
