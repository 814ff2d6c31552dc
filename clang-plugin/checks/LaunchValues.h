// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Where values meet kernels: local sizes, and sycl::kernel objects.

#ifndef SYCLECT_CHECKS_LAUNCHVALUES_H
#define SYCLECT_CHECKS_LAUNCHVALUES_H

#include "checks/CheckContext.h"

namespace syclect::checks {

/// E is the local range of an nd_range or of a launch.
bool isLocalRange(const Index &Code, const clang::Expr *E);

/// A number that is one extent of a local range.
struct Extent {
  TrackedValue Number;
  /// Tells one range from another.
  const clang::Expr *Range = nullptr;
  /// Absent where a loop sets each extent in turn.
  std::optional<int64_t> Position = 0;
  int64_t Dimensions = 1;
  /// The places where the range is given to an nd_range or to a launch.
  std::vector<TrackedValue> Uses;
};

/// The kernels that are launched with that range.
std::vector<const Launch *> launchesWith(CheckContext &File,
                                         const Extent &Local);

std::vector<Extent> localExtentsAmong(CheckContext &File,
                                      llvm::ArrayRef<TrackedValue> Numbers);

/// A query of a sycl::kernel that certainly stands for a C++ kernel, and so is
/// neither built in nor taken over from a back end.
struct KernelQuery {
  Query Asked;
  TrackedValue Kernel;
  /// The kernel's name class.
  clang::QualType Name;
};

std::vector<KernelQuery> queriesOfCompiledKernels(CheckContext &File);

} // namespace syclect::checks

#endif
