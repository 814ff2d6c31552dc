// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Preloaded, it changes one thing about the real OpenCL drivers.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>
#include <signal.h>

#ifdef LIMIT
// A kernel allows less than its device, as one with many registers on a GPU.
cl_int clGetKernelWorkGroupInfo(cl_kernel Kernel, cl_device_id Device,
                                cl_kernel_work_group_info Query, size_t Room,
                                void *Value, size_t *Size) {
  __typeof__(&clGetKernelWorkGroupInfo) Real =
      dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), __func__);
  cl_int Status = Real(Kernel, Device, Query, Room, Value, Size);
  if (Query == CL_KERNEL_WORK_GROUP_SIZE && Value && *(size_t *)Value > LIMIT)
    *(size_t *)Value = LIMIT;
  return Status;
}
#else
// A build gets SIGNAL. With 0 it fails without a log, as CUDA's does with code
// for a later chip.
cl_int clBuildProgram(cl_program, cl_uint, const cl_device_id *, const char *,
                      void (*)(cl_program, void *), void *) {
  signal(SIGNAL, SIG_DFL);
  raise(SIGNAL);
  return CL_BUILD_PROGRAM_FAILURE;
}
#endif
