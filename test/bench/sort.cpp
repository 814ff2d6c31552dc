// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The oneDPL file that compile.sh compiles: three algorithms on a device.

#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/execution>
#include <oneapi/dpl/numeric>
#include <sycl/sycl.hpp>

#include <iostream>

int main() {
  constexpr int Count = 1 << 20;
  sycl::queue Queue;
  const auto Policy = oneapi::dpl::execution::make_device_policy(Queue);
  int *Keys = sycl::malloc_device<int>(Count, Queue);
  oneapi::dpl::fill(Policy, Keys, Keys + Count, 1);
  oneapi::dpl::sort(Policy, Keys, Keys + Count);
  std::cout << oneapi::dpl::reduce(Policy, Keys, Keys + Count) << '\n';
  sycl::free(Keys, Queue);
}
