// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A mock of libcuda.so.1 or, with MOCK_HIP, of libamdhip64.so. The numbers
/// are those of cuda.h and hip_runtime_api.h.

#include "Description.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using namespace mock;

namespace {

#ifdef MOCK_HIP
constexpr bool IsHip = true;
#define ENTRY(Cuda, Hip) MOCK_EXPORT int Hip
#else
constexpr bool IsHip = false;
#define ENTRY(Cuda, Hip) MOCK_EXPORT int Cuda
#endif

enum Status {
  Success = 0,
  InvalidValue = 1,
  NoDevice = 100,
  InvalidDevice = 101
};

/// "GPU" and the digits, without dashes.
std::string uuidOf(const Device &Spec) {
  std::string Uuid = "GPU";
  for (unsigned char Byte : Spec.Uuid.value_or(std::array<unsigned char, 16>()))
    Uuid += {"0123456789abcdef"[Byte >> 4], "0123456789abcdef"[Byte & 15]};
  return Uuid;
}

/// An entry is an index or, for CUDA, the beginning of "GPU-<uuid>".
bool names(std::string Entry, const Device &Spec, size_t Index) {
  if (Entry.starts_with("GPU-") && std::erase(Entry, '-'))
    return uuidOf(Spec).starts_with(Entry);
  return Entry == std::to_string(Index);
}

/// The mask gives the order, and its first invalid entry ends it. A repeated
/// one leaves CUDA no device at all.
std::vector<const Device *> applyMask(const std::vector<Device> &All) {
  const char *Mask = IsHip ? std::getenv("HIP_VISIBLE_DEVICES") : nullptr;
  if (!Mask || !*Mask)
    Mask = std::getenv("CUDA_VISIBLE_DEVICES");
  std::vector<const Device *> Visible;
  if (!Mask || (IsHip && !*Mask)) {
    for (const Device &Spec : All)
      Visible.push_back(&Spec);
    return Visible;
  }
  for (const std::string &Entry : split(Mask, ",")) {
    auto Found = std::ranges::find_if(All, [&](const Device &Spec) {
      return names(Entry, Spec, &Spec - All.data());
    });
    if (Found == All.end())
      break;
    if (!std::ranges::count(Visible, &*Found))
      Visible.push_back(&*Found);
    else if (!IsHip)
      return {};
  }
  return Visible;
}

const std::vector<const Device *> &devices() {
  static const auto *Visible =
      new std::vector(platforms().empty() ? std::vector<const Device *>()
                                          : applyMask(platforms()[0].Devices));
  return *Visible;
}

} // namespace

static bool IsInitialized;

ENTRY(cuInit, hipInit)(unsigned) {
  IsInitialized = true;
  if (int Error = platforms().empty() ? 0 : fire(platforms()[0].Fault))
    return Error;
  return devices().empty() ? NoDevice : Success;
}

ENTRY(cuDriverGetVersion, hipDriverGetVersion)(int *Version) {
  *Version = IsHip ? 60241134 : 12040;
  return Success;
}

ENTRY(cuDeviceGetCount, hipGetDeviceCount)(int *Count) {
  constexpr int NotInitialized = 3;
  // HIP initialises itself.
  if (!IsHip && !IsInitialized)
    return NotInitialized;
  *Count = int(devices().size());
  return Success;
}

ENTRY(cuDeviceGet, hipDeviceGet)(int *Handle, int Ordinal) {
  *Handle = Ordinal;
  return size_t(Ordinal) < devices().size() ? Success : InvalidDevice;
}

ENTRY(cuDeviceGetName, hipDeviceGetName)(char *Name, int Room, int Handle) {
  std::snprintf(Name, Room, "%s", devices().at(Handle)->Name.c_str());
  return Success;
}

ENTRY(cuDeviceGetUuid_v2, hipDeviceGetUuid)(char *Bytes, int Handle) {
  if (const auto &Uuid = devices().at(Handle)->Uuid)
    std::ranges::copy(*Uuid, Bytes);
  else
    std::strncpy(Bytes, IsHip ? "XX" : "", 16);
  return Success;
}

ENTRY(cuDeviceGetPCIBusId, hipDeviceGetPCIBusId)(char *Text, int Room,
                                                 int Handle) {
  const auto &Pci = devices().at(Handle)->Pci;
  if (!Pci)
    return InvalidValue;
  std::snprintf(Text, Room, "%04X:%02X:%02X.%X", (*Pci)[0], (*Pci)[1],
                (*Pci)[2], (*Pci)[3]);
  return Success;
}

ENTRY(cuDeviceTotalMem_v2, hipDeviceTotalMem)(size_t *Bytes, int Handle) {
  *Bytes = devices().at(Handle)->Memory;
  return Success;
}

ENTRY(cuDeviceGetAttribute, hipDeviceGetAttribute)(int *Value, int Attribute,
                                                   int Handle) {
  const Device &Spec = *devices().at(Handle);
  size_t Warp = IsHip ? 64 : 32, Capability = Spec.Fp16 ? 90 : 50;
  if (Spec.Architecture.starts_with("sm_"))
    Capability = std::stoul(Spec.Architecture.substr(3));
  const struct {
    int Cuda, Hip;
    size_t Value;
  } Answers[] = {
      {1, 56, Spec.WorkGroup},              // Threads per block,
      {2, 26, Spec.WorkGroup},              // along x,
      {3, 27, Spec.WorkGroup},              // y
      {4, 28, IsHip ? Spec.WorkGroup : 64}, // and z.
      // Shared memory per block. A CUDA kernel has to opt in to over 48 KiB.
      {8, 74, std::min<size_t>(Spec.LocalMemory, IsHip ? SIZE_MAX : 48 << 10)},
      {97, -1, Spec.LocalMemory},
      {10, 87, Spec.SubGroups.empty() ? Warp : Spec.SubGroups[0]},
      {13, 5, 1000000}, // The clock, in kHz.
      {16, 63, 8},      // Multiprocessors.
      {18, 16, Spec.Integrated},
      {19, 3, Spec.hasUsm("host")},
      {83, 24, Spec.hasUsm("shared")},
      {88, 65, Spec.hasUsm("system")},
      {75, 23, Capability / 10}, // The compute capability,
      {76, 61, Capability % 10}, // and its minor number.
  };
  for (const auto &Answer : Answers)
    if (Attribute == (IsHip ? Answer.Hip : Answer.Cuda)) {
      *Value = int(Answer.Value);
      return Success;
    }
  return InvalidValue;
}

#ifdef MOCK_HIP
MOCK_EXPORT int hipGetDevicePropertiesR0600(char *Properties, int Handle) {
  constexpr size_t ArchitectureOffset = 1160;
  devices().at(Handle)->Architecture.copy(Properties + ArchitectureOffset, 255);
  return Success;
}
#else
// The library is NVML too, which no mask affects.
MOCK_EXPORT int nvmlInit_v2() { return platforms().empty(); }

MOCK_EXPORT int nvmlDeviceGetCount_v2(unsigned *Count) {
  *Count = platforms()[0].Devices.size();
  return Success;
}

MOCK_EXPORT int nvmlDeviceGetHandleByIndex_v2(unsigned Index,
                                              const Device **Handle) {
  *Handle = &platforms()[0].Devices.at(Index);
  return Success;
}

MOCK_EXPORT int nvmlDeviceGetUUID(const Device *Spec, char *Text,
                                  unsigned Room) {
  std::string Uuid = uuidOf(*Spec);
  for (size_t Dash : {3, 12, 17, 22, 27})
    Uuid.insert(Dash, "-");
  std::snprintf(Text, Room, "%s", Uuid.c_str());
  return Success;
}

MOCK_EXPORT int nvmlDeviceGetMemoryInfo(const Device *Spec, uint64_t *Amounts) {
  constexpr int NotSupported = 3;
  Amounts[0] = Spec->Memory;
  Amounts[1] = Spec->FreeMemory.value_or(0);
  return Spec->FreeMemory ? 0 : NotSupported;
}
#endif
