// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The fourth step: one physical device or tile for each rank of a node.

#ifndef SYCLECT_PLAN_RANKS_H
#define SYCLECT_PLAN_RANKS_H

#include "plan/Plan.h"

namespace syclect {

void applyRankShare(const Inventory &Machine, const Rank &Self,
                    const Workload &Work, Plan &Decision);

} // namespace syclect

#endif
