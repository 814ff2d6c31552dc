// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// pip installs a CPU driver beside DPC++, and registers it nowhere. It is the
/// one thing that Syclect ever adds to what a program would see.

#ifndef SYCLECT_RESOLVE_SPAREDRIVER_H
#define SYCLECT_RESOLVE_SPAREDRIVER_H

#include "plan/Plan.h"
#include "scan/Scan.h"

namespace syclect {

/// Replaces Machine by one with that driver, if the program is sure to have no
/// device without it and has one with it. True if it did.
bool offerSpareDriver(Inventory &Machine, const Request &Wishes,
                      const Workload &Work, ScanOptions Options);

} // namespace syclect

#endif
