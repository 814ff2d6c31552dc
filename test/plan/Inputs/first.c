// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints the first platform's first device, and then its first GPU.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>

#ifdef DECLARED
#include <syclect/require.h>
SYCLECT_PREFER("discrete");
#endif

#ifdef CALLED
#include <syclect/syclect.h>
#endif

static void prefer(const char *List) {
#ifdef CALLED
  syclect_status Status = syclect_prefer(List);
  if (Status)
    printf("%d %s\n", Status, syclect_error_message());
#endif
}

static const char *first(cl_device_type Type, char Name[64]) {
  cl_platform_id Platform;
  cl_device_id Device;
  if (clGetPlatformIDs(1, &Platform, NULL) ||
      clGetDeviceIDs(Platform, Type, 1, &Device, NULL))
    return "none";
  cl_context_properties Properties[] = {CL_CONTEXT_PLATFORM,
                                        (cl_context_properties)Platform, 0};
  if (!clCreateContext(Properties, 1, &Device, NULL, NULL, NULL))
    return "unusable";
  clGetDeviceInfo(Device, CL_DEVICE_NAME, 64, Name, NULL);
  return Name;
}

int main(void) {
  char Any[64], Gpu[64];
  prefer("best");
  prefer("discrete");
  printf("%s %s\n", first(CL_DEVICE_TYPE_ALL, Any),
         first(CL_DEVICE_TYPE_GPU, Gpu));
  prefer("cpu");
}
