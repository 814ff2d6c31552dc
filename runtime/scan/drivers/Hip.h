// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// HIP, through the calls and attribute numbers that ROCm 5 and 6 share.

#ifndef SYCLECT_SCAN_DRIVERS_HIP_H
#define SYCLECT_SCAN_DRIVERS_HIP_H

#include "scan/drivers/Library.h"

namespace syclect {

Expected<std::vector<Device>> scanHip(const Assignment &Task);

} // namespace syclect

#endif
