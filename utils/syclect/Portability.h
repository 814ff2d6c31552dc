// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A program's kernels against the profile of a GPU.

#ifndef SYCLECT_TOOL_PORTABILITY_H
#define SYCLECT_TOOL_PORTABILITY_H

#include "Commands.h"
#include "KernelList.h"
#include "plan/Judge.h"
#include "verify/Profiles.h"

namespace syclect::tool {

struct Misfit : Objection {
  /// Null for the whole program.
  const Kernel *Which = nullptr;
  /// False if the baseline has it.
  bool IsNew = true;
};

struct GpuVerdict {
  Profile On;
  std::vector<Misfit> Misfits;
  /// What ocloc has made of them.
  std::map<const Kernel *, KernelBuild> Builds;

  /// The gravest answer for any kernel.
  CanRun answer() const;
};

struct Portability {
  Workload Work;
  /// They point into that.
  Kernels Judged;
  std::vector<GpuVerdict> Verdicts;
  size_t LeftOut = 0;
};

Expected<Portability> judgePortability(const VerifyOptions &Options,
                                       const std::vector<Profile> &Profiles);

} // namespace syclect::tool

#endif
