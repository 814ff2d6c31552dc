// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// OpenCL, through the program's ICD loader.

#ifndef SYCLECT_SCAN_DRIVERS_OPENCL_H
#define SYCLECT_SCAN_DRIVERS_OPENCL_H

#include "scan/drivers/Library.h"

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

namespace syclect {

Expected<std::vector<Device>> scanOpenCL(const Assignment &Task);

/// The device at the assignment's address. It lives as long as the process.
Expected<cl_device_id> findOpenCLDevice(const Assignment &Task);

} // namespace syclect

#endif
