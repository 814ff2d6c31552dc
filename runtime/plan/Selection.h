// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a selector picks on one machine.

#ifndef SYCLECT_PLAN_SELECTION_H
#define SYCLECT_PLAN_SELECTION_H

#include "plan/Plan.h"
#include "selector/Selector.h"

namespace syclect {

/// The selector in force: ONEAPI_DEVICE_SELECTOR, else SYCL_DEVICE_FILTER, else
/// "*:*".
Expected<Selector> selectorOf(const Request &Wishes);

/// What messages call it.
std::string selectorSourceOf(const Request &Wishes);

/// The first step: a verdict for every root and for every part that the
/// selector reaches. Fails on a malformed or an
/// ambiguous selector.
Expected<Plan> applySelector(const Inventory &Machine, const Request &Wishes);

/// "opencl:0 (Iris Xe), opencl:1 (Arc A770)": the roots that a program on this
/// stack can be given.
std::string listLabels(const Inventory &Machine);

} // namespace syclect

#endif
