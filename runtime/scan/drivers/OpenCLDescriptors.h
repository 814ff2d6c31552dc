// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What one OpenCL device says about itself.

#ifndef SYCLECT_SCAN_DRIVERS_OPENCLDESCRIPTORS_H
#define SYCLECT_SCAN_DRIVERS_OPENCLDESCRIPTORS_H

#include "scan/drivers/OpenCL.h"

namespace syclect {

/// Leaves out its place: the platform, the position and the parts.
Device describeOpenCLDevice(const Library &Api, cl_device_id Handle);

} // namespace syclect

#endif
