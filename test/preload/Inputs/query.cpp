// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A SYCL library for the host beside it.

#include <sycl/detail/core.hpp>

#include <cstdio>
#include <cstdlib>

static std::string defaultDevice() {
  return sycl::queue().get_device().get_info<sycl::info::device::name>();
}

extern "C" void query() { std::printf("on %s\n", defaultDevice().c_str()); }

/// As a global queue does, this asks before main and under the loader's lock.
__attribute__((constructor)) static void queryAtLoad() {
  if (std::getenv("QUERY_AT_LOAD"))
    query();
}
