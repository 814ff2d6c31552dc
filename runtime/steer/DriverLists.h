// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which drivers the loaders are told to load.

#ifndef SYCLECT_STEER_DRIVERLISTS_H
#define SYCLECT_STEER_DRIVERLISTS_H

#include "steer/Steering.h"

namespace syclect {

/// Takes out the broken drivers and the OpenCL ones with these indices, and
/// puts in the spare one.
void assignDriverLists(const Inventory &Machine,
                       const std::set<unsigned> &Unneeded, Carrier By,
                       Steering &Result);

} // namespace syclect

#endif
