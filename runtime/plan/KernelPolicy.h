// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The third step: hiding devices for what the kernels need.

#ifndef SYCLECT_PLAN_KERNELPOLICY_H
#define SYCLECT_PLAN_KERNELPOLICY_H

#include "plan/Plan.h"

namespace syclect {

/// By default it hides a device only where that helps, and never the last one
/// that would do. Strictly, it hides every device that cannot run all the
/// kernels to which the program does not adapt.
void applyKernelNeeds(const Workload &Work, bool Strictly, Plan &Decision);

/// Whether the program asks about the need's feature, and may then do without.
bool adaptsTo(const Workload &Work, const Need &What);

} // namespace syclect

#endif
