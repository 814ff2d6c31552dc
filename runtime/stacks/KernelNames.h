// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the mangled name of a kernel in a device image tells.

#ifndef SYCLECT_STACKS_KERNELNAMES_H
#define SYCLECT_STACKS_KERNELNAMES_H

#include <string>
#include <string_view>

namespace syclect {

enum class KernelOrigin {
  User,
  /// DPC++'s twin of a kernel over a range, for sizes that it rounds up.
  RangeWrapper,
  /// One of several that DPC++ makes for a reduction and chooses among.
  Reduction,
  /// A fill or a copy, with none of the user's code in it.
  Service,
};

KernelOrigin originOf(std::string_view Symbol);

/// The name class, the function object, or the function that holds the lambda.
std::string kernelName(const std::string &Symbol);

} // namespace syclect

#endif
