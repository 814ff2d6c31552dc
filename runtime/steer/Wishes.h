// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Syclect's variables, and the rank that a launcher gave this process.

#ifndef SYCLECT_STEER_WISHES_H
#define SYCLECT_STEER_WISHES_H

#include "plan/Plan.h"

#include <span>

namespace syclect {

enum class LogLevel { Quiet, Normal, Explain };

/// One thing that a user can ask for.
struct Wish {
  /// Its name as an argument: "per_rank".
  std::string_view Key;
  std::string_view Variable;
  /// Says what is wrong with a value.
  Expected<> (*Check)(std::string_view Value);
};

/// All that bear on the plan.
std::span<const Wish> allWishes();

/// With PerRank, as if SYCLECT_PER_RANK were 1.
Request requestFromEnvironment(bool PerRank = false);

/// A bad value gives the default here, and a problem in the request.
Policy policyFromEnvironment();
LogLevel logLevelFromEnvironment();

} // namespace syclect

#endif
