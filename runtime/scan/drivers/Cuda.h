// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// CUDA, through the driver API. Its few functions are declared where they are
/// used, so the toolkit is not needed.

#ifndef SYCLECT_SCAN_DRIVERS_CUDA_H
#define SYCLECT_SCAN_DRIVERS_CUDA_H

#include "scan/drivers/Library.h"

namespace syclect {

/// Calls cuInit and returns the CUdevice at Task.Address.
Expected<int> findCudaDevice(const LoadedDriver &Task);

} // namespace syclect

#endif
