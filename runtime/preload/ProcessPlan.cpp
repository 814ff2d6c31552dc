// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one plan of this process. No lock guards its making: a thread may ask
/// while it holds the dynamic linker's lock, which the planning thread needs,
/// and a fork may fall in between. Threads that race each make a plan, and the
/// first to finish publishes its own.

#include "preload/ProcessPlan.h"

#include "doctor/Doctor.h"
#include "elf/Linker.h"
#include "plan/Choice.h"
#include "plan/Wording.h"
#include "preload/Interpose.h"
#include "preload/Messages.h"
#include "preload/OwnSettings.h"
#include "preload/Published.h"
#include "preload/Readers.h"
#include "preload/RefusalWatch.h"
#include "preload/StackSwitch.h"
#include "program/Program.h"
#include "record/Record.h"
#include "resolve/Claims.h"
#include "scan/drivers/Library.h"
#include "support/Environment.h"

#include <algorithm>
#include <atomic>
#include <fmt/core.h>
#include <memory>

namespace syclect {
namespace {

/// Never freed: drivers hold its strings, and ask again from exit handlers.
Published<const ProcessPlan> Current;
Published<const std::string> OwnPreference;
std::atomic<bool> SyclHasAsked;

std::set<std::string> modulesWithNotes() {
  std::set<std::string> Paths;
  forEachLoadedModule([&](const Elf &File, const std::string &Path) {
    if (!File.notes(note::Owner).empty())
      Paths.insert(Path);
  });
  return Paths;
}

/// A loader may ask although the SYCL runtime above it never will.
void noteIfOutOfReach(Stack &Software) {
  if (SyclHasAsked || Software.Runtime != SyclRuntime::Dpcpp ||
      !answersGetenv() || !bypassesOurGetenv(Software.RuntimeLibrary))
    return;
  Software.ReadsRealSelector = true;
  Software.HasSteerableChoice = false;
  Software.SteeringObstacle = "the SYCL runtime was opened with RTLD_DEEPBIND";
}

void make(ProcessPlan &Made, std::optional<Backend> Asker) {
  auto Remember = [&](std::string_view Name) {
    Made.Variables[Name] = variable(Name).value_or("");
  };
  for (const WishKind &Each : wishKinds())
    Remember(Each.Variable);
  Wishes Wanted = ownSettings().wishes();
  Stack Software = stackOfThisProcess();
  noteIfOutOfReach(Software);
  Made.ModulesWithNotes = modulesWithNotes();
  Workload Work =
      workloadOfThisProcess(Software, Wanted.Mode == Policy::Strict ||
                                          Wanted.Log == LogLevel::Explain);
  Work.AsksThrough = Asker;
  Made.OwnPreference = OwnPreference.load();
  if (Made.OwnPreference)
    Work.Declarations.push_back(
        {*Made.OwnPreference, {}, /*IsPreference=*/true});
  const Stack *Earlier =
      Made.Previous ? &Made.Previous->Machine.Software : nullptr;
  Expected<Resolution> Resolved =
      resolve(Software, std::move(Work), Wanted,
              {.ScansOnlySelected = true,
               .MayAddDriver = !Earlier ||
                               Earlier->OpenCLLoader != Software.OpenCLLoader ||
                               !Earlier->OfferedDriver.empty(),
               .Claims = ClaimUse::Make,
               .Say = say});
  if (!Resolved) {
    Made.Fault = Resolved.error();
    Made.Wanted = Wanted;
    return;
  }
  static_cast<Resolution &>(Made) = std::move(*Resolved);
  // OpenCL calls of the program's own may use drivers that DPC++ does not,
  // also through a loader that is opened later.
  Made.HasOtherUsers = !SyclHasAsked || Earlier ||
                       !modulesDefining(OpenCLEntry).empty() ||
                       thisProcessMayOpenLibraries();
  Made.Steered = steerInProcess(Made, Made.HasOtherUsers);
  for (const Assignment &Each : Made.Steered.Assignments)
    Remember(Each.Variable);
  // Under a selector that excludes Level Zero, nothing else would load these.
  if (SyclHasAsked &&
      (Made.Wanted.find("selector") || Made.Steered.find(SelectorVariable)))
    loadAll(Made.Machine.OpenCLLoader.MissingDependencies);
}

/// Whether the process holds CUDA's or HIP's runtime, and so has a GPU that its
/// SYCL runtime cannot reach.
bool hasGpuBesideSycl(const ProcessPlan &Made) {
  const Inventory &Machine = Made.Machine;
  auto Holds = [&](Backend Api, std::string_view Symbol) {
    return Made.isAskedBySycl() &&
           !Machine.Software.Adapters.contains(nameOf(Api)) &&
           std::ranges::count(Machine.Devices, Api, &Device::Api) &&
           !modulesDefining(Symbol).empty();
  };
  return Holds(Backend::Cuda, "cuInit") ||
         Holds(Backend::Cuda, "cudaGetDeviceCount") ||
         Holds(Backend::Hip, "hipInit");
}

std::optional<std::string> lineOnMissingGpu(const ProcessPlan &Made,
                                            bool RanGpuSelector) {
  std::optional<std::string> Line = describeMissingGpu(Made, RanGpuSelector);
  return Line && !hasGpuBesideSycl(Made) ? Line : std::nullopt;
}

Expected<Resolution> replan(const ProcessPlan &Made) {
  Stack Software = Made.Machine.Software;
  Software.OfferedDriver.clear();
  return resolve(Software, Made.Work, Made.Wanted, {});
}

std::vector<std::string> messagesToTell(const ProcessPlan &Made) {
  if (Made.Fault && Made.Wanted.Mode != Policy::Off)
    return {"devices are not filtered: " + Made.Fault->Message};
  std::vector<std::string> Messages = messagesOf(Made, Made.Steered);
  if (Made.Fault || Made.Steered.StandsAside)
    return Messages;
  if (!Made.Decision.Refused && isStranded(Made.Work, Made.Decision)) {
    if (hasGpuBesideSycl(Made))
      Messages = problemsOf(Made.Wanted, Made.Decision);
    else
      for (const Finding &Each : diagnose(Made, [&] { return replan(Made); }))
        if (Each.IsFault && !Each.AlreadyTold)
          Messages.push_back(Each.Cause + "; " + Each.Fix);
  } else if (std::optional<std::string> Line =
                 lineOnMissingGpu(Made, /*RanGpuSelector=*/false)) {
    Messages.push_back(*Line);
  }
  if (Made.Wanted.Log == LogLevel::Explain)
    for (const Verdict &Each : Made.Decision.Verdicts)
      Messages.push_back(
          fmt::format("{} is {}{}{}", Each.Target->title(), outcomeOf(Each),
                      Each.Reasons.empty() ? "" : ": ", describe(Each)));
  return Messages;
}

/// Where the choice is steered, a move is told when a queue is made. Those off
/// a device that is only avoided become known as the selectors run.
void scheduleMoves(ProcessPlan &Made) {
  if (!Made.Machine.Software.HasSteerableChoice) {
    std::ranges::move(describeMoves(Made, Made.Steered),
                      std::back_inserter(Made.Messages));
  } else if (!Made.Steered.StandsAside) {
    Made.MovesOffHidden = movesIn(Made.Work, Made.Decision);
    std::erase_if(Made.MovesOffHidden,
                  [](const Move &Each) { return Each.From->isKept(); });
  }
}

void tellOnce(const ProcessPlan &Made) {
  if (Made.WasTold.exchange(true))
    return;
  const ProcessPlan *Earlier = Made.Previous;
  for (const std::string &Message : Made.Messages)
    if (!Earlier || !Earlier->WasTold ||
        std::ranges::count(Earlier->Messages, Message) == 0)
      say(Message);
}

/// Makes a plan to take the place of Previous, unless another thread does.
const ProcessPlan &replace(const ProcessPlan *Previous,
                           std::optional<Backend> Asker = std::nullopt) {
  auto Made = std::make_unique<ProcessPlan>();
  Made->Previous = Previous;
  runWithAmpleStack([&] {
    make(*Made, Asker);
    Made->Messages = messagesToTell(*Made);
    scheduleMoves(*Made);
  });
  if (!Current.replace(Previous, Made.get()))
    return *Previous;
  const ProcessPlan &Final = *Made.release();
  // That a SYCL module has no device is nothing to a program that never asks
  // it.
  if (SyclHasAsked || !Final.isAskedBySycl() || Final.Decision.Refused ||
      !isStranded(Final.Work, Final.Decision))
    tellOnce(Final);
  return Final;
}

bool isOutdated(const ProcessPlan &Made) {
  return !Made.isAskedBySycl() || Made.OwnPreference != OwnPreference.load() ||
         std::ranges::any_of(wishKinds(), [&](const WishKind &Each) {
           return Each.Key != "log" && Made.hasChanged(Each.Variable);
         });
}

} // namespace

bool ProcessPlan::isAskedBySycl() const {
  return Machine.Software.Runtime != SyclRuntime::None;
}

bool ProcessPlan::hasChanged(std::string_view Variable) const {
  auto Then = Variables.find(Variable);
  return Then != Variables.end() &&
         Then->second != variable(Variable).value_or("");
}

const ProcessPlan &processPlan() {
  const ProcessPlan *Made = Current.load();
  return Made ? *Made : replace(nullptr);
}

const ProcessPlan &processPlanFor(Backend Api) {
  const ProcessPlan *Made = Current.load();
  if (!Made)
    return replace(nullptr, Api);
  if (Made->Work.AsksThrough != Api)
    extendClaim(*Made, Api);
  return *Made;
}

void withPlanFor(Backend Api,
                 const std::function<void(const ProcessPlan &)> &Use) {
  if (const ProcessPlan *Made = Current.load(); Made && isPlanFixed())
    return Use(*Made);
  ProcessPlan Trial;
  runWithAmpleStack([&] { make(Trial, Api); });
  Use(Trial);
}

const ProcessPlan &processPlanForSycl() {
  const ProcessPlan *Made = Current.load();
  if (SyclHasAsked.exchange(true) || !Made || !isOutdated(*Made))
    Made = &processPlan();
  // A driver that has read a mask keeps the numbering that came with it.
  else if (Made->MaskWasRead)
    say("a driver was started before the SYCL runtime, so the devices were "
        "chosen then; later changes to the variables have no effect");
  else
    Made = &replace(Made);
  tellOnce(*Made);
  watchForRefusals(*Made);
  return *Made;
}

void tellWhyNoGpu(const ProcessPlan &Made) {
  // A program without any device that it would take has been told already.
  if (Made.Fault || Made.Steered.StandsAside ||
      std::ranges::count(Made.Decision.kept(), DeviceType::Gpu,
                         &Device::Type) ||
      isStranded(Made.Work, Made.Decision))
    return;
  runWithAmpleStack([&] {
    std::optional<std::string> Line =
        lineOnMissingGpu(Made, /*RanGpuSelector=*/true);
    if (Line && !std::ranges::count(Made.Messages, *Line))
      say(*Line);
  });
}

bool hasAnyWish() {
  // Without reading the records: any of them may hold a declaration.
  if (!modulesWithNotes().empty() || OwnPreference.load())
    return true;
  Wishes Wanted = ownSettings().wishes();
  return Wanted.hasAny() || Wanted.Log == LogLevel::Explain ||
         !Wanted.Problems.empty();
}

const ProcessPlan *existingPlan() { return Current.load(); }

bool isPlanFixed() {
  const ProcessPlan *Made = Current.load();
  return Made && (SyclHasAsked || Made->MaskWasRead || !Made->isAskedBySycl());
}

bool setOwnPreference(const std::string &Text) {
  if (isPlanFixed())
    return false;
  // An earlier one is not freed, since a thread may be planning with it.
  OwnPreference.exchange(new std::string(Text));
  return true;
}

bool syclHasAsked() { return SyclHasAsked; }

} // namespace syclect
