// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Asks Syclect's API, at the end of the program that it is linked into.

#include <syclect/syclect.hpp>

#include <cstdio>

[[gnu::destructor]] static void report() {
  namespace info = syclect::info::device;
  std::printf("the first is avoided: %d; the filter takes %s\n",
              syclect::device("0").get_info<info::avoided>(),
              syclect::device("gpu").get_info<info::name>().c_str());
}
