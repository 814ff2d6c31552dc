// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// OpenCL's types of device, for the scan and the layer.

#ifndef SYCLECT_SCAN_OPENCLTYPES_H
#define SYCLECT_SCAN_OPENCLTYPES_H

#include "model/Device.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

namespace syclect {

inline DeviceType deviceTypeOf(cl_device_type Bits) {
  if (Bits & CL_DEVICE_TYPE_CPU)
    return DeviceType::Cpu;
  if (Bits & CL_DEVICE_TYPE_GPU)
    return DeviceType::Gpu;
  return Bits & CL_DEVICE_TYPE_ACCELERATOR ? DeviceType::Accelerator
                                           : DeviceType::Custom;
}

} // namespace syclect

#endif
