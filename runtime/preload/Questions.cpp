// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What SYCL runtimes, loaders and drivers are told.

#include "preload/Questions.h"

#include "elf/Linker.h"
#include "preload/Interpose.h"
#include "preload/Messages.h"
#include "preload/OwnSettings.h"
#include "preload/ProcessPlan.h"
#include "preload/Published.h"
#include "preload/VendorFolder.h"
#include "scan/IcdLoader.h"
#include "scan/LevelZeroLoader.h"
#include "stacks/AdaptiveCpp.h"
#include "stacks/Dpcpp.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <algorithm>
#include <cerrno>
#include <fmt/core.h>
#include <unwind.h>

namespace syclect {
namespace {

using Answer = std::optional<char *>;
constexpr Answer AsTheUserSetIt = std::nullopt;
constexpr Answer Unset = static_cast<char *>(nullptr);

/// What getenv returns must last. The list keeps it reachable for a leak
/// checker, and writable, since ocl-icd cuts OPENCL_LAYERS up in place.
char *keep(std::string Text) {
  struct Kept {
    std::string Text;
    Kept *Next;
  };
  static Published<Kept> Head;
  for (Kept *Each = Head.load(); Each; Each = Each->Next)
    if (Each->Text == Text)
      return Each->Text.data();
  auto *Added = new Kept{std::move(Text), Head.load()};
  while (!Head.replace(Added->Next, Added)) {
  }
  return Added->Text.data();
}

Answer keepIfSet(const std::optional<std::string> &Text) {
  return Text ? keep(*Text) : AsTheUserSetIt;
}

/// Reader is the path of the library that asks.
Answer selector(const ProcessPlan &Made, const std::string & /*Reader*/) {
  return keepIfSet(Made.Variables.Selector);
}

/// DPC++ before 2024.1 refuses to see both selectors set.
Answer legacyFilter(const ProcessPlan &Made, const std::string &) {
  return Made.Variables.Selector ? Unset : AsTheUserSetIt;
}

/// Takes the broken and the unneeded drivers out of a loader's own list, which
/// is read anew. So a driver that the scan missed is loaded as it would be.
bool dropDrivers(const ProcessPlan &Made, std::vector<Driver> &List) {
  size_t Before = List.size();
  for (unsigned Index = 0; Index < Made.Machine.Drivers.size(); ++Index) {
    const Driver &Scanned = Made.Machine.Drivers[Index];
    if (Scanned.isBroken() || Made.Variables.UnneededDrivers.contains(Index))
      std::erase_if(List, [&](const Driver &Listed) {
        return Scanned.Library == Listed.Library ||
               (Scanned.Library.starts_with('/') &&
                Scanned.isFile(Listed.Library));
      });
  }
  return List.size() != Before;
}

/// Empty if there is nothing to take out. A second loader has drivers of its
/// own, of which we know nothing.
IcdList listToShorten(const ProcessPlan &Made, const std::string &Reader) {
  const Inventory &Machine = Made.Machine;
  if ((Made.Variables.UnneededDrivers.empty() &&
       std::ranges::none_of(Machine.Drivers, &Driver::isBroken)) ||
      !isSameFile(Reader, Machine.OpenCLLoader.Path))
    return {};
  return listIcds(Machine.OpenCLLoader);
}

Answer icdFiles(const ProcessPlan &Made, const std::string &Reader) {
  if (Made.Variables.ClosesOpenCL)
    return Unset;
  std::vector<Driver> Named = listToShorten(Made, Reader).Named;
  const Stack &Software = Made.Machine.Software;
  bool IsOffered = !Software.OfferedDriver.empty() &&
                   isSameFile(Reader, Software.OpenCLLoader);
  if (!dropDrivers(Made, Named))
    return IsOffered ? keep(icdFileNamesWith(Software.OfferedDriver))
                     : AsTheUserSetIt;
  if (IsOffered)
    Named.insert(Named.begin(), {.Library = Software.OfferedDriver});
  std::vector<std::string> Libraries(Named.size());
  std::ranges::transform(Named, Libraries.begin(), &Driver::Library);
  return Named.empty() ? Unset : keep(join(Libraries, ":"));
}

Answer icdVendors(const ProcessPlan &Made, const std::string &Reader) {
  if (Made.Variables.ClosesOpenCL)
    return keep(NoDriver);
  IcdList List = listToShorten(Made, Reader);
  if (!dropDrivers(Made, List.Registered))
    return AsTheUserSetIt;
  if (List.Registered.empty() && List.Extra.empty())
    return keep(NoDriver);
  std::vector<std::string> Files(List.Registered.size());
  std::ranges::transform(List.Registered, Files.begin(), &Driver::IcdFile);
  Expected<std::string> Folder = vendorFolder(Files);
  if (Folder)
    return keep(*Folder);
  // Where the layer or the runtime hides devices, only time is lost.
  bool HidesDevices =
      !Made.Variables.UsesLayer && !Made.Variables.HidesNoOpenCLDevice;
  if (HidesDevices ||
      std::ranges::any_of(Made.Machine.Drivers, &Driver::isBroken))
    say("all OpenCL drivers are loaded: " + Folder.error().Message);
  return AsTheUserSetIt;
}

/// Until the plan is final, the layer stands by for the next one.
Answer layers(const ProcessPlan &Made, const std::string &Reader) {
  // Loaders ask this after they have loaded their drivers.
  if (isSameFile(Reader, Made.Machine.OpenCLLoader.Path))
    removeVendorFolder();
  if (!Made.Variables.UsesLayer && syclHasAsked())
    return AsTheUserSetIt;
  std::string Users = variable("OPENCL_LAYERS").value_or("");
  return keep(ownPath() + (Users.empty() ? "" : ":" + Users));
}

Answer levelZeroDrivers(const ProcessPlan &Made, const std::string &) {
  return keepIfSet(levelZeroDriverList(Made.Machine));
}

/// The index of the scanned driver that a library is, or is part of.
std::optional<unsigned> driverOf(const Inventory &Machine, Backend Api,
                                 const std::string &Reader) {
  for (unsigned Index = 0; Index < Machine.Drivers.size(); ++Index) {
    const Driver &Each = Machine.Drivers[Index];
    if (Each.Api == Api &&
        (Each.isFile(Reader) ||
         std::ranges::any_of(Each.MaskReaders, [&](const auto &Known) {
           return isSameFile(Known.first, Reader);
         })))
      return Index;
  }
  return std::nullopt;
}

/// Whether the user has a wish that a driver will not follow, and does not
/// know.
bool needsUnfilteredWarning(const ProcessPlan &Made, Backend Api,
                            const Driver *Scanned) {
  const Plan &Decision = Made.Decision;
  if (!Decision.reaches(Api) || (Scanned && !Scanned->isUncertain()))
    return false;
  // The plan has spoken of the requirements and the drivers that it knows.
  if (Decision.HasRequirements)
    return !Scanned;
  return Made.Wishes.LocalRank || !Decision.Preferences.empty() ||
         (Decision.HasSelector && !Made.Machine.Software.ReadsSelector);
}

std::atomic<bool> HipHasItsMask;

template <Backend Api>
Answer mask(const ProcessPlan &Made, const std::string &Reader) {
  if (Api == Backend::Hip)
    HipHasItsMask = true;
  const Steering &Variables = Made.Variables;
  std::optional<unsigned> Index = driverOf(Made.Machine, Api, Reader);
  std::optional<std::string> Mask;
  if (Variables.Masks.contains(Api))
    Mask = Variables.Masks.at(Api);
  else if (Index && Variables.DriverMasks.contains(*Index))
    Mask = Variables.DriverMasks.at(*Index);
  static std::atomic<bool> Told;
  if (Mask)
    Made.MaskWasRead = true;
  else if (!isNpuDriver(Reader) &&
           needsUnfilteredWarning(
               Made, Api, Index ? &Made.Machine.Drivers[*Index] : nullptr) &&
           !Told.exchange(true))
    say(fmt::format("the scan did not see the devices of the {} driver {}, so "
                    "they cannot be checked and are not filtered",
                    nameOf(Api), Reader));
  return keepIfSet(Mask);
}

Answer rocrMask(const ProcessPlan &Made, const std::string &) {
  if (HipHasItsMask || !Made.Variables.Masks.contains(Backend::Hip))
    return AsTheUserSetIt;
  if (Made.Variables.RocrMask) {
    Made.MaskWasRead = true;
    return keep(*Made.Variables.RocrMask);
  }
  static std::atomic<bool> Told;
  if (!modulesDefining("hipInit").empty() && !Told.exchange(true))
    say("HIP has read its own mask already, so its devices are not filtered; "
        "use 'syclect env'");
  return AsTheUserSetIt;
}

/// A reader is known by what it defines: wheels rename the libraries that they
/// bundle, and a vendor's OpenCL driver reads the same mask as its other one.
struct Question {
  /// Empty for the mask of a back end that has none.
  std::string_view Variable;
  std::array<std::string_view, 2> ReaderDefines;
  Answer (*Reply)(const ProcessPlan &, const std::string &Reader);
  const ProcessPlan &(*Plan)() = processPlan;
};

constexpr std::array Questions{
    Question{"ONEAPI_DEVICE_SELECTOR",
             {DpcppRuntimeSymbol, "urLoaderInit"},
             selector,
             processPlanForSycl},
    Question{"SYCL_DEVICE_FILTER",
             {DpcppRuntimeSymbol},
             legacyFilter,
             processPlanForSycl},
    Question{"OCL_ICD_FILENAMES", {OpenCLEntry}, icdFiles},
    Question{"OCL_ICD_VENDORS", {OpenCLEntry}, icdVendors},
    Question{"OPENCL_LAYERS", {OpenCLEntry}, layers},
    Question{LevelZeroDriversVariable, {"zeInit"}, levelZeroDrivers},
    Question{"ROCR_VISIBLE_DEVICES", {"hsa_init"}, rocrMask},
#define BACKEND(...)
#define SCANNED_BACKEND(Api, ...)                                              \
  Question{maskVariableOf(Backend::Api),                                       \
           {infoOf(Backend::Api).MaskReader},                                  \
           mask<Backend::Api>},
#include "model/Backends.def"
};

/// The path of the library that asks, if it is the variable's reader. A getenv
/// of the program's own may stand between it and us.
std::optional<std::string> readerOf(const Question &Asked, const void *Caller) {
  static constexpr std::string_view Getenv[] = {"getenv"};
  std::optional<std::string> Reader =
      moduleAtIfDefining(Caller, Asked.ReaderDefines);
  if (Reader || !moduleAtIfDefining(Caller, Getenv))
    return Reader;
  std::vector<const void *> Frames;
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *Data) {
        auto &Found = *static_cast<std::vector<const void *> *>(Data);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        Found.push_back(reinterpret_cast<const void *>(_Unwind_GetIP(Frame)));
        return Found.size() < 16 ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &Frames);
  for (const void *Address : Frames)
    if (!moduleAtIfDefining(Address, Getenv))
      return moduleAtIfDefining(Address, Asked.ReaderDefines);
  return std::nullopt;
}

bool isActive() {
  static std::atomic<bool> Told;
  if (isPrivileged() && !Told.exchange(true))
    say("devices are not filtered in a setuid or setgid program");
  return !isPrivileged() && ownSettings().policy() != Policy::Off;
}

Answer reply(const Question &Asked, const void *Caller) {
  std::optional<std::string> Reader = readerOf(Asked, Caller);
  // To answer only those who call secure_getenv would apply half a plan.
  if (!Reader || !answersGetenv() || !isActive())
    return AsTheUserSetIt;
  const ProcessPlan &Made = Asked.Plan();
  return Made.Fault ? AsTheUserSetIt : Asked.Reply(Made, *Reader);
}

Answer replyToAdaptiveCpp() {
  return isActive() ? keepIfSet(adaptiveCppMask(ownSettings().request()))
                    : AsTheUserSetIt;
}

/// Not strcmp: a sanitizer reads its options before its interceptors work.
bool isNamed(const char *Name, std::string_view Variable) {
  for (char Letter : Variable)
    if (*Name++ != Letter)
      return false;
  return !*Name && !Variable.empty();
}

} // namespace

bool readsSteeringVariables(const Elf &Module) {
  return std::ranges::any_of(Questions, [&](const Question &Each) {
    return std::ranges::any_of(Each.ReaderDefines, [&](std::string_view Name) {
      return !Name.empty() && Module.defines(Name);
    });
  });
}

void noteChange(std::string_view Name, std::string_view Value) noexcept {
  if (!isPlanFixed())
    return;
  const ProcessPlan *Made = existingPlan();
  auto Then = Made->Settings.find(Name);
  static std::atomic<bool> Told;
  if (Then != Made->Settings.end() && Then->second != Value &&
      !Told.exchange(true))
    runCatching([&] {
      say(fmt::format(
          "{} was set after the first device query, so it holds only for "
          "processes{} that start from now on; set it before the query",
          Name,
          syclHasAsked() || Made->MaskWasRead ? "" : " and SYCL runtimes"));
    });
}

Answer answerFor(const char *Name, const void *Caller) noexcept {
  const Question *Asked = nullptr;
  for (const Question &Each : Questions)
    if (isNamed(Name, Each.Variable))
      Asked = &Each;
  if (!Asked && !isNamed(Name, AdaptiveCppMaskVariable))
    return AsTheUserSetIt;

  int Errno = errno;
  Answer Result = AsTheUserSetIt;
  runCatching(
      [&] { Result = Asked ? reply(*Asked, Caller) : replyToAdaptiveCpp(); });
  errno = Errno;
  return Result;
}

} // namespace syclect
