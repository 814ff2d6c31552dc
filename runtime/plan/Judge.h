// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whether a kernel can run on a device. The plan and the commands differ only
/// in the evidence that they have.

#ifndef SYCLECT_PLAN_JUDGE_H
#define SYCLECT_PLAN_JUDGE_H

#include "model/KernelBuild.h"
#include "plan/Reason.h"

namespace syclect {

/// In the order of gravity.
enum class CanRun {
  Yes,
  /// It cannot, but the program does not launch it there.
  Avoided,
  Unknown,
  No
};

/// Absent for Unknown.
inline std::optional<bool> isRunnable(CanRun Answer) {
  return Answer == CanRun::Unknown ? std::nullopt
                                   : std::optional(Answer != CanRun::No);
}

/// What speaks against one kernel on one device.
struct Objection {
  CanRun Answer = CanRun::No;
  /// Completes "the kernel ...": "needs fp64". A baseline knows an objection by
  /// this, so what `verify --on` can find names no place and stays as it is.
  std::string Text;
  /// What follows that: the dimension and its limit, and the excuse.
  std::string Ending;
  /// The need that is unmet, if the objection is of that kind.
  std::optional<Need> Unmet;
  /// Set if the kernel is sure to fail for a cause that only a build shows.
  std::optional<FailedBuild> Failure;
};

/// What is known beyond the workload and the device.
struct Evidence {
  /// Those of the image that the device would run, in place of the kernel's.
  const std::vector<Need> *Needs = nullptr;
  /// What a compiler for the device has made of the kernel.
  const KernelBuild *Build = nullptr;
  /// The SYCL runtime made that build, having checked what the image needs.
  bool IsByRuntime = false;
};

/// The gravest first; empty if the kernel can run.
std::vector<Objection> judge(const Kernel &Which, const Device &Target,
                             const Workload &Work, const Evidence &Given = {});

/// The same for the program's host code. Allocating a kind of USM speaks only
/// against a device that is known to lack it.
std::vector<Objection> judgeHostCode(const Device &Target,
                                     const Workload &Work);

/// The part of that which is the same for every device that lacks the need, by
/// which the plan sorts thousands of kernels once. By is null for host code.
Excuse excuseFor(const Need &What, const Kernel *By, const Workload &Work);

/// The same, for a device that lacks it.
Excuse excuseOn(const Device &Target, const Need &What, const Kernel *By,
                const Workload &Work);

CanRun answerDespite(Excuse Given);

/// ", but the program asks first"; empty for none.
std::string_view describe(Excuse Given);

/// ": 128 in dimension 0, where the limit is 64"; empty if no dimension is
/// over.
std::string describeExcess(const Need &What, const Device &Target);

} // namespace syclect

#endif
