// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The numbers by which selectors name devices.

#ifndef SYCLECT_SCAN_NUMBERING_H
#define SYCLECT_SCAN_NUMBERING_H

#include "model/Inventory.h"

namespace syclect {

/// Takes the roots by back end, driver and platform. Orders and labels them as
/// sycl-ls does, with what it leaves out after the rest.
void assignLabels(Inventory &Machine);

} // namespace syclect

#endif
