// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Runs a selector that finds nothing, many times, and fails if that costs
/// memory for each.

#include <sycl/detail/core.hpp>

#include <cstdio>
#include <malloc.h>

static size_t heapAfter(int Tries) {
  for (int Missed = 0; Missed < Tries;)
    try {
      (void)sycl::device([](const sycl::device &) { return -1; });
    } catch (const sycl::exception &) {
      ++Missed;
    }
  return mallinfo2().uordblks;
}

int main() {
  constexpr int Tries = 10'000;
  size_t Before = heapAfter(10), After = heapAfter(Tries);
  std::printf("from %zu bytes to %zu\n", Before, After);
  return After > Before + Tries;
}
