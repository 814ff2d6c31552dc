// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// OpenCL's platforms, devices and parts.

#include "scan/drivers/OpenCL.h"

#include "scan/drivers/Normalize.h"
#include "scan/drivers/OpenCLDescriptors.h"
#include "support/Files.h"

#include <algorithm>
#include <dlfcn.h>
#include <unistd.h>

namespace syclect {
namespace {

/// Asks for the count, then for the handles. A failure is an empty list.
template <class Handle, class Function, class... Leading>
std::vector<Handle> enumerate(Function List, Leading... Arguments) {
  cl_uint Count = 0;
  if (List(Arguments..., 0, nullptr, &Count) != CL_SUCCESS || Count == 0 ||
      Count > MaxHandles)
    return {};
  std::vector<Handle> Handles(Count);
  if (List(Arguments..., Count, Handles.data(), nullptr) != CL_SUCCESS)
    return {};
  return Handles;
}

std::vector<cl_platform_id> platformsOf(const Library &Api) {
  // A loader that heeds both variables of our job lists the driver twice.
  std::vector<cl_platform_id> Platforms;
  for (cl_platform_id Platform :
       enumerate<cl_platform_id>(SYCLECT_CALL(Api, clGetPlatformIDs)))
    if (!std::ranges::count(Platforms, Platform))
      Platforms.push_back(Platform);
  return Platforms;
}

std::vector<cl_device_id> rootsOf(const Library &Api, cl_platform_id Platform) {
  return enumerate<cl_device_id>(SYCLECT_CALL(Api, clGetDeviceIDs), Platform,
                                 CL_DEVICE_TYPE_ALL);
}

std::vector<cl_device_id> partsOf(const Library &Api, cl_device_id Parent) {
  // A driver that cannot partition need not have the function at all.
  cl_device_affinity_domain Domains = 0;
  SYCLECT_CALL(Api, clGetDeviceInfo)(Parent,
                                     CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
                                     sizeof Domains, &Domains, nullptr);
  if (!(Domains & CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE))
    return {};
  const cl_device_partition_property How[] = {
      CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
      CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, 0};
  return enumerate<cl_device_id>(SYCLECT_CALL(Api, clCreateSubDevices), Parent,
                                 How);
}

std::string platformText(const Library &Api, cl_platform_id Platform,
                         cl_platform_info What) {
  char Buffer[1024] = {};
  SYCLECT_CALL(Api, clGetPlatformInfo)(Platform, What, sizeof Buffer, Buffer,
                                       nullptr);
  return textOf(Buffer);
}

void addDevices(const Library &Api, const std::vector<cl_device_id> &Handles,
                cl_platform_id Platform, unsigned Index, unsigned Depth,
                std::vector<Device> &Devices) {
  for (unsigned Position = 0; Position < Handles.size(); ++Position) {
    Device Entry = describeOpenCLDevice(Api, Handles[Position]);
    Entry.Platform = Index;
    Entry.Position = Position;
    Entry.PlatformName = platformText(Api, Platform, CL_PLATFORM_NAME);
    Entry.PlatformVersion = platformText(Api, Platform, CL_PLATFORM_VERSION);
    if (Depth < 2)
      addDevices(Api, partsOf(Api, Handles[Position]), Platform, Index,
                 Depth + 1, Entry.Parts);
    Devices.push_back(std::move(Entry));
  }
}

/// Loaders pass over a driver that does not load, and keep the reason to
/// themselves.
Expected<> checkLoads(const Assignment &Task) {
  // The loader's own run path may be what finds a bare name.
  Dl_info Loader{};
  dladdr(Task.Api.require("clGetPlatformIDs"), &Loader);
  std::string Beside = folderOf(Loader.dli_fname) + "/" + Task.DriverLibrary;
  Expected<Library> Opened = Library::open(
      access(Beside.c_str(), F_OK) == 0 ? Beside : Task.DriverLibrary);
  if (!Opened)
    return Opened.error();
  if (!Opened->find("clGetExtensionFunctionAddress"))
    return Error{"is not an OpenCL driver"};
  return {};
}

} // namespace

Expected<std::vector<Device>> scanOpenCL(const Assignment &Task) {
  std::vector<cl_platform_id> Platforms = platformsOf(Task.Api);
  if (Platforms.empty())
    if (Expected<> Loads = checkLoads(Task); !Loads)
      return Loads.error();
  std::vector<Device> Devices;
  for (unsigned Index = 0; Index < Platforms.size(); ++Index)
    addDevices(Task.Api, rootsOf(Task.Api, Platforms[Index]), Platforms[Index],
               Index, 0, Devices);
  return Devices;
}

Expected<cl_device_id> findOpenCLDevice(const Assignment &Task) {
  std::vector<cl_platform_id> Platforms = platformsOf(Task.Api);
  if (Task.Address.size() < 2 || Task.Address[0] >= Platforms.size())
    return deviceIsGone();
  cl_device_id Found = nullptr;
  for (unsigned Position : std::span(Task.Address).subspan(1)) {
    std::vector<cl_device_id> Choices =
        Found ? partsOf(Task.Api, Found)
              : rootsOf(Task.Api, Platforms[Task.Address[0]]);
    if (Position >= Choices.size())
      return deviceIsGone();
    Found = Choices[Position];
  }
  return Found;
}

} // namespace syclect
