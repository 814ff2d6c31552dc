// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Calls into a loaded libsycl.

#include "stacks/dpcpp/LoadedDpcpp.h"

#include "elf/Linker.h"
#include "support/Files.h"
#include "support/MappedFile.h"
#include "support/Text.h"

#include <algorithm>
#include <dlfcn.h>
#include <fmt/core.h>
#include <pthread.h>
#include <stdexcept>

namespace syclect {

static constexpr size_t SizeOfKernelId = 16;
static constexpr const char *ContextConstructor =
    "_ZN4sycl3_V17contextC1ERKNS0_6deviceERKNS0_13property_listE";

static constexpr const char *BackendQuery =
    "_ZNK4sycl3_V16device11get_backendEv";
static constexpr const char *ContextDevices =
    "_ZNK4sycl3_V17context11get_devicesEv";

static LoadedDpcpp::Object vectorOf(const char *Item, size_t Size) {
  return {Item, Item + Size, {Item + Size}};
}

std::span<const void *const> wordsOfDeviceList(const void *List) {
  const auto *Bounds = static_cast<const void *const *const *>(List);
  return {Bounds[0], Bounds[1]};
}

std::string
obstacleToSteering([[maybe_unused]] const std::string &RuntimeLibrary) {
#ifdef __x86_64__
  const DpcppRelease &Release = dpcppReleaseOf(RuntimeLibrary);
  if (Release.Version)
    return {};
  // On a login node, the runtime may not be installed.
  Expected<MappedFile> Mapped = MappedFile::open(RuntimeLibrary);
  Expected<Elf> File = Elf::ofFile(Mapped ? Mapped->bytes() : "");
  for (const char *Symbol :
       {SYCLECT_SELECT_DEVICE, Release.NameQuery, BackendQuery, ContextDevices})
    if (File && !File->defines(Symbol))
      return fileNameOf(RuntimeLibrary) +
             " is of a release of DPC++ that Syclect does not know";
  return {};
#else
  // preload/SyclCalls.cpp passes calls on without knowing their types.
  return "Syclect can do that only on x86-64";
#endif
}

std::optional<size_t> positionOf(const std::vector<Device> &Listed,
                                 const std::string &Name, unsigned Namesakes) {
  for (size_t Position = 0; Position < Listed.size(); ++Position)
    if (Listed[Position].Name == Name && Namesakes-- == 0)
      return Position;
  return std::nullopt;
}

template <class Result, class... Parameters>
Result LoadedDpcpp::call(const std::string &Symbol,
                         Parameters... Arguments) const {
  if (void *Function = dlsym(Handle, Symbol.c_str()))
    return reinterpret_cast<Result (*)(Parameters...)>(Function)(Arguments...);
  throw std::runtime_error("this release of DPC++ lacks " + Symbol);
}

std::optional<Device> LoadedDpcpp::identify(const SyclDevice &Live) {
  // sycl::backend is a char.
  const auto *Row =
      std::ranges::find(BackendTable, call<int8_t>(BackendQuery, &Live),
                        &BackendInfo::DpcppNumber);
  if (Row == BackendTable.end())
    return std::nullopt;
  const Object &Name =
      Answers.emplace_back(call<Object>(Release.NameQuery, &Live));
  return Device{.Api = Backend(Row - BackendTable.begin()),
                .Name = std::string(trim(Name.Begin ? Name.Begin : ""))};
}

std::vector<Device> LoadedDpcpp::identifyAll(const void *List) {
  const auto *Bounds = static_cast<const char *const *>(List);
  std::vector<Device> Found;
  for (const char *Each = Bounds[0]; Release.DeviceSize && Each < Bounds[1];
       Each += Release.DeviceSize)
    if (auto Known = identify(*reinterpret_cast<const SyclDevice *>(Each))) {
      Found.push_back(std::move(*Known));
      Devices.push_back(Each);
    }
  return Found;
}

std::optional<std::vector<Device>> LoadedDpcpp::listDevices() {
  if (!Release.DeviceSize || !dlsym(Handle, Release.NameQuery))
    return std::nullopt;
  auto List =
      call<Object>("_ZN4sycl3_V16device11get_devicesENS0_4info11device_typeE",
                   Release.AllDevices);
  Answers.push_back(List);
  return identifyAll(&List);
}

void LoadedDpcpp::visitDevices(
    const std::function<void(const SyclDevice &)> &Visit) {
  DeviceScorer Scorer = [&](const SyclDevice &Live) {
    Visit(Live);
    return 0;
  };
  if (dlsym(Handle, SYCLECT_SELECT_DEVICE))
    Answers.push_back(call<Object>(SYCLECT_SELECT_DEVICE, &Scorer));
}

bool LoadedDpcpp::isInContext(const SyclDevice &Live,
                              const void *SyclContext) const {
  auto List = call<Object>(ContextDevices, SyclContext);
  bool Found =
      std::ranges::count(wordsOfDeviceList(&List), Live.Implementation);
  // A program may make any number of queues, so this list is not kept.
  reinterpret_cast<void (*)(const void *)>(boundFor(Handle, "_ZdlPv"))(
      List.Begin);
  return Found;
}

void LoadedDpcpp::askAbout(const SyclDevice &Live, const Need &What,
                           Device &Model) {
  auto QueryOf = [&](std::string_view Descriptor) {
    constexpr std::string_view Own = "4name";
    std::string Symbol = Release.NameQuery;
    return Symbol.replace(Symbol.find(Own), Own.size(),
                          fmt::format("{}{}", Descriptor.size(), Descriptor));
  };
  if (What.Feature == feature::WorkGroup) {
    auto Largest = call<size_t>(QueryOf("max_work_group_size"), &Live);
    // A scan that is wrong about this is not believed about each dimension.
    if (std::exchange(Model.MaxWorkGroupSize, Largest) != Largest)
      Model.MaxWorkItemSizes.reset();
  } else if (What.Feature == feature::LocalMemory) {
    Model.LocalMemory = call<uint64_t>(QueryOf("local_mem_size"), &Live);
  } else if (What.Feature == feature::SubGroup) {
    const Object &Sizes =
        Answers.emplace_back(call<Object>(QueryOf("sub_group_sizes"), &Live));
    Model.SubGroupSizes.emplace(reinterpret_cast<const size_t *>(Sizes.Begin),
                                reinterpret_cast<const size_t *>(Sizes.End));
  } else {
    std::vector<std::string_view> Aspects = split(Release.Aspects, ' ');
    auto Found = std::ranges::find(Aspects, What.Feature);
    Model.Aspects[What.Feature] =
        Found == Aspects.end() ||
        call<bool>("_ZNK4sycl3_V16device3hasENS0_6aspectE", &Live,
                   int(Found - Aspects.begin()));
  }
}

void LoadedDpcpp::useDevice(size_t Position) {
  Chosen = vectorOf(Devices.at(Position), Release.DeviceSize);
  static constexpr Object NoProperties{};
  call<void>(ContextConstructor, &Context, Chosen.Begin, &NoProperties);
}

void LoadedDpcpp::useDefaultContext(size_t Position) {
  Chosen = vectorOf(Devices.at(Position), Release.DeviceSize);
  static constexpr Object NoHandler{}, NoProperties{};
  Object Queue{};
  call<void>("_ZN4sycl3_V15queueC1ERKNS0_6deviceERKSt8functionIFvNS0_"
             "14exception_listEEE"
             "RKNS0_13property_listE",
             &Queue, Chosen.Begin, &NoHandler, &NoProperties);
  Context = call<Object>("_ZNK4sycl3_V15queue11get_contextEv", &Queue);
}

void LoadedDpcpp::makeQueueOrAbort(size_t Position) const {
  struct Calls {
    const char *Target;
    void (*MakeContext)(Object *, const char *, const Object *);
    void (*MakeQueue)(Object *, const Object *, const char *, const Object *);
  } Own{Devices.at(Position),
        reinterpret_cast<decltype(Calls::MakeContext)>(
            dlsym(Handle, ContextConstructor)),
        reinterpret_cast<decltype(Calls::MakeQueue)>(dlsym(
            Handle, "_ZN4sycl3_V15queueC1ERKNS0_7contextERKNS0_6deviceERKNS0_"
                    "13property_listE"))};
  // A private unwinder cannot take part in libsycl's exception, so the thread's
  // stack has no frame of ours with a handler or a destructor.
  auto Run = [](void *Data) -> void * {
    const auto &With = *static_cast<const Calls *>(Data);
    Object NewContext{}, Queue{}, NoProperties{};
    With.MakeContext(&NewContext, With.Target, &NoProperties);
    With.MakeQueue(&Queue, &NewContext, With.Target, &NoProperties);
    return nullptr;
  };
  if (pthread_t Thread; Own.MakeContext && Own.MakeQueue &&
                        pthread_create(&Thread, nullptr, Run, &Own) == 0)
    pthread_join(Thread, nullptr);
}

void LoadedDpcpp::registerImages(void *Descriptor) {
  call<void>(std::string(DpcppRuntimeSymbol), Descriptor);
}

LoadedDpcpp::Object LoadedDpcpp::idOf(const std::string &Symbol) {
  if (KernelIds.empty()) {
    auto All = call<Object>("_ZN4sycl3_V114get_kernel_idsEv");
    for (const char *Id = All.Begin; Id < All.End; Id += SizeOfKernelId)
      KernelIds[call<const char *>("_ZNK4sycl3_V19kernel_id8get_nameEv", Id)] =
          Id;
  }
  auto Found = KernelIds.find(Symbol);
  if (Found == KernelIds.end())
    throw std::runtime_error("DPC++ does not list it");
  return vectorOf(Found->second, SizeOfKernelId);
}

bool LoadedDpcpp::isCompatible(const std::string &Symbol) {
  Object Ids = idOf(Symbol);
  return call<bool>("_ZN4sycl3_V113is_compatibleERKSt6vectorINS0_9kernel_"
                    "idESaIS2_EERKNS0_6deviceE",
                    &Ids, Chosen.Begin);
}

LoadedDpcpp::Object LoadedDpcpp::build(const std::string &Symbol) {
  constexpr char Executable = 2;
  Object Ids = idOf(Symbol);
  auto Bundle = call<Object>(
      "_ZN4sycl3_V16detail22get_kernel_bundle_implERKNS0_7contextERKSt6vector"
      "INS0_6deviceESaIS6_EERKS5_INS0_9kernel_idESaISB_EENS0_12bundle_stateE",
      &Context, &Chosen, &Ids, Executable);
  return call<Object>(
      "_ZNK4sycl3_V16detail19kernel_bundle_plain10get_kernelERKNS0_9kernel_idE",
      &Bundle, Ids.Begin);
}

uint64_t LoadedDpcpp::query(const Object &Kernel, Limit Which) const {
  constexpr std::string_view Names[] = {
      "work_group_size", "preferred_work_group_size_multiple",
      "private_mem_size", "compile_sub_group_size", "max_sub_group_size"};
  std::string_view Name = Names[size_t(Which)];
  std::string Symbol = fmt::format(
      "_ZNK4sycl3_V16kernel8get_infoINS0_4info22kernel_device_specific{}{}EEEN"
      "S0_6detail35is_kernel_device_specific_info_descIT_E11return_typeERKNS0_"
      "6deviceE",
      Name.size(), Name);
  return Which < Limit::RequiredSubGroup
             ? call<size_t>(Symbol, &Kernel, Chosen.Begin)
             : call<uint32_t>(Symbol, &Kernel, Chosen.Begin);
}

void *LoadedDpcpp::nativeHandle(const Object &Kernel) const {
  return call<void *>("_ZNK4sycl3_V16kernel9getNativeEv", &Kernel);
}

} // namespace syclect
