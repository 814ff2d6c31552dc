// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Level Zero's drivers, devices and tiles, taken the way DPC++ takes them.
/// The driver itself applies ZE_FLAT_DEVICE_HIERARCHY and ZE_AFFINITY_MASK.

#include "scan/drivers/LevelZero.h"

#include "elf/Linker.h"
#include "scan/LevelZeroLoader.h"
#include "scan/drivers/AffinityMask.h"
#include "scan/drivers/Normalize.h"
#include "scan/drivers/Scanner.h"
#include "scan/drivers/Usm.h"
#include "stacks/Architecture.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/MappedFile.h"
#include "support/Text.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/core.h>
#include <level_zero/ze_ddi.h>
#include <level_zero/zes_api.h>
#include <stdexcept>

namespace syclect {
namespace {

/// Asks for the count, then for the items. A failure is an empty list.
template <class Item, class Function>
std::vector<Item> enumerate(Function List, Item Blank = {}) {
  uint32_t Count = 0;
  if (List(&Count, nullptr) != ZE_RESULT_SUCCESS || Count == 0 ||
      Count > MaxHandles)
    return {};
  std::vector<Item> Items(Count, Blank);
  if (List(&Count, Items.data()) != ZE_RESULT_SUCCESS)
    return {};
  return Items;
}

template <class Handle, class Item>
std::vector<Item> enumerate(ze_result_t (*List)(Handle, uint32_t *, Item *),
                            Handle Owner, Item Blank = {}) {
  return enumerate<Item>(
      [&](uint32_t *Count, Item *Items) { return List(Owner, Count, Items); },
      Blank);
}

template <class Handle, class Properties>
std::optional<Properties> ask(ze_result_t (*Get)(Handle, Properties *),
                              Handle Owner, ze_structure_type_t Type) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an output.
  Properties Answer{.stype = Type};
  if (Get(Owner, &Answer) != ZE_RESULT_SUCCESS)
    return std::nullopt;
  return Answer;
}

/// Loaders since 1.10 order the drivers in zeInitDrivers. Those that it does
/// not know follow.
std::vector<ze_driver_handle_t> driversOf(const Library &Api) {
  // ze_init_driver_type_desc_t, for GPUs. Older headers lack it.
  struct {
    uint32_t Type = 0x00020021;
    const void *Next = nullptr;
    uint32_t Flags = 1;
  } Wanted;
  auto *InitDrivers = reinterpret_cast<ze_result_t (*)(
      uint32_t *, ze_driver_handle_t *, void *)>(Api.find("zeInitDrivers"));

  bool Started =
      SYCLECT_CALL(Api, zeInit)(ZE_INIT_FLAG_GPU_ONLY) == ZE_RESULT_SUCCESS;
  std::vector<ze_driver_handle_t> Drivers;
  if (InitDrivers)
    Drivers = enumerate<ze_driver_handle_t>(
        [&](uint32_t *Count, ze_driver_handle_t *Handles) {
          return InitDrivers(Count, Handles, &Wanted);
        });
  if (Started)
    for (ze_driver_handle_t Handle :
         enumerate<ze_driver_handle_t>(SYCLECT_CALL(Api, zeDriverGet)))
      if (!std::ranges::count(Drivers, Handle))
        Drivers.push_back(Handle);
  return Drivers;
}

std::vector<ze_device_handle_t> rootsOf(const Library &Api,
                                        ze_driver_handle_t Driver) {
  return enumerate<ze_device_handle_t>(
      [&](uint32_t *Count, ze_device_handle_t *Roots) {
        if (ze_result_t Status =
                SYCLECT_CALL(Api, zeDeviceGet)(Driver, Count, Roots))
          throwStartFailure("zeDeviceGet", Status);
        return ZE_RESULT_SUCCESS;
      });
}

std::vector<ze_device_handle_t> tilesOf(const Library &Api,
                                        ze_device_handle_t Root) {
  auto Tiles = enumerate(SYCLECT_CALL(Api, zeDeviceGetSubDevices), Root);
  return Tiles.size() > 1 ? Tiles : decltype(Tiles)();
}

/// The text that allowlists are written against, where the driver has one.
std::string versionOf(const Library &Api, ze_driver_handle_t Driver) {
  ze_result_t (*GetText)(void *, char *, size_t *) = nullptr;
  for (const auto &Extension :
       enumerate(SYCLECT_CALL(Api, zeDriverGetExtensionProperties), Driver))
    if (textOf(Extension.name) == "ZE_intel_get_driver_version_string")
      SYCLECT_CALL(Api, zeDriverGetExtensionFunctionAddress)(
          Driver, "zeIntelGetDriverVersionString",
          reinterpret_cast<void **>(&GetText));
  // An extension bypasses the loader, and so needs the driver's own handle.
  auto *Translate = reinterpret_cast<ze_result_t (*)(int, void *, void **)>(
      Api.find("zelLoaderTranslateHandle"));
  void *Own = nullptr;
  char Text[256] = {};
  size_t Size = 0;
  if (GetText && Translate &&
      Translate(/*ZEL_HANDLE_DRIVER*/ 0, Driver, &Own) == ZE_RESULT_SUCCESS &&
      GetText(Own, nullptr, &Size) == ZE_RESULT_SUCCESS && Size < sizeof Text &&
      GetText(Own, Text, &Size) == ZE_RESULT_SUCCESS)
    return textOf(Text);
  auto Packed = ask(SYCLECT_CALL(Api, zeDriverGetProperties), Driver,
                    ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES);
  if (!Packed)
    return {};
  uint32_t Version = Packed->driverVersion;
  return fmt::format("{}.{}.{}", Version >> 24, (Version >> 16) & 0xff,
                     Version & 0xffff);
}

void addLimits(const Library &Api, ze_device_handle_t Handle, Device &Result) {
  if (auto Compute = ask(SYCLECT_CALL(Api, zeDeviceGetComputeProperties),
                         Handle, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES)) {
    Result.MaxWorkGroupSize = Compute->maxTotalGroupSize;
    // X varies fastest.
    Result.MaxWorkItemSizes = {Compute->maxGroupSizeZ, Compute->maxGroupSizeY,
                               Compute->maxGroupSizeX};
    Result.MaxWorkGroups = {Compute->maxGroupCountZ, Compute->maxGroupCountY,
                            Compute->maxGroupCountX};
    Result.LocalMemory = Compute->maxSharedLocalMemory;
    if (Compute->numSubGroupSizes <= std::size(Compute->subGroupSizes))
      Result.SubGroupSizes.emplace(Compute->subGroupSizes,
                                   Compute->subGroupSizes +
                                       Compute->numSubGroupSizes);
  }
  Result.GlobalMemory = 0;
  for (const auto &Memory :
       enumerate(SYCLECT_CALL(Api, zeDeviceGetMemoryProperties), Handle,
                 {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES}))
    *Result.GlobalMemory += Memory.totalSize;
  if (auto Image = ask(SYCLECT_CALL(Api, zeDeviceGetImageProperties), Handle,
                       ZE_STRUCTURE_TYPE_DEVICE_IMAGE_PROPERTIES)) {
    for (const char *Name : {"image2d_max_width", "image2d_max_height"})
      Result.Descriptors[Name] = uint64_t(Image->maxImageDims2D);
    for (const char *Name :
         {"image3d_max_width", "image3d_max_height", "image3d_max_depth"})
      Result.Descriptors[Name] = uint64_t(Image->maxImageDims3D);
    Result.Descriptors["image_support"] = Image->maxImageDims1D > 0;
    Result.Descriptors["image_max_buffer_size"] = Image->maxImageBufferSize;
    Result.Descriptors["max_samplers"] = uint64_t(Image->maxSamplers);
    Result.Descriptors["max_read_image_args"] =
        uint64_t(Image->maxReadImageArgs);
    Result.Descriptors["max_write_image_args"] =
        uint64_t(Image->maxWriteImageArgs);
  }
}

void addAspects(const Library &Api, ze_device_handle_t Handle, Device &Result) {
  if (auto Module = ask(SYCLECT_CALL(Api, zeDeviceGetModuleProperties), Handle,
                        ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES)) {
    Result.Aspects["fp16"] = Module->flags & ZE_DEVICE_MODULE_FLAG_FP16;
    Result.Aspects["fp64"] = Module->flags & ZE_DEVICE_MODULE_FLAG_FP64;
    Result.Aspects["atomic64"] =
        Module->flags & ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS;
    Result.Descriptors["max_parameter_size"] =
        uint64_t(Module->maxArgumentsSize);
    Result.Descriptors["printf_buffer_size"] =
        uint64_t(Module->printfBufferSize);
  }
  if (auto Access =
          ask(SYCLECT_CALL(Api, zeDeviceGetMemoryAccessProperties), Handle,
              ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES)) {
    for (auto [Kind, Bits] :
         {std::pair{"host", Access->hostAllocCapabilities},
          {"device", Access->deviceAllocCapabilities},
          {"shared", Access->sharedSingleDeviceAllocCapabilities},
          {"system", Access->sharedSystemAllocCapabilities}})
      addUsmAspects(Kind, Bits, Result);
  }
}

std::string intelArchitectureOf(const Library &Api, ze_device_handle_t Handle) {
  // ze_device_ip_version_ext_t. Older headers lack it, and older drivers leave
  // it alone.
  struct {
    uint32_t Type = 0x1000f;
    const void *Next = nullptr;
    uint32_t Version = 0;
  } Extension;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an output.
  ze_device_properties_t Core{.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES,
                              .pNext = &Extension};
  SYCLECT_CALL(Api, zeDeviceGetProperties)(Handle, &Core);
  return Extension.Version ? intelGpuOfVersion(Extension.Version)
                           : intelGpuOfId(Core.deviceId);
}

/// Nothing for what is not a GPU: SYCL runtimes do not use NPUs.
std::optional<Device> describe(const Library &Api, ze_device_handle_t Handle,
                               Device Result) {
  auto Core = ask(SYCLECT_CALL(Api, zeDeviceGetProperties), Handle,
                  ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  // To pass over it would shift the numbers of those that follow.
  if (!Core)
    throw std::runtime_error("does not tell what one of its devices is");
  if (Core->type != ZE_DEVICE_TYPE_GPU)
    return std::nullopt;
  Result.Name = textOf(Core->name);
  Result.VendorId = Core->vendorId;
  if (Core->vendorId == infoOf(Backend::LevelZero).VendorId) {
    Result.Vendor = "Intel(R) Corporation";
    Result.Architecture = intelArchitectureOf(Api, Handle);
  }
  Result.Uuid = formatUuid(Core->uuid.id);
  Result.Integrated = (Core->flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED) != 0;
  if (Api.find("zeDevicePciGetPropertiesExt"))
    if (auto Pci = ask(SYCLECT_CALL(Api, zeDevicePciGetPropertiesExt), Handle,
                       ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES))
      Result.Pci = formatPci(Pci->address.domain, Pci->address.bus,
                             Pci->address.device, Pci->address.function);
  Result.Descriptors = {{"max_compute_units", uint64_t(Core->numSlices) *
                                                  Core->numSubslicesPerSlice *
                                                  Core->numEUsPerSubslice},
                        {"max_work_item_dimensions", uint64_t(3)},
                        {"max_clock_frequency", uint64_t(Core->coreClockRate)},
                        {"max_mem_alloc_size", Core->maxMemAllocSize},
                        {"profiling_timer_resolution", Core->timerResolution},
                        {"host_unified_memory", *Result.Integrated},
                        {"error_correction_support",
                         (Core->flags & ZE_DEVICE_PROPERTY_FLAG_ECC) != 0}};
  addLimits(Api, Handle, Result);
  addAspects(Api, Handle, Result);
  return Result;
}

Device describePlatform(const Library &Api, ze_driver_handle_t Driver) {
  Device Common{.Api = Backend::LevelZero,
                .DriverVersion = versionOf(Api, Driver),
                .PlatformName =
                    "Intel(R) oneAPI Unified Runtime over Level-Zero"};
  if (ze_api_version_t Version; SYCLECT_CALL(Api, zeDriverGetApiVersion)(
                                    Driver, &Version) == ZE_RESULT_SUCCESS)
    Common.PlatformVersion = fmt::format("{}.{}", ZE_MAJOR_VERSION(Version),
                                         ZE_MINOR_VERSION(Version));
  return Common;
}

/// The loader passes over a driver that does not load or start, and has one
/// code for all causes. So the driver itself is asked.
Expected<> checkStarts(const LoadedDriver &Task) {
  Expected<Library> Opened = Library::open(Task.DriverLibrary, Task.Software);
  if (!Opened)
    return Opened.error();
  // Newer drivers fill a longer table.
  std::array<ze_global_dditable_t, 8> Table{};
  SYCLECT_CALL(*Opened, zeGetGlobalProcAddrTable)(ZE_API_VERSION_1_0,
                                                  Table.data());
  ze_result_t Status = Table[0].pfnInit
                           ? Table[0].pfnInit(ZE_INIT_FLAG_GPU_ONLY)
                           : ZE_RESULT_ERROR_UNSUPPORTED_VERSION;
  // This one is how a driver says that it has no device.
  if (Status == ZE_RESULT_ERROR_UNINITIALIZED)
    return {};
  if (Status != ZE_RESULT_SUCCESS)
    throwStartFailure("zeInit", Status);
  // The loader takes whichever the library path offers, and gives up on one
  // that is older than itself. Each file's name ends with its version.
  std::string Loader = realPath(Task.Api.path());
  if (Expected<Library> Layer =
          Library::open("libze_tracing_layer.so.1", Task.Software))
    if (std::string Path = realPath(Layer->path());
        !Loader.ends_with(Path.substr(Path.rfind(".so"))))
      return Error{fmt::format(
          "is not shown, because the loader {} finds the {} of another "
          "release, {}",
          Loader, TracingLayer, Path)};
  return Error{"starts, but the loader did not show it"};
}

/// The file that the loader finds through its own run path, if it uses that.
std::optional<std::string> findByRunPath(const std::string &Loader,
                                         std::string_view Name) {
  Expected<MappedFile> Mapped = MappedFile::open(Loader);
  // Newer loaders search the system's folders themselves, and no others.
  if (!Mapped || contains(Mapped->bytes(), "/etc/ld.so.conf"))
    return std::nullopt;
  std::optional<Linker> Search = Linker::ofFile(Loader);
  auto Found = Search ? Search->find(Name, Search->modules()[0]) : std::nullopt;
  return Found ? std::optional(Found->Path) : std::nullopt;
}

void discoverLevelZero(const Stack &Software, Discovery &Found) {
  std::string Loader = Software.loaderOf(Backend::LevelZero);
  if (!isInstalled(Loader))
    return;
  if (!Software.LevelZeroLoader.empty())
    Found.Watched.push_back(WatchedFile::ofLibraryFolder(folderOf(Loader)));
  bool AreNamed = variable(LevelZeroDriversVariable).has_value();
  for (const std::string &Name : levelZeroDriverNames()) {
    if (isNpuDriver(Name))
      continue;
    if (AreNamed || isInstalled(Name))
      Found.Drivers.push_back({Backend::LevelZero, Name});
    else if (std::optional<std::string> Path = findByRunPath(Loader, Name))
      Found.Drivers.push_back({Backend::LevelZero, *Path});
  }
}

void isolateLevelZero(const std::string &DriverLibrary) {
  setenv(LevelZeroDriversVariable, DriverLibrary.c_str(), 1);
}

Expected<std::vector<Device>> scanLevelZero(const LoadedDriver &Task) {
  const Library &Api = Task.Api;
  std::vector<ze_driver_handle_t> Drivers = driversOf(Api);
  std::vector<std::vector<ze_device_handle_t>> RootsOfDriver;
  RootsOfDriver.reserve(Drivers.size());
  for (ze_driver_handle_t Driver : Drivers)
    RootsOfDriver.push_back(rootsOf(Api, Driver));
  passCheckpoint();
  if (Drivers.empty())
    if (Expected<> Starts = checkStarts(Task); !Starts)
      return Starts.error();

  std::vector<Device> Devices;
  for (unsigned Platform = 0; Platform < Drivers.size(); ++Platform) {
    Device Common = describePlatform(Api, Drivers[Platform]);
    Common.Platform = Platform;
    const std::vector<ze_device_handle_t> &Roots = RootsOfDriver[Platform];
    for (unsigned Position = 0; Position < Roots.size(); ++Position) {
      std::optional<Device> Root = describe(Api, Roots[Position], Common);
      if (!Root)
        continue;
      Root->Position = Position;
      for (ze_device_handle_t Handle : tilesOf(Api, Roots[Position]))
        if (std::optional<Device> Tile = describe(Api, Handle, Common)) {
          Tile->Position = Root->Parts.size();
          Root->Parts.push_back(std::move(*Tile));
        }
      Root->Descriptors["partition_max_sub_devices"] =
          uint64_t(Root->Parts.size());
      Devices.push_back(std::move(*Root));
    }
  }
  setAffinityMaskEntries(Devices);
  return Devices;
}

/// Sysman starts by itself in newer loaders and drivers. Older ones want a
/// variable, and then take the core API's handles. The two must not be mixed.
class Sysman {
public:
  explicit Sysman(const Library &Api)
      : Api(Api), FindByUuid(reinterpret_cast<decltype(FindByUuid)>(
                      Api.find("zesDriverGetDeviceByUuidExp"))) {
    auto *Init =
        reinterpret_cast<ze_result_t (*)(uint32_t)>(Api.find("zesInit"));
    if (Init && FindByUuid && Init(0) == ZE_RESULT_SUCCESS)
      Drivers = enumerate<zes_driver_handle_t>(
          reinterpret_cast<decltype(&zeDriverGet)>(
              Api.require("zesDriverGet")));
    if (Drivers.empty())
      setenv("ZES_ENABLE_SYSMAN", "1", 1);
  }

  void read(ze_device_handle_t Root, ze_device_handle_t Handle) {
    auto Core = ask(SYCLECT_CALL(Api, zeDeviceGetProperties), Handle,
                    ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
    if (!Core || !formatUuid(Core->uuid.id))
      return;
    zes_device_handle_t Card = Drivers.empty() ? Root : nullptr;
    ze_bool_t IsTile = (Core->flags & ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE) != 0;
    uint32_t Tile = Core->subdeviceId;
    for (zes_driver_handle_t Driver : Drivers)
      if (!Card && FindByUuid(Driver, Core->uuid, &Card, &IsTile, &Tile))
        Card = nullptr;
    if (!Card)
      return;
    std::optional<uint64_t> Sum;
    bool IsOwnMemory = false;
    for (zes_mem_handle_t Module :
         enumerate(SYCLECT_CALL(Api, zesDeviceEnumMemoryModules), Card)) {
      // NOLINTBEGIN(bugprone-invalid-enum-default-initialization): outputs.
      zes_mem_properties_t Kind{.stype = ZES_STRUCTURE_TYPE_MEM_PROPERTIES};
      zes_mem_state_t State{.stype = ZES_STRUCTURE_TYPE_MEM_STATE};
      // NOLINTEND(bugprone-invalid-enum-default-initialization)
      if (SYCLECT_CALL(Api, zesMemoryGetProperties)(Module, &Kind) ||
          SYCLECT_CALL(Api, zesMemoryGetState)(Module, &State))
        return;
      IsOwnMemory |= Kind.location == ZES_MEM_LOC_DEVICE;
      SawUse |= Kind.location == ZES_MEM_LOC_DEVICE && State.free < State.size;
      if (!IsTile || !Kind.onSubdevice || Kind.subdeviceId == Tile)
        Sum = Sum.value_or(0) + State.free;
    }
    if (Sum)
      (IsOwnMemory ? OfCards : Shared)[*formatUuid(Core->uuid.id)] = *Sum;
  }

  /// To a process without CAP_PERFMON, i915 and xe report all of a card's
  /// memory as free. So their figures count only if one of them shows some use.
  FreeMemories takeFigures() {
    if (SawUse)
      Shared.merge(OfCards);
    return std::move(Shared);
  }

private:
  FreeMemories OfCards, Shared;
  bool SawUse = false;
  const Library &Api;
  ze_result_t (*FindByUuid)(zes_driver_handle_t, ze_device_uuid_t,
                            zes_device_handle_t *, ze_bool_t *, uint32_t *);
  std::vector<zes_driver_handle_t> Drivers;
};

FreeMemories readLevelZeroMemory(const LoadedDriver &Task) {
  Sysman Manager(Task.Api);
  for (ze_driver_handle_t Driver : driversOf(Task.Api))
    for (ze_device_handle_t Root : rootsOf(Task.Api, Driver)) {
      Manager.read(Root, Root);
      for (ze_device_handle_t Tile : tilesOf(Task.Api, Root))
        Manager.read(Root, Tile);
    }
  return Manager.takeFigures();
}

} // namespace

const Scanner LevelZeroScanner{discoverLevelZero, isolateLevelZero,
                               scanLevelZero, readLevelZeroMemory};

Expected<LevelZeroDevice> findLevelZeroDevice(const LoadedDriver &Task) {
  std::vector<ze_driver_handle_t> Drivers = driversOf(Task.Api);
  if (Task.Address.size() < 2 || Task.Address[0] >= Drivers.size())
    return deviceIsGone();
  LevelZeroDevice Found{Drivers[Task.Address[0]]};
  for (unsigned Position : std::span(Task.Address).subspan(1)) {
    std::vector<ze_device_handle_t> Choices =
        Found.Handle ? tilesOf(Task.Api, Found.Handle)
                     : rootsOf(Task.Api, Found.Driver);
    if (Position >= Choices.size())
      return deviceIsGone();
    Found.Handle = Choices[Position];
  }
  return Found;
}

} // namespace syclect
