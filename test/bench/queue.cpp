// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Builds one queue: the least that a SYCL program does.

#include <sycl/detail/core.hpp>

int main() { sycl::queue().wait(); }
