// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the scan does not know, because it costs time or does not last: free
/// memory and speed. It is asked for only where a wish decides by it.

#ifndef SYCLECT_RESOLVE_MEASUREMENTS_H
#define SYCLECT_RESOLVE_MEASUREMENTS_H

#include "plan/Plan.h"

#include <functional>

namespace syclect {

/// The plan, after adding to Machine what the planner says that it lacks. Say
/// is told at once of each measurement that takes time.
Plan measureAndPlan(Inventory &Machine, const Request &Wishes,
                    const Workload &Work,
                    const std::function<void(std::string_view)> &Say);

/// For a machine file, from which nothing can be measured later.
void addCachedSpeeds(Inventory &Machine);

} // namespace syclect

#endif
