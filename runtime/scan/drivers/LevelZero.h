// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Level Zero, through the program's loader.

#ifndef SYCLECT_SCAN_DRIVERS_LEVELZERO_H
#define SYCLECT_SCAN_DRIVERS_LEVELZERO_H

#include "scan/drivers/Library.h"

#include <level_zero/ze_api.h>

namespace syclect {

struct LevelZeroDevice {
  ze_driver_handle_t Driver = nullptr;
  ze_device_handle_t Handle = nullptr;
};

/// Initialises the loader and finds the device at the assignment's address.
Expected<LevelZeroDevice> findLevelZeroDevice(const LoadedDriver &Task);

} // namespace syclect

#endif
