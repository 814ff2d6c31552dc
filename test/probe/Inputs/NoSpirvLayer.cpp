// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An OpenCL layer under which a real driver takes no SPIR-V, like NVIDIA's.
/// MOCK_VECTOR_WIDTH, if set, replaces its native width for float.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#define LAYER_EXPORT extern "C" __attribute__((visibility("default")))

static cl_icd_dispatch Ours;
static const cl_icd_dispatch *Below;

template <class T>
static cl_int answer(T Value, size_t Room, void *Out, size_t *Size) {
  if (Out)
    std::memcpy(Out, &Value, std::min(Room, sizeof Value));
  if (Size)
    *Size = sizeof Value;
  return CL_SUCCESS;
}

LAYER_EXPORT cl_int clGetLayerInfo(cl_layer_info What, size_t Room, void *Out,
                                   size_t *Size) {
  if (What != CL_LAYER_API_VERSION)
    return CL_INVALID_VALUE;
  return answer<cl_layer_api_version>(CL_LAYER_API_VERSION_100, Room, Out,
                                      Size);
}

LAYER_EXPORT cl_int clInitLayer(cl_uint, const cl_icd_dispatch *Target,
                                cl_uint *Entries,
                                const cl_icd_dispatch **Table) {
  Below = Target;
  Ours.clGetDeviceInfo = [](cl_device_id Device, cl_device_info What,
                            size_t Room, void *Out, size_t *Size) {
    if (const char *Width = std::getenv("MOCK_VECTOR_WIDTH");
        Width && What == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT)
      return answer<cl_uint>(std::strtoul(Width, nullptr, 10), Room, Out, Size);
    return What == CL_DEVICE_IL_VERSION
               ? answer('\0', Room, Out, Size)
               : Below->clGetDeviceInfo(Device, What, Room, Out, Size);
  };
  Ours.clCreateProgramWithIL = [](cl_context, const void *, size_t,
                                  cl_int *Status) -> cl_program {
    *Status = CL_INVALID_OPERATION;
    return nullptr;
  };
  *Entries = sizeof Ours / sizeof(void *);
  *Table = &Ours;
  return CL_SUCCESS;
}
