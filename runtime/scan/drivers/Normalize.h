// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Drivers' answers, put into one form and checked. What cannot be true
/// becomes unknown, because a wrong value would hide a device that works.

#ifndef SYCLECT_SCAN_DRIVERS_NORMALIZE_H
#define SYCLECT_SCAN_DRIVERS_NORMALIZE_H

#include "model/Device.h"

#include <span>

namespace syclect {

/// No real driver lists more platforms, devices or parts at once.
inline constexpr unsigned MaxHandles = 4096;

/// The text up to its first NUL, without the padding that drivers add.
std::string textOf(std::span<const char> Buffer);

/// Checks one driver's devices and their parts.
void dropImplausible(std::vector<Device> &Roots);

} // namespace syclect

#endif
