// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The entries of ZE_AFFINITY_MASK, by the rules of Intel's driver.

#ifndef SYCLECT_SCAN_DRIVERS_AFFINITYMASK_H
#define SYCLECT_SCAN_DRIVERS_AFFINITYMASK_H

#include "model/Device.h"

namespace syclect {

/// Sets Device::MaskEntry of one driver's roots, which are in its own order. If
/// the user has set a mask, the entries are taken from that mask.
void setAffinityMaskEntries(std::vector<Device> &Roots);

} // namespace syclect

#endif
