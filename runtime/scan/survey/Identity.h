// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which entries are one physical device.

#ifndef SYCLECT_SCAN_SURVEY_IDENTITY_H
#define SYCLECT_SCAN_SURVEY_IDENTITY_H

#include "model/Inventory.h"

namespace syclect {

/// Sets Device::Id: a UUID, else the PCI address, else "cpu", else a name made
/// from the driver's. Parts without a UUID add ".N" to their parent's.
void assignIds(Inventory &Machine);

} // namespace syclect

#endif
