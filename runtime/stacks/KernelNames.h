// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the mangled name of a kernel in a device image tells.

#ifndef SYCLECT_STACKS_KERNELNAMES_H
#define SYCLECT_STACKS_KERNELNAMES_H

#include "model/Workload.h"

namespace syclect {

enum class KernelOrigin {
  User,
  /// DPC++'s wrapper of a kernel over a range, for sizes that it rounds up.
  RangeWrapper,
  /// One of several that DPC++ makes for a reduction and chooses among.
  Reduction,
  /// A fill or a copy, with none of the user's code in it.
  Service,
};

KernelOrigin originOf(std::string_view Symbol);

/// The name class, the function object, or the function that holds the lambda.
std::string kernelName(const std::string &Symbol);
std::string nameOf(const Kernel &Which);

/// The demangled type that names the kernel, without AdaptiveCpp's wrappers.
std::string kernelTypeOf(const std::string &Symbol);

/// Empty for what is no mangled name, or a very long one.
std::string demangle(const std::string &Symbol);

/// "ns::sum<...>" for each instance of that template, printable and short. A
/// library's wrapper keeps what it runs: "ParallelFor<...step...>". Any other
/// keeps the text around Parting, where it first differs from another name.
std::string templateOf(std::string_view Name, size_t Parting = 0);

inline constexpr size_t LongestShortName = 60;

/// Printable, and short enough for a message. It may fit other kernels too.
std::string shortName(std::string_view Name);

/// As people write it: "sycl::half" for "sycl::_V1::detail::half_impl::half".
std::string withoutNoise(std::string Name);

} // namespace syclect

#endif
