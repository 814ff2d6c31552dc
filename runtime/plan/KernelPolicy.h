// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The third step: hiding devices for what the kernels need.

#ifndef SYCLECT_PLAN_KERNELPOLICY_H
#define SYCLECT_PLAN_KERNELPOLICY_H

#include "plan/Plan.h"

namespace syclect {

/// Hides a device only where that helps, and never the last one that would do.
void applyKernelNeeds(const Workload &Work, Plan &Decision);

/// Hides every device that cannot run all unadapted kernels.
void applyKernelNeedsStrictly(const Workload &Work, Plan &Decision);

/// The kept device that the program's standard selector would take; null if it
/// picks for itself or finds none.
const Device *likelyDevice(const Workload &Work, const Plan &Decision);

/// The kept devices of a type that the program would take. With several
/// standard selectors, one may be a first try that is allowed to fail.
std::vector<const Device *> acceptableDevices(const Workload &Work,
                                              const Plan &Decision);

/// Whether the program is about to say "no device of requested type".
bool isStranded(const Workload &Work, const Plan &Decision);

/// Whether the program asks about this feature and carries on either way.
bool adaptsTo(const Workload &Work, std::string_view Feature);

} // namespace syclect

#endif
