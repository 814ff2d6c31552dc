// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What SYCL runtimes, loaders and drivers are told.

#include "preload/Questions.h"

#include "doctor/Doctor.h"
#include "elf/Linker.h"
#include "preload/AdaptiveCppPlugins.h"
#include "preload/FastStart.h"
#include "preload/Interpose.h"
#include "preload/Messages.h"
#include "preload/OwnSettings.h"
#include "preload/ProcessPlan.h"
#include "preload/Published.h"
#include "preload/StackSwitch.h"
#include "preload/Torch.h"
#include "preload/VendorFolder.h"
#include "preload/Witness.h"
#include "scan/LevelZeroLoader.h"
#include "stacks/acpp/Visibility.h"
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
    Kept *Previous;
  };
  static Published<Kept> Head;
  for (Kept *Each = Head.load(); Each; Each = Each->Previous)
    if (Each->Text == Text)
      return Each->Text.data();
  auto *Added = new Kept{std::move(Text), Head.load()};
  Head.push(Added);
  return Added->Text.data();
}

/// What the plan has for the library at the path Reader.
Answer assigned(const ProcessPlan &Made, std::string_view Variable,
                const std::string &Reader) {
  const Assignment *Found = Made.Steered.find(Variable, Reader);
  if (!Found)
    return AsTheUserSetIt;
  if (!Found->IcdFiles)
    return Found->Value ? keep(*Found->Value) : Unset;
  Expected<std::string> Folder = vendorFolder(*Found->IcdFiles);
  if (Folder)
    return keep(*Folder);
  // Where the layer or the runtime hides devices, only time is lost.
  if ((!Made.Steered.UsesLayer && !Made.Steered.HidesNoOpenCLDevice) ||
      !Made.Steered.LeftOut.empty())
    say("all OpenCL drivers are loaded: " + Folder.error().Message);
  return AsTheUserSetIt;
}

/// The plan's list is the user's, shortened. It must not replace a later one.
Answer driverList(const ProcessPlan &Made, std::string_view Variable,
                  const std::string &Reader) {
  return Made.hasChanged(Variable) ? AsTheUserSetIt
                                   : assigned(Made, Variable, Reader);
}

/// The loader of DPC++ 2025.3 frees a selector of over 15 bytes in a way that
/// AddressSanitizer ends the program for. The loader reads it only to know
/// which adapters to open, so it can do without the one that we write.
Answer selector(const ProcessPlan &Made, const std::string &Reader) {
  Answer Ours = assigned(Made, SelectorVariable, Reader);
  if (!Ours || isSameFile(Reader, Made.Machine.Software.RuntimeLibrary) ||
      modulesDefining("__asan_init").empty())
    return Ours;
  return Made.Decision.SelectorIsPortable ? AsTheUserSetIt : Unset;
}

/// What an OpenCL loader is told that is to load no driver.
Answer withoutDrivers(std::string_view Variable) {
  return Variable == "OCL_ICD_VENDORS" ? keep(NoDriver) : Unset;
}

/// Until the plan is final, the layer stands by for the next one.
Answer layers(const ProcessPlan &Made, const std::string &Reader) {
  // Loaders ask this after they have loaded their drivers.
  if (isSameFile(Reader, Made.Machine.OpenCLLoader.Path))
    removeVendorFolder();
  if (!Made.Steered.UsesLayer && syclHasAsked())
    return AsTheUserSetIt;
  return keep(layersWith(ownPath()));
}

/// Whether the user has a wish that the driver at the path Reader will not
/// follow, and has not been told so.
bool needsUnfilteredWarning(const ProcessPlan &Made, Backend Api,
                            const std::string &Reader) {
  auto Scanned =
      std::ranges::find_if(Made.Machine.Drivers, [&](const Driver &Each) {
        return Each.Api == Api &&
               (Each.isFile(Reader) ||
                std::ranges::any_of(Each.MaskReaders, [&](const auto &Known) {
                  return isSameFile(Known.first, Reader);
                }));
      });
  bool WasScanned = Scanned != Made.Machine.Drivers.end();
  const Plan &Decision = Made.Decision;
  if (!Decision.reaches(Api) || isNpuDriver(Reader) ||
      (WasScanned && !Scanned->isUncertain()))
    return false;
  // The plan has spoken of the requirements and the drivers that it knows.
  if (Decision.HasRequirements)
    return !WasScanned;
  std::vector<std::string_view> Followed{"policy"};
  if (Decision.Preferences.empty() || prefersCpu(Decision))
    Followed.emplace_back("prefer");
  if (runtimeOf(Made.Machine.Software).AppliesSelector)
    Followed.emplace_back("selector");
  return Made.hasWish(Followed);
}

Answer mask(const ProcessPlan &Made, Backend Api, std::string_view Variable,
            const std::string &Reader) {
  Answer Mask = assigned(Made, Variable, Reader);
  static std::atomic<bool> Told[ScannedBackends.size()];
  if (Mask)
    Made.MaskWasRead = true;
  else if (needsUnfilteredWarning(Made, Api, Reader) &&
           !Told[size_t(Api)].exchange(true))
    say(fmt::format("the scan did not see the devices of the {} driver {}, so "
                    "they cannot be checked and are not filtered",
                    nameOf(Api), Reader));
  return Mask;
}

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
        return Found.size() < 24 ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &Frames);
  // The innermost are our own.
  Frames.erase(Frames.begin(), std::ranges::find(Frames, Caller));
  for (const void *Address : Frames)
    if (!moduleAtIfDefining(Address, Getenv))
      return moduleAtIfDefining(Address, Asked.ReaderDefines);
  return std::nullopt;
}

/// Made is null if nothing has been scanned for.
void tellMistakesInMasks(Backend Api, const ProcessPlan *Made) {
  static std::atomic<bool> Told[ScannedBackends.size()];
  // One that counts within a job has been judged by that rule.
  if ((Made && Made->Masks.contains(askedMaskOf(Api))) ||
      Told[size_t(Api)].exchange(true))
    return;
  runWithAmpleStack([&] {
    for (const Finding &Each :
         mistakesInMasks(Api, Made ? &Made->Machine : nullptr))
      say(printable(Each.Cause + "; " + Each.Fix));
  });
}

Answer reply(const Question &Asked, const void *Caller) {
  std::optional<std::string> Reader = readerOf(Asked, Caller);
  if (!Reader || !isActive())
    return AsTheUserSetIt;
  // With no wish there is no mask, so the scan is not worth its time.
  if (Asked.About == Question::Mask && !existingPlan() && !hasAnyWish() &&
      !trialWitness()) {
    tellMistakesInMasks(*Asked.Api, nullptr);
    return AsTheUserSetIt;
  }
  const ProcessPlan &Made =
      Asked.Api ? processPlanFor(*Asked.Api) : processPlanForSycl();
  if (Made.Fault)
    return AsTheUserSetIt;
  witnessPlan(Made, Asked.Api);
  if (Asked.Api == Backend::OpenCL && skipsOpenCL())
    return withoutDrivers(Asked.Variable);
  switch (Asked.About) {
  case Question::DriverList:
    return driverList(Made, Asked.Variable, *Reader);
  case Question::Layers:
    return layers(Made, *Reader);
  case Question::Mask:
    tellMistakesInMasks(*Asked.Api, &Made);
    return mask(Made, *Asked.Api, Asked.Variable, *Reader);
  default:
    return selector(Made, *Reader);
  }
}

/// This is asked before main, when the program may yet set its wishes. So the
/// plan waits until a plugin is opened, wherever it can.
Answer replyToAdaptiveCpp() {
  if (!isActive())
    return AsTheUserSetIt;
  if (watchAdaptiveCpp() && !(adaptiveCppMaskCounts() && hasAnyWish()))
    return AsTheUserSetIt;
  const Steering &Steered = processPlanForSycl().Steered;
  std::optional<std::string> Mask = narrowAdaptiveCppMask(
      [&](Backend Api) { return !Steered.Closed.contains(Api); },
      /*LayerHides=*/Steered.UsesLayer && !Steered.HidesNoOpenCLDevice);
  return Mask ? keep(*Mask) : AsTheUserSetIt;
}

} // namespace

bool isActive() {
  static std::atomic<bool> Told;
  if (isPrivileged() && !Told.exchange(true))
    say("devices are not filtered in a setuid or setgid program");
  if (!answersGetenv())
    warnGetenvIsNotOurs();
  // To answer only those who call secure_getenv would apply half a plan.
  return answersGetenv() && !isPrivileged() &&
         ownSettings().only("policy").Mode != Policy::Off;
}

bool readsSteeringVariables(const Elf &Module) {
  return std::ranges::any_of(Questions, [&](const Question &Each) {
    return Each.About != Question::TorchStart &&
           std::ranges::any_of(Each.ReaderDefines, [&](std::string_view Name) {
             return !Name.empty() && Module.defines(Name);
           });
  });
}

void noteChange(std::string_view Name) noexcept {
  if (!isPlanFixed())
    return;
  auto Kind = std::ranges::find(wishKinds(), Name, &WishKind::Variable);
  if (Kind == wishKinds().end() || Kind->Key == "log")
    return;
  const ProcessPlan *Made = existingPlan();
  static std::atomic<bool> Told;
  runCatching([&] {
    if (Made->hasChanged(Name) && !Told.exchange(true))
      say(fmt::format(
          "{} was set after the first device query, so it holds only for "
          "processes{} that start from now on; set it before the query",
          Name,
          syclHasAsked() || Made->MaskWasRead ? "" : " and SYCL runtimes"));
  });
}

Answer answerFor(const Question &Asked, const void *Caller) noexcept {
  int Errno = errno;
  Answer Result = AsTheUserSetIt;
  runCatching([&] {
    if (Asked.About == Question::TorchStart)
      answerTorch();
    else if (Asked.About == Question::AdaptiveCppMask)
      Result = replyToAdaptiveCpp();
    else
      Result = reply(Asked, Caller);
  });
  errno = Errno;
  return Result;
}

} // namespace syclect
