// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One device as one back end shows it. Whatever the driver did not tell is
/// absent, never zero.

#ifndef SYCLECT_MODEL_DEVICE_H
#define SYCLECT_MODEL_DEVICE_H

#include "model/Backend.h"
#include "model/Claim.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace syclect {

enum class DeviceType { Cpu, Gpu, Accelerator, Custom };

/// The spelling in ONEAPI_DEVICE_SELECTOR: "gpu", "fpga".
std::string_view nameOf(DeviceType Type);

/// As in Device. Nothing for bytes that are all the same, or for the address of
/// the host bridge, which is how drivers say "none".
std::optional<std::string> formatUuid(std::span<const unsigned char, 16> Bytes);
std::optional<std::string> formatPci(unsigned Domain, unsigned Bus,
                                     unsigned Slot, unsigned Function);
/// In lower case, without dashes or the "GPU-" of nvidia-smi and rocminfo.
std::string digitsOfUuid(std::string_view Text);
/// Takes lspci's "03:00.0" and nvidia-smi's "00000000:03:00.0".
std::optional<std::string> parsePci(std::string_view Text);

enum class UnlistedBy { Nothing, Platform, Adapter, Allowlist, Runtime };

using DescriptorValue =
    std::variant<bool, uint64_t, std::string, std::vector<uint64_t>>;

struct Device {
  Backend Api = Backend::OpenCL;
  DeviceType Type = DeviceType::Gpu;
  std::string Name;
  std::string Vendor;
  std::optional<uint32_t> VendorId;
  std::string DriverVersion;
  std::string PlatformName;
  std::string PlatformVersion;

  /// Where it is found again: the entry of Inventory::Drivers, the platform
  /// among that driver's, and the position among the platform's devices (for
  /// a part, among its parent's parts).
  unsigned Driver = 0;
  unsigned Platform = 0;
  unsigned Position = 0;

  /// The numbers of its label: {1} for opencl:1, {1, 0} for opencl:1.0.
  std::vector<unsigned> Path;
  /// Why DPC++ leaves this device out of its list; empty if it does not.
  std::string Unlisted;
  UnlistedBy UnlistedCause = UnlistedBy::Nothing;
  /// The entry that selects exactly this device in its vendor's mask
  /// (ZE_AFFINITY_MASK, CUDA_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES), in place of
  /// any mask that the user has set. Each driver applies the mask to its own
  /// devices. Empty if no entry is known to be right.
  std::string MaskEntry;
  /// For HIP, whose mask counts the GPUs that ROCr shows: the entry of each of
  /// those in ROCR_VISIBLE_DEVICES.
  std::vector<std::string> RocrEntries;

  /// In lower case, grouped 8-4-4-4-12.
  std::optional<std::string> Uuid;
  /// As in sysfs: "0000:03:00.0". Tiles share their card's.
  std::optional<std::string> Pci;
  /// Equal for one physical device or tile on every back end and in every
  /// process, and different for any other.
  std::string Id;
  std::optional<bool> Integrated;
  std::optional<unsigned> NumaNode;
  /// "sm_90", "gfx90a", "intel_gpu_pvc"; empty if unknown.
  std::string Architecture;
  /// Known for OpenCL, where that is optional.
  std::optional<bool> TakesSpirv;

  /// By the name in sycl::aspect: "fp64", "usm_shared_allocations".
  std::map<std::string, bool, std::less<>> Aspects;
  std::optional<std::vector<uint64_t>> SubGroupSizes;
  std::optional<uint64_t> MaxWorkGroupSize;
  /// The extents of a work-group, and those of a launch in work-groups. Both
  /// are in SYCL's order: the last dimension varies fastest.
  std::optional<std::array<uint64_t, 3>> MaxWorkItemSizes, MaxWorkGroups;
  std::optional<uint64_t> GlobalMemory;
  std::optional<uint64_t> LocalMemory;
  /// What only people and the API read, by the name in sycl::info::device.
  std::map<std::string, DescriptorValue, std::less<>> Descriptors;

  /// Equal for devices that build a kernel alike: one model under one driver.
  /// Empty in a machine file.
  std::string Builder;

  // The scan leaves these empty. See resolve/.
  /// With those on its parts, and on the card that it is a part of.
  std::vector<Claim> Claims;
  /// The processes that use it without a claim, and those that wait for it.
  std::vector<Claim> Users, Waiters;
  std::optional<uint64_t> FreeMemory;
  /// By SpeedKind. Zero for one that could not be measured.
  std::array<std::optional<uint64_t>, 3> Speeds;
  /// It was busy while it was timed, so those figures may be far too low.
  bool WasBusy = false;

  /// The result of partitioning by the next partitionable affinity domain.
  std::vector<Device> Parts;

  void unlist(UnlistedBy Cause, std::string Text) {
    UnlistedCause = Cause;
    Unlisted = std::move(Text);
  }

  /// "opencl:1.0": selects this device when pasted into the selector.
  std::string label() const;
  /// "opencl:1 (Arc A770)".
  std::string title() const;
  /// The size of the largest allocation, if that is less than the memory.
  std::optional<uint64_t> allocationLimit() const;
  std::optional<bool> has(std::string_view Aspect) const;
};

/// "03:00.0" of "0000:03:00.0". AMD's OpenCL tells no more.
std::string_view withoutDomain(std::string_view Pci);

/// The same physical device or tile, or another part of the same card.
bool isOnSameCard(const Device &First, const Device &Second);

bool anyIsOnSameCard(const std::vector<const Device *> &Devices,
                     const Device &Target);

/// One GPU, on any back ends. Two drivers of one CPU have too little in common.
bool areOneGpu(const Device &First, const Device &Second);

/// Visits each device before its parts.
template <class Devices, class Visitor>
void forEachDevice(Devices &Roots, const Visitor &Visit) {
  for (auto &Each : Roots) {
    Visit(Each);
    forEachDevice(Each.Parts, Visit);
  }
}

} // namespace syclect

#endif
