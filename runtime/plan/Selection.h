// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a selector picks on one machine.

#ifndef SYCLECT_PLAN_SELECTION_H
#define SYCLECT_PLAN_SELECTION_H

#include "plan/Plan.h"

namespace syclect {

/// The first step: a verdict for every root and for every part that the
/// selector reaches. Fails on a malformed or an ambiguous selector.
Expected<Plan> applySelector(const Inventory &Machine, const Wishes &Wanted);

} // namespace syclect

#endif
