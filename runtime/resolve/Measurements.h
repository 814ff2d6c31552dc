// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the scan does not know, because it costs time or does not last: free
/// memory and speed. It is asked for only where a wish decides by it.

#ifndef SYCLECT_RESOLVE_MEASUREMENTS_H
#define SYCLECT_RESOLVE_MEASUREMENTS_H

#include "resolve/Resolution.h"

namespace syclect {

/// Makes the plan, after adding to the machine what the planner says it lacks.
void measureAndPlan(Resolution &Result, const ResolveOptions &Options);

/// For a machine file, from which nothing can be measured later.
void addCachedSpeeds(Inventory &Machine);

} // namespace syclect

#endif
