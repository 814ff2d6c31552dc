// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Syclect's variables, and the rank that a launcher gave this process.

#ifndef SYCLECT_STEER_WISHES_H
#define SYCLECT_STEER_WISHES_H

#include "plan/Plan.h"

namespace syclect {

enum class LogLevel { Quiet, Normal, Explain };

/// With PerRank, as if SYCLECT_PER_RANK were 1.
Request requestFromEnvironment(bool PerRank = false);

/// A bad value gives the default here, and a problem in the request.
Policy policyFromEnvironment();
LogLevel logLevelFromEnvironment();

} // namespace syclect

#endif
