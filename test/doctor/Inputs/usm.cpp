// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Takes shared memory without asking whether the device has it.

#include <sycl/detail/core.hpp>
#include <sycl/usm.hpp>

int main(int Count, char **) {
  sycl::queue Queue;
  if (Count == 1)
    return 0;
  int *Value = sycl::malloc_shared<int>(1, Queue);
  Queue.single_task([=] { *Value = 1; }).wait();
}
