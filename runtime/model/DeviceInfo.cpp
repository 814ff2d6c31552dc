// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// All that is known of a device, by the names in sycl::info::device.

#include "model/DeviceInfo.h"

#include "support/Text.h"

namespace syclect {
namespace {

using Answer = std::optional<DescriptorValue>;

Answer unlessEmpty(const std::string &Text) {
  return Text.empty() ? Answer() : Text;
}

std::string typeOf(const Device &Entry) {
  return std::string(Entry.Type == DeviceType::Accelerator
                         ? "accelerator"
                         : nameOf(Entry.Type));
}

std::string aspectsOf(const Device &Entry) {
  std::vector<std::string> Names{typeOf(Entry)};
  for (const auto &[Name, Holds] : Entry.Aspects)
    if (Holds)
      Names.push_back(Name);
  return join(Names, " ");
}

/// What follows from how the device was made: whole, or as a part of another.
Answer originOf(const Device &Entry, std::string_view Name) {
  bool IsPart = Entry.Path.size() > 1;
  if (Name == "partition_type_property")
    return IsPart ? "partition_by_affinity_domain" : "no_partition";
  if (Name == "partition_type_affinity_domain")
    return IsPart ? "next_partitionable" : "not_applicable";
  if (Name != "parent_device")
    return std::nullopt;
  std::string Label = Entry.label();
  return IsPart ? Label.substr(0, Label.rfind('.')) : "";
}

} // namespace

Answer descriptorOf(const Device &Entry, std::string_view Name) {
  if (Name == "device_type")
    return typeOf(Entry);
  if (Name == "name")
    return unlessEmpty(Entry.Name);
  if (Name == "vendor")
    return unlessEmpty(Entry.Vendor);
  if (Name == "vendor_id" && Entry.VendorId)
    return uint64_t(*Entry.VendorId);
  if (Name == "driver_version")
    return unlessEmpty(Entry.DriverVersion);
  if (Name == "platform")
    return unlessEmpty(Entry.PlatformName);
  if (Name == "aspects")
    return aspectsOf(Entry);
  if (Name == "sub_group_sizes")
    return Entry.SubGroupSizes;
  if (Name == "max_work_group_size")
    return Entry.MaxWorkGroupSize;
  if (const auto &Sizes = Entry.MaxWorkItemSizes;
      Name == "max_work_item_sizes" && Sizes)
    return std::vector(Sizes->begin(), Sizes->end());
  if (Name == "global_mem_size")
    return Entry.GlobalMemory;
  if (Name == "local_mem_size")
    return Entry.LocalMemory;
  auto Found = Entry.Descriptors.find(
      Name == "built_in_kernel_ids" ? "built_in_kernels" : Name);
  return Found != Entry.Descriptors.end() ? Found->second
                                          : originOf(Entry, Name);
}

} // namespace syclect
