// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which of a program's kernels are built where, and what the results mean.

#ifndef SYCLECT_TOOL_VERIFICATION_H
#define SYCLECT_TOOL_VERIFICATION_H

#include "KernelList.h"
#include "Machine.h"
#include "plan/Judge.h"
#include "program/BuildFailures.h"
#include "verify/Verify.h"

namespace syclect::tool {

struct DeviceResults {
  /// They all build alike, and the first was asked.
  std::vector<const Device *> Devices;
  std::map<const Kernel *, VerifiedKernel> Builds;
  /// The gravest first. A kernel without any has no entry.
  std::map<const Kernel *, std::vector<Objection>> Objections;
  /// Each has its Unmet.
  std::vector<Objection> HostObjections;

  /// No kernel's build is in doubt, and one at least was built.
  bool isVerified() const;
  /// The gravest answer for any kernel.
  CanRun answer() const;
};

struct Verification {
  Resolution Resolved;
  /// Both point into that.
  Kernels Verified;
  std::vector<DeviceResults> Results;
  /// The kernels of libraries that were left out.
  size_t LeftOut = 0;

  /// For the planner, by the binary's path.
  std::map<std::string, BuildFailures> failures() const;
};

/// Those of the file itself, and of libraries that were built with the plugin.
/// A program that has none, as llama.cpp's, gets those of its nearest library.
/// The rest, such as oneMKL's, could take hours.
Expected<Kernels> ownKernels(const Workload &Work, const Query &Asked);

/// What one target's code needs, with what the kernel needs on all.
std::vector<Need> withNeedsOfCode(std::vector<Need> Needs, const Kernel &Which);

/// No results if the program would see no device.
Expected<Verification> verifyProgram(const VerifyOptions &Options);

} // namespace syclect::tool

#endif
