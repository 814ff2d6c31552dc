// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The fourth step: the best of the devices that would do.

#ifndef SYCLECT_PLAN_PREFERENCES_H
#define SYCLECT_PLAN_PREFERENCES_H

#include "plan/Plan.h"
#include "selector/Requirement.h"

#include <span>

namespace syclect {

struct Declared {
  Requirement Wanted;
  /// "SYCLECT_REQUIRE", or "the declaration at main.cpp:3".
  std::string Source;
};

void applyPreferences(std::span<const Declared> Terms, const Stack &Software,
                      const Workload &Work, Plan &Decision);

/// One sentence, if the program takes an integrated GPU although it sees a
/// discrete one that would do, and nobody has said which is wanted.
std::optional<std::string> describeIdleGpu(const Workload &Work,
                                           const Plan &Decision);

/// The setting that mends that.
inline constexpr std::string_view IdleGpuFix =
    "set SYCLECT_PREFER=discrete, or write prefer = \"discrete\" in "
    "~/.config/syclect/config.toml";

} // namespace syclect

#endif
