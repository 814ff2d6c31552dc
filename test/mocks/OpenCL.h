// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The handles of the mock OpenCL driver. The loader requires each to begin
/// with the dispatch table.

#ifndef SYCLECT_TEST_MOCKS_OPENCL_H
#define SYCLECT_TEST_MOCKS_OPENCL_H

#include "Description.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <cstring>

namespace mock {

const cl_icd_dispatch *dispatchTable();

struct ClDevice {
  const cl_icd_dispatch *Dispatch = dispatchTable();
  const Device *Spec = nullptr;
  cl_platform_id Owner = nullptr;
  cl_device_id Parent = nullptr;
  std::vector<cl_device_id> Parts;

  cl_device_type type() const;
};

inline const ClDevice &deviceOf(cl_device_id Handle) {
  return *reinterpret_cast<const ClDevice *>(Handle);
}

const Device &firstDeviceOf(cl_context Context);

template <class Handle>
Handle created(void *Object, cl_int Status, cl_int *StatusOut) {
  if (StatusOut)
    *StatusOut = Status;
  return static_cast<Handle>(Object);
}

/// The last three arguments of every clGet*Info.
struct Reply {
  size_t Room;
  void *Out;
  size_t *SizeOut;

  cl_int bytes(const void *Data, size_t Size) const {
    if (Out && Room < Size)
      return CL_INVALID_VALUE;
    if (Out)
      std::memcpy(Out, Data, Size);
    if (SizeOut)
      *SizeOut = Size;
    return CL_SUCCESS;
  }
  template <class T> cl_int list(const std::vector<T> &Items) const {
    return bytes(static_cast<const void *>(Items.data()),
                 Items.size() * sizeof(T));
  }
  template <class T> cl_int value(T Value) const { return list<T>({Value}); }
  cl_int text(const std::string &Text) const {
    return bytes(Text.c_str(), Text.size() + 1);
  }
};

cl_int getDeviceInfo(cl_device_id Handle, cl_device_info What, size_t Room,
                     void *Out, size_t *SizeOut);

void addKernelFunctions(cl_icd_dispatch &Table);

} // namespace mock

#endif
