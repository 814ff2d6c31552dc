// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A mock Level Zero driver for ZE_ENABLE_ALT_DRIVERS, complete enough for
/// sycl-ls. Its mask and hierarchies follow the specification and Intel's
/// driver.

#include "LevelZero.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <level_zero/ze_ddi.h>
#include <level_zero/zes_ddi.h>
#include <map>
#include <span>
#include <utility>

namespace mock {
namespace {

constexpr ze_result_t Success = ZE_RESULT_SUCCESS;

struct ZeDevice {
  const Device *Spec = nullptr;
  bool IsSubDevice = false;
  /// In the combined hierarchy, a tile's card.
  ze_device_handle_t Card = nullptr;
  std::vector<ze_device_handle_t> Tiles;
};

struct ZeDriver {
  std::vector<ze_device_handle_t> Roots;
};

ZeDevice &objectOf(ze_device_handle_t Handle) {
  return *reinterpret_cast<ZeDevice *>(Handle);
}
ze_device_handle_t makeDevice(const ZeDevice &Entry) {
  return reinterpret_cast<ze_device_handle_t>(new ZeDevice(Entry));
}

uint32_t tileNumberOf(const Device &Tile) { return Tile.Name.back() - '0'; }

std::string variable(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

// Intel's driver reads this at its start, and its compiler's variables later.
[[gnu::constructor]] void readDebugKeys() { variable("NEOReadDebugKeys"); }

class Exposer {
public:
  void add(const Device &Card) {
    if (Hierarchy == "FLAT" || Hierarchy == "COMBINED")
      return addTilesAsRoots(Card);
    std::string Number = std::to_string(Next++);
    ZeDevice Root{&Card};
    for (size_t Tile = 0; Tile < Card.Parts.size(); ++Tile)
      if (allows(Number) || allows(Number + "." + std::to_string(Tile)))
        Root.Tiles.push_back(makeDevice({&Card.Parts[Tile], true}));
    // A card of which one tile is left passes for that tile.
    if (Root.Tiles.size() == 1)
      Roots.push_back(makeDevice({&specOf(Root.Tiles[0])}));
    else if (!Root.Tiles.empty() || allows(Number) ||
             (Card.Parts.empty() && allows(Number + ".0")))
      Roots.push_back(makeDevice(Root));
  }

  std::vector<ze_device_handle_t> Roots;

private:
  bool allows(const std::string &Entry) const {
    return Mask.empty() || std::ranges::count(Mask, Entry);
  }

  void addTilesAsRoots(const Device &Card) {
    if (Card.Parts.empty() && allows(std::to_string(Next++)))
      Roots.push_back(makeDevice({&Card}));
    ze_device_handle_t Whole =
        Hierarchy == "COMBINED" ? makeDevice({&Card}) : nullptr;
    for (const Device &Tile : Card.Parts)
      if (allows(std::to_string(Next++))) {
        Roots.push_back(makeDevice({&Tile, Whole != nullptr, Whole}));
        if (Whole)
          objectOf(Whole).Tiles.push_back(Roots.back());
      }
  }

  std::string Hierarchy = variable("ZE_FLAT_DEVICE_HIERARCHY");
  std::vector<std::string> Mask = split(variable("ZE_AFFINITY_MASK"), ",");
  unsigned Next = 0;
};

ze_result_t InitStatus = Success;

/// One driver handle for each platform, made at the first call. With several,
/// the mask counts as in Intel's driver since 25.09: discrete before
/// integrated, then by address.
const std::vector<ze_driver_handle_t> &drivers() {
  static const auto *Handles = [] {
    std::vector<const Device *> Cards;
    for (const Platform &Spec : platforms()) {
      if (int Status =
              failsBySeed() ? ZE_RESULT_ERROR_DEVICE_LOST : fire(Spec.Fault))
        InitStatus = ze_result_t(Status);
      for (const Device &Card : Spec.Devices)
        Cards.push_back(&Card);
    }
    bool ByAddressAlone = variable("ZE_ENABLE_PCI_ID_DEVICE_ORDER") == "1";
    if (platforms().size() > 1)
      std::ranges::stable_sort(Cards, {}, [&](const Device *Card) {
        return std::pair(Card->Integrated && !ByAddressAlone, Card->Pci);
      });
    Exposer Exposed;
    std::map<const Device *, std::vector<ze_device_handle_t>> RootsOf;
    for (const Device *Card : Cards) {
      Exposed.add(*Card);
      RootsOf[Card] = std::exchange(Exposed.Roots, {});
    }
    auto *Made = new std::vector<ze_driver_handle_t>;
    for (const Platform &Spec : platforms()) {
      ZeDriver Handle;
      for (const Device &Card : Spec.Devices)
        std::ranges::copy(RootsOf[&Card], std::back_inserter(Handle.Roots));
      if (!Handle.Roots.empty() && InitStatus == Success)
        Made->push_back(
            reinterpret_cast<ze_driver_handle_t>(new ZeDriver(Handle)));
    }
    return Made;
  }();
  return *Handles;
}

template <class Handle>
ze_result_t copyOut(const std::vector<Handle> &Handles, uint32_t *Count,
                    Handle *Out) {
  if (*Count == 0 || *Count > Handles.size())
    *Count = Handles.size();
  if (Out)
    std::copy_n(Handles.begin(), *Count, Out);
  return Success;
}

/// Clears an answer, but not its header.
template <class Properties> Properties &blank(Properties *Out) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): set later.
  return *Out = {.stype = Out->stype, .pNext = Out->pNext};
}

ze_result_t init(ze_init_flags_t) {
  bool IsEmpty = drivers().empty();
  return IsEmpty && InitStatus == Success ? ZE_RESULT_ERROR_UNINITIALIZED
                                          : InitStatus;
}

ze_result_t initDrivers(uint32_t *Count, ze_driver_handle_t *Out, void *) {
  copyOut(drivers(), Count, Out);
  return init(0);
}

ze_result_t getVersionText(ze_driver_handle_t, char *Text, size_t *Size) {
  constexpr std::string_view Version = "1.6.33578+11";
  *Size = Text ? Version.copy(Text, *Size) : Version.size();
  return Success;
}

ze_result_t getProperties(ze_device_handle_t Handle,
                          ze_device_properties_t *Out) {
  if (failsBySeed())
    return ZE_RESULT_ERROR_DEVICE_LOST;
  const Device &Spec = specOf(Handle);
  blank(Out).type =
      Spec.Type == "gpu" ? ZE_DEVICE_TYPE_GPU : ZE_DEVICE_TYPE_VPU;
  Out->vendorId = Spec.Vendor ? Spec.Vendor : 0x8086;
  Out->flags =
      (Spec.Integrated ? ZE_DEVICE_PROPERTY_FLAG_INTEGRATED : 0) |
      (objectOf(Handle).IsSubDevice ? ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE : 0);
  Out->coreClockRate = 1000;
  Out->maxMemAllocSize = Spec.LargestAllocation.value_or(Spec.Memory);
  Out->numSlices = Out->numSubslicesPerSlice = Out->numEUsPerSubslice =
      Out->numThreadsPerEU = 2;
  Out->timerResolution = Out->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES
                             ? NanosecondsPerTick
                             : 1000000000 / NanosecondsPerTick;
  Out->kernelTimestampValidBits = TimestampBits;
  Out->subdeviceId = objectOf(Handle).IsSubDevice ? tileNumberOf(Spec) : 0;
  struct IpVersion {
    uint32_t Type;
    void *Next;
    uint32_t Value;
  };
  if (auto *Extension = static_cast<IpVersion *>(Out->pNext);
      Extension && Extension->Type == 0x1000f)
    Extension->Value = Spec.ipVersion();
  if (Spec.Uuid)
    std::ranges::copy(*Spec.Uuid, Out->uuid.id);
  Spec.Name.copy(Out->name, sizeof Out->name - 1);
  return Success;
}

ze_result_t getCompute(ze_device_handle_t Handle,
                       ze_device_compute_properties_t *Out) {
  const Device &Spec = specOf(Handle);
  blank(Out).maxSharedLocalMemory = Spec.LocalMemory;
  Out->maxTotalGroupSize = Out->maxGroupSizeX = Out->maxGroupSizeY =
      Out->maxGroupSizeZ = Spec.WorkGroup;
  Out->maxGroupCountX = Out->maxGroupCountY = Out->maxGroupCountZ = UINT32_MAX;
  Out->subGroupSizes[0] = 16;
  Out->numSubGroupSizes = std::clamp<size_t>(Spec.SubGroups.size(), 1,
                                             std::size(Out->subGroupSizes));
  std::copy_n(Spec.SubGroups.begin(),
              std::min<size_t>(Spec.SubGroups.size(), Out->numSubGroupSizes),
              Out->subGroupSizes);
  return Success;
}

ze_result_t getModule(ze_device_handle_t Handle,
                      ze_device_module_properties_t *Out) {
  const Device &Spec = specOf(Handle);
  blank(Out).spirvVersionSupported = ZE_MAKE_VERSION(1, 2);
  Out->flags = (Spec.Fp64 ? ZE_DEVICE_MODULE_FLAG_FP64 : 0) |
               (Spec.Fp16 ? ZE_DEVICE_MODULE_FLAG_FP16 : 0) |
               (Spec.Atomic64 ? ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS : 0);
  Out->maxArgumentsSize = 2048;
  return Success;
}

ze_result_t getQueueGroups(ze_device_handle_t, uint32_t *Count,
                           ze_command_queue_group_properties_t *Out) {
  *Count = 1;
  if (Out) {
    blank(Out).flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE |
                       ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY;
    Out->numQueues = 1;
  }
  return Success;
}

ze_result_t getMemories(ze_device_handle_t Handle, uint32_t *Count,
                        ze_device_memory_properties_t *Out) {
  *Count = 1;
  if (Out)
    blank(Out).totalSize = specOf(Handle).Memory;
  return Success;
}

ze_result_t getMemoryAccess(ze_device_handle_t Handle,
                            ze_device_memory_access_properties_t *Out) {
  const Device &Spec = specOf(Handle);
  blank(Out).hostAllocCapabilities = Spec.usmCapabilities("host");
  Out->deviceAllocCapabilities = Spec.usmCapabilities("device");
  Out->sharedSingleDeviceAllocCapabilities = Spec.usmCapabilities("shared");
  Out->sharedSystemAllocCapabilities = Spec.usmCapabilities("system");
  return Success;
}

ze_result_t getPci(ze_device_handle_t Handle, ze_pci_ext_properties_t *Out) {
  const auto &Pci = specOf(Handle).Pci;
  if (!Pci)
    return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  blank(Out).address = {(*Pci)[0], (*Pci)[1], (*Pci)[2], (*Pci)[3]};
  return Success;
}

ze_result_t getCard(ze_device_handle_t Handle, ze_device_handle_t *Out) {
  *Out = objectOf(Handle).Card;
  return Success;
}

/// Sysman was started by zesInit, and not by the variable.
bool HasOwnSysman;

/// A module's handle is the description of its card or tile.
ze_result_t getModules(zes_device_handle_t Handle, uint32_t *Count,
                       zes_mem_handle_t *Out) {
  if (!HasOwnSysman && variable("ZES_ENABLE_SYSMAN") != "1")
    return ZE_RESULT_ERROR_UNINITIALIZED;
  const Device &Card = specOf(Handle);
  std::vector<zes_mem_handle_t> Modules;
  for (const Device &Each :
       Card.Parts.empty() ? std::span(&Card, 1) : std::span(Card.Parts))
    if (Each.FreeMemory)
      Modules.push_back(
          reinterpret_cast<zes_mem_handle_t>(const_cast<Device *>(&Each)));
  return copyOut(Modules, Count, Out);
}

ze_result_t findByUuid(zes_driver_handle_t, ze_device_uuid_t Uuid,
                       zes_device_handle_t *Out, ze_bool_t *IsTile,
                       uint32_t *Tile) {
  auto IsIt = [&](const Device &Each) {
    return Each.Uuid && std::ranges::equal(*Each.Uuid, Uuid.id);
  };
  for (const Platform &Spec : platforms())
    for (const Device &Card : Spec.Devices) {
      auto Part = std::ranges::find_if(Card.Parts, IsIt);
      *IsTile = Part != Card.Parts.end();
      *Tile = Part - Card.Parts.begin();
      if (*IsTile || IsIt(Card)) {
        *Out = makeDevice({&Card});
        return Success;
      }
    }
  return ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

template <class Handle, class Properties>
ze_result_t getBlank(Handle, Properties *Out) {
  blank(Out);
  return Success;
}

template <class Handle, class Item>
ze_result_t getNone(Handle, uint32_t *Count, Item *) {
  *Count = 0;
  return Success;
}

/// Fills the slot that a newer specification has after the last one we know.
template <class Known, class Function>
void setFollowing(Known *Slot, Function *Value) {
  std::memcpy(static_cast<void *>(Slot + 1), static_cast<void *>(&Value),
              sizeof Value);
}

} // namespace

const Device &specOf(ze_device_handle_t Handle) {
  return *objectOf(Handle).Spec;
}

} // namespace mock

using namespace mock;

MOCK_EXPORT ze_result_t zeGetGlobalProcAddrTable(ze_api_version_t Version,
                                                 ze_global_dditable_t *Table) {
  Table->pfnInit = init;
  if (Version >= ZE_MAKE_VERSION(1, 10))
    setFollowing(&Table->pfnInit, initDrivers);
  return Success;
}

MOCK_EXPORT ze_result_t zeGetDriverProcAddrTable(ze_api_version_t,
                                                 ze_driver_dditable_t *Table) {
  Table->pfnGet = [](uint32_t *Count, ze_driver_handle_t *Out) {
    return copyOut(drivers(), Count, Out);
  };
  Table->pfnGetApiVersion = [](ze_driver_handle_t, ze_api_version_t *Out) {
    *Out = ZE_API_VERSION_1_3;
    return Success;
  };
  Table->pfnGetProperties = [](ze_driver_handle_t,
                               ze_driver_properties_t *Out) {
    blank(Out).driverVersion = 0x0103832a;
    return Success;
  };
  Table->pfnGetExtensionProperties = [](ze_driver_handle_t, uint32_t *Count,
                                        ze_driver_extension_properties_t *Out) {
    return copyOut({{"ZE_intel_get_driver_version_string", 1}}, Count, Out);
  };
  Table->pfnGetExtensionFunctionAddress = [](ze_driver_handle_t,
                                             const char *Name, void **Out) {
    bool Known = std::string_view(Name) == "zeIntelGetDriverVersionString";
    *Out = Known ? reinterpret_cast<void *>(getVersionText) : nullptr;
    return Known ? Success : ZE_RESULT_ERROR_INVALID_ARGUMENT;
  };
  return Success;
}

MOCK_EXPORT ze_result_t zeGetDeviceProcAddrTable(ze_api_version_t Version,
                                                 ze_device_dditable_t *Table) {
  Table->pfnGet = [](ze_driver_handle_t Driver, uint32_t *Count,
                     ze_device_handle_t *Out) {
    if (failsBySeed())
      return ZE_RESULT_ERROR_DEVICE_LOST;
    return copyOut(reinterpret_cast<ZeDriver *>(Driver)->Roots, Count, Out);
  };
  Table->pfnGetSubDevices = [](ze_device_handle_t Handle, uint32_t *Count,
                               ze_device_handle_t *Out) {
    return copyOut(objectOf(Handle).Tiles, Count, Out);
  };
  Table->pfnGetProperties = getProperties;
  Table->pfnGetComputeProperties = getCompute;
  Table->pfnGetModuleProperties = getModule;
  Table->pfnGetCommandQueueGroupProperties = getQueueGroups;
  Table->pfnGetMemoryProperties = getMemories;
  Table->pfnGetMemoryAccessProperties = getMemoryAccess;
  Table->pfnGetCacheProperties = getNone;
  Table->pfnGetImageProperties = getBlank;
  Table->pfnGetExternalMemoryProperties = getBlank;
  Table->pfnGetP2PProperties = [](ze_device_handle_t, ze_device_handle_t Peer,
                                  ze_device_p2p_properties_t *Out) {
    return specOf(Peer).HasPeers ? getBlank(Peer, Out)
                                 : ZE_RESULT_ERROR_UNKNOWN;
  };
  Table->pfnCanAccessPeer = [](ze_device_handle_t, ze_device_handle_t Peer,
                               ze_bool_t *Out) {
    *Out = false;
    return specOf(Peer).HasPeers ? Success : ZE_RESULT_ERROR_UNKNOWN;
  };
  Table->pfnPciGetPropertiesExt = getPci;
  if (Version >= ZE_MAKE_VERSION(1, 7))
    setFollowing(&Table->pfnPciGetPropertiesExt, getCard);
  return Success;
}

// The newer tables of sysman, which the header lacks, have what we fill first.
MOCK_EXPORT ze_result_t
zesGetGlobalProcAddrTable(ze_api_version_t, ze_result_t (**Init)(uint32_t)) {
  *Init = [](uint32_t) {
    HasOwnSysman = variable("MOCK_OLD_SYSMAN").empty();
    return HasOwnSysman ? init(0) : ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  };
  return Success;
}

MOCK_EXPORT ze_result_t
zesGetDriverExpProcAddrTable(ze_api_version_t, decltype(&findByUuid) *Find) {
  *Find = findByUuid;
  return Success;
}

MOCK_EXPORT ze_result_t zesGetDriverProcAddrTable(
    ze_api_version_t Version, zes_driver_dditable_t *Table) {
  if (Version >= ZE_MAKE_VERSION(1, 5))
    setFollowing(
        &Table->pfnEventListenEx,
        +[](uint32_t *Count, zes_driver_handle_t *Out) {
          return copyOut(drivers(), Count, Out);
        });
  return Success;
}

MOCK_EXPORT ze_result_t
zesGetDeviceProcAddrTable(ze_api_version_t, zes_device_dditable_t *Table) {
  Table->pfnEnumMemoryModules = getModules;
  return Success;
}

MOCK_EXPORT ze_result_t
zesGetMemoryProcAddrTable(ze_api_version_t, zes_memory_dditable_t *Table) {
  Table->pfnGetProperties = [](zes_mem_handle_t Module,
                               zes_mem_properties_t *Out) {
    const Device &Owner = *reinterpret_cast<const Device *>(Module);
    blank(Out).onSubdevice = Owner.Tiles != 0;
    Out->location = Owner.Integrated ? ZES_MEM_LOC_SYSTEM : ZES_MEM_LOC_DEVICE;
    Out->subdeviceId = Owner.Tiles ? tileNumberOf(Owner) : 0;
    return Success;
  };
  Table->pfnGetState = [](zes_mem_handle_t Module, zes_mem_state_t *Out) {
    const Device &Owner = *reinterpret_cast<const Device *>(Module);
    blank(Out).free = Owner.FreeMemory.value_or(0);
    Out->size = Owner.Memory;
    return Success;
  };
  return Success;
}
