// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The numbers by which selectors and the vendors' masks name devices.

#ifndef SYCLECT_SCAN_SURVEY_NUMBERING_H
#define SYCLECT_SCAN_SURVEY_NUMBERING_H

#include "model/Inventory.h"

namespace syclect {

/// ocl-icd's order: platforms with more GPUs first, then more CPUs, then more
/// devices.
void sortPlatforms(std::vector<Device> &Roots);

/// Marks the roots that DPC++ leaves out of its list.
void markUnlisted(Inventory &Machine);

/// Numbers the roots as sycl-ls does, with what it leaves out after the rest.
void assignLabels(std::vector<Device> &Roots);

/// Sets Device::MaskEntry from the user's masks, without looking behind them.
void assignMaskEntries(Inventory &Machine,
                       const std::optional<std::string> &Hierarchy);

} // namespace syclect

#endif
