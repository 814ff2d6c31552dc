// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The plan's OpenCL devices, as handles of the drivers loaded in this process.

#include "preload/OpenCLView.h"

#include "support/Text.h"

#include <algorithm>
#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/stat.h>

namespace syclect {
namespace {

/// OpenCL's convention: ask for the count, then for the items.
template <class T, class Function, class... Arguments>
std::vector<T> listOf(Function Query, Arguments... Leading) {
  cl_uint Count = 0;
  if (Query(Leading..., 0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<T> Items(Count);
  if (Count && Query(Leading..., Count, Items.data(), nullptr) != CL_SUCCESS)
    return {};
  return Items;
}

template <class Function, class Handle>
std::string textOf(Function Query, Handle Object, cl_uint What) {
  size_t Size = 0;
  Query(Object, What, 0, nullptr, &Size);
  std::string Text(Size, '\0');
  Query(Object, What, Size, Text.data(), nullptr);
  return std::string(trim(Text.c_str()));
}

struct LiveDevice {
  cl_platform_id Platform;
  cl_device_id Handle;
  std::string PlatformName;
  std::string Name;
};

class Finder {
public:
  Finder(const cl_icd_dispatch &Next, const Inventory &Machine);

  /// Its handle is null if the drivers do not show the device.
  OpenCLView::Entry find(const Device &Wanted);

private:
  const LiveDevice *findRoot(const Device &Root) const;
  bool hasUuid(cl_device_id Handle, std::string Uuid) const;
  bool isFromDriver(const LiveDevice &Live, const Device &Root) const;
  cl_device_id partOf(cl_device_id Parent, unsigned Index);

  const cl_icd_dispatch &Next;
  const Inventory &Machine;
  std::vector<LiveDevice> Roots;
  /// Each device is partitioned once, so that a part is always the same handle.
  std::map<cl_device_id, std::vector<cl_device_id>> Parts;
};

Finder::Finder(const cl_icd_dispatch &Next, const Inventory &Machine)
    : Next(Next), Machine(Machine) {
  for (cl_platform_id Platform :
       listOf<cl_platform_id>(Next.clGetPlatformIDs)) {
    std::string Name =
        textOf(Next.clGetPlatformInfo, Platform, CL_PLATFORM_NAME);
    for (cl_device_id Handle : listOf<cl_device_id>(
             Next.clGetDeviceIDs, Platform, CL_DEVICE_TYPE_ALL))
      Roots.push_back({Platform, Handle, Name,
                       textOf(Next.clGetDeviceInfo, Handle, CL_DEVICE_NAME)});
  }
}

bool Finder::hasUuid(cl_device_id Handle, std::string Uuid) const {
  std::array<unsigned char, CL_UUID_SIZE_KHR> Bytes{};
  Next.clGetDeviceInfo(Handle, CL_DEVICE_UUID_KHR, Bytes.size(), Bytes.data(),
                       nullptr);
  std::string Digits;
  for (unsigned Byte : Bytes)
    Digits += fmt::format("{:02x}", Byte);
  std::erase(Uuid, '-');
  return Digits == Uuid;
}

/// Every handle starts with a pointer to its driver's table of functions.
bool Finder::isFromDriver(const LiveDevice &Live, const Device &Root) const {
  Dl_info Module;
  struct stat Loaded, Scanned;
  return dladdr(*reinterpret_cast<void **>(Live.Platform), &Module) &&
         stat(Module.dli_fname, &Loaded) == 0 &&
         stat(Machine.Drivers[Root.Driver].Library.c_str(), &Scanned) == 0 &&
         Loaded.st_dev == Scanned.st_dev && Loaded.st_ino == Scanned.st_ino;
}

const LiveDevice *Finder::findRoot(const Device &Root) const {
  std::vector<const LiveDevice *> Alike;
  for (const LiveDevice &Live : Roots)
    if (Live.Name == Root.Name && Live.PlatformName == Root.PlatformName &&
        (!Root.Uuid || hasUuid(Live.Handle, *Root.Uuid)))
      Alike.push_back(&Live);
  auto IsOwn = [&](const LiveDevice *Live) {
    return isFromDriver(*Live, Root);
  };
  if (Alike.size() > 1 && std::ranges::any_of(Alike, IsOwn))
    std::erase_if(Alike, [&](const LiveDevice *Live) { return !IsOwn(Live); });

  // Only their order tells twins without a UUID apart.
  size_t Earlier =
      std::count_if(Machine.Devices.data(), &Root, [&](const Device &Other) {
        return Other.Driver == Root.Driver && Other.Name == Root.Name &&
               Other.PlatformName == Root.PlatformName &&
               (!Root.Uuid || Other.Uuid == Root.Uuid);
      });
  return Earlier < Alike.size() ? Alike[Earlier] : nullptr;
}

cl_device_id Finder::partOf(cl_device_id Parent, unsigned Index) {
  static constexpr std::array<cl_device_partition_property, 3> ByNextDomain{
      CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
      CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, 0};
  auto [Entry, IsNew] = Parts.try_emplace(Parent);
  if (IsNew && Parent)
    Entry->second = listOf<cl_device_id>(Next.clCreateSubDevices, Parent,
                                         ByNextDomain.data());
  return Index < Entry->second.size() ? Entry->second[Index] : nullptr;
}

OpenCLView::Entry Finder::find(const Device &Wanted) {
  const LiveDevice *Root =
      findRoot(*std::ranges::find_if(Machine.Devices, [&](const Device &Each) {
        return Each.Api == Wanted.Api && Each.Path[0] == Wanted.Path[0];
      }));
  if (!Root)
    return {};
  OpenCLView::Entry Found{Root->Platform, Root->Handle, 0,
                          Wanted.Path.size() > 1};
  Next.clGetDeviceInfo(Root->Handle, CL_DEVICE_TYPE, sizeof Found.Type,
                       &Found.Type, nullptr);
  for (size_t Level = 1; Level < Wanted.Path.size(); ++Level)
    Found.Handle = partOf(Found.Handle, Wanted.Path[Level]);
  return Found;
}

} // namespace

OpenCLView findKeptDevices(const cl_icd_dispatch &Next,
                           const ProcessPlan &Made) {
  OpenCLView View;
  Finder Drivers(Next, Made.Machine);
  for (const Device *Kept : Made.Decision.kept()) {
    if (Kept->Api != Backend::OpenCL)
      continue;
    OpenCLView::Entry Found = Drivers.find(*Kept);
    if (!Found.Handle) {
      View.Lost.push_back(Kept);
      continue;
    }
    View.Devices.push_back(Found);
    if (std::ranges::count(View.Platforms, Found.Platform) == 0)
      View.Platforms.push_back(Found.Platform);
  }
  return View;
}

} // namespace syclect
