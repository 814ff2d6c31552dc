// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one plan of this process. No lock guards its making: a thread may ask
/// while it holds the dynamic linker's lock, which the planning thread needs,
/// and a fork may fall in between. Threads that race each make a plan, and the
/// first to finish publishes its own.

#include "preload/ProcessPlan.h"

#include "doctor/Doctor.h"
#include "elf/Linker.h"
#include "plan/KernelPolicy.h"
#include "plan/Selection.h"
#include "preload/Messages.h"
#include "preload/OwnSettings.h"
#include "preload/Published.h"
#include "preload/StackSwitch.h"
#include "program/Program.h"
#include "resolve/Measurements.h"
#include "resolve/SpareDriver.h"
#include "scan/Scan.h"
#include "scan/drivers/Library.h"
#include "support/Environment.h"
#include "support/Text.h"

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

ScanOptions backendsWithin(const Request &Wishes) {
  ScanOptions Options;
  if (Expected<Selector> Chosen = selectorOf(Wishes))
    std::erase_if(Options.Backends,
                  [&](Backend Api) { return !Chosen->mayReach(Api); });
  return Options;
}

void scanAndPlan(ProcessPlan &Made, const Stack &Software,
                 const ScanOptions &Options) {
  Expected<Inventory> Machine = scanMachine(Software, Options);
  if (!Machine) {
    Made.Fault = Machine.error();
    return;
  }
  Made.Machine = std::move(*Machine);
  Made.Decision = measureAndPlan(Made.Machine, Made.Wishes, Made.Work, say);
  // A loader that started under an earlier plan takes no further driver.
  const Stack *Earlier =
      Made.Previous ? &Made.Previous->Machine.Software : nullptr;
  if (Made.Decision.kept().empty() &&
      (!Earlier || Earlier->OpenCLLoader != Software.OpenCLLoader ||
       !Earlier->OfferedDriver.empty()) &&
      offerSpareDriver(Made.Machine, Made.Wishes, Made.Work, Options))
    Made.Decision = makePlan(Made.Machine, Made.Wishes, Made.Work);
}

void make(ProcessPlan &Made) {
  Made.Wishes = ownSettings().request();
  for (const Wish &Each : allWishes())
    if (Each.Key != "log")
      Made.Settings[Each.Variable] = variable(Each.Variable).value_or("");
  Stack Software = stackOfThisProcess();
  Made.Work = workloadOfThisProcess(
      Software, Made.Wishes.Mode == Policy::Strict ||
                    ownSettings().logLevel() == LogLevel::Explain);
  Made.OwnPreference = OwnPreference.load();
  if (Made.OwnPreference)
    Made.Work.Declarations.push_back(
        {*Made.OwnPreference, {}, /*IsPreference=*/true});
  // OpenCL calls of the program's own may use drivers that DPC++ does not.
  bool OnlySyclUsesOpenCL =
      SyclHasAsked && !Made.Previous && modulesDefining(OpenCLEntry).empty();
  ScanOptions Options = backendsWithin(Made.Wishes);
  scanAndPlan(Made, Software, Options);
  // The message then names all the devices that there are.
  if (!Made.Fault && isStranded(Made.Work, Made.Decision) &&
      Options.Backends.size() < ScannedBackends.size())
    scanAndPlan(Made, Software, {});
  if (Made.Fault)
    return;
  Made.Variables = steerInProcess(Made.Machine, Made.Decision);
  if (Made.Variables.HidesNoOpenCLDevice && !OnlySyclUsesOpenCL)
    Made.Variables.UnneededDrivers.clear();
  // Under a selector that excludes Level Zero, nothing else would load these.
  if (SyclHasAsked && (Made.Decision.HasSelector || Made.Variables.Selector))
    loadAll(Made.Machine.OpenCLLoader.MissingDependencies);
}

std::vector<std::string> messagesOf(const ProcessPlan &Made) {
  if (Made.Wishes.Mode == Policy::Off)
    return {};
  if (Made.Fault)
    return {"devices are not filtered: " + Made.Fault->Message};
  if (Made.Variables.StandsAside)
    return Made.Variables.Warnings;
  std::vector<std::string> Messages = Made.Decision.Messages;
  Messages.insert(Messages.end(), Made.Variables.Warnings.begin(),
                  Made.Variables.Warnings.end());
  if (!Made.Decision.Refused && isStranded(Made.Work, Made.Decision))
    for (const Finding &Each : diagnose(Made.Machine, Made.Decision, Made.Work))
      if (Each.IsFault && !Each.AlreadyTold)
        Messages.push_back(Each.Cause + "; " + Each.Fix);
  if (ownSettings().logLevel() == LogLevel::Explain)
    for (const Verdict &Each : Made.Decision.Verdicts)
      Messages.push_back(fmt::format("{} is {}{}{}", Each.Target->title(),
                                     Each.isKept() ? "kept" : "hidden",
                                     Each.Reason.empty() ? "" : ": ",
                                     Each.Reason));
  return Messages;
}

/// Makes a plan to take the place of Previous, unless another thread does.
const ProcessPlan &replace(const ProcessPlan *Previous) {
  auto Made = std::make_unique<ProcessPlan>();
  Made->Previous = Previous;
  std::function<void()> Prepare = [&] {
    make(*Made);
    Made->Told = messagesOf(*Made);
  };
  hasAmpleStack() ? Prepare() : runOnNewStack(Prepare);
  if (!Current.replace(Previous, Made.get()))
    return *Previous;
  const ProcessPlan &Final = *Made.release();
  for (const std::string &Message : Final.Told)
    if (!Previous || std::ranges::count(Previous->Told, Message) == 0)
      say(Message);
  return Final;
}

bool isOutdated(const ProcessPlan &Made) {
  return !Made.Machine.Software.ReadsSelector ||
         Made.OwnPreference != OwnPreference.load() ||
         variable("SYCL_DEVICE_FILTER") != Made.Wishes.LegacyFilter ||
         std::ranges::any_of(Made.Settings, [](const auto &Each) {
           return variable(Each.first).value_or("") != Each.second;
         });
}

} // namespace

const ProcessPlan &processPlan() {
  const ProcessPlan *Made = Current.load();
  return Made ? *Made : replace(nullptr);
}

const ProcessPlan &processPlanForSycl() {
  const ProcessPlan *Made = Current.load();
  if (SyclHasAsked.exchange(true) || !Made || !isOutdated(*Made))
    return processPlan();
  // A driver that has read a mask keeps the numbering that came with it.
  if (Made->MaskWasRead) {
    say("a driver was started before the SYCL runtime, so the devices were "
        "chosen then; later changes to the variables have no effect");
    return *Made;
  }
  return replace(Made);
}

const ProcessPlan *existingPlan() { return Current.load(); }

bool isPlanFixed() {
  const ProcessPlan *Made = Current.load();
  return Made && (SyclHasAsked || Made->MaskWasRead ||
                  !Made->Machine.Software.ReadsSelector);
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
