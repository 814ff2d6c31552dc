// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Launches an empty kernel many times.

#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  for (int Left = 100'000; Left > 0; --Left)
    Queue.single_task([] {});
  Queue.wait();
}
