// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The third step: hiding devices for what the kernels need.

#ifndef SYCLECT_PLAN_KERNELPOLICY_H
#define SYCLECT_PLAN_KERNELPOLICY_H

#include "plan/Plan.h"

#include <functional>

namespace syclect {

/// By default it hides a device only where that helps, and never the last one
/// that would do. Under strict, it hides every device that cannot run all
/// unadapted kernels. Its messages name the device that the program will take,
/// so they wait for NextStep.
void applyKernelNeeds(const Workload &Work, Policy Mode, Plan &Decision,
                      const std::function<void()> &NextStep);

/// The kept device that the program's standard selector would take; null if it
/// picks for itself or finds none.
const Device *likelyDevice(const Workload &Work, const Plan &Decision);

/// The kept devices of a type that the program would take. With several
/// standard selectors, one may be a first try that is allowed to fail.
std::vector<const Device *> acceptableDevices(const Workload &Work,
                                              const Plan &Decision);

/// Whether the program is about to say "no device of requested type".
bool isStranded(const Workload &Work, const Plan &Decision);

/// Whether the program asks about the need's feature, and may then do without.
bool adaptsTo(const Workload &Work, const Need &What);

} // namespace syclect

#endif
