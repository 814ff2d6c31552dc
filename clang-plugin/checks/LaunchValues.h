// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Where values meet kernels: local sizes, and sycl::kernel objects.

#ifndef SYCLECT_CHECKS_LAUNCHVALUES_H
#define SYCLECT_CHECKS_LAUNCHVALUES_H

#include "ast/Flow.h"

namespace syclect::checks {

/// E is the local range of an nd_range, or of parallel_for_work_group.
bool isLocalRange(const Index &Code, const clang::Expr *E);

/// A number that is one extent of a local range.
struct Extent {
  TrackedValue Number;
  /// Tells one range from another.
  const clang::Expr *Range = nullptr;
  int64_t Position = 0;
  int64_t Dimensions = 1;
};

std::vector<Extent> localExtentsAmong(CheckContext &File,
                                      llvm::ArrayRef<TrackedValue> Numbers);

/// N for a sycl::range<N> or sycl::id<N>.
std::optional<int64_t> dimensionsOf(clang::QualType Type);

/// A query of a sycl::kernel that certainly stands for a C++ kernel, and so is
/// neither built in nor taken over from a back end.
struct KernelQuery {
  Query Asked;
  TrackedValue Kernel;
  /// The kernel's name class.
  clang::QualType Name;
};

std::vector<KernelQuery> queriesOfCompiledKernels(CheckContext &File);

/// Whether Kernel is launched under this name.
bool isNamed(const KernelCode &Kernel, clang::QualType Name);

} // namespace syclect::checks

#endif
