// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one pipeline from a program, the user's wishes and a machine to a plan.

#include "resolve/Resolution.h"

#include "plan/Choice.h"
#include "plan/ClaimWording.h"
#include "plan/Claims.h"
#include "plan/Wording.h"
#include "resolve/Claims.h"
#include "resolve/Holders.h"
#include "resolve/JobMasks.h"
#include "resolve/Measurements.h"
#include "scan/IcdLoader.h"

#include <algorithm>

namespace syclect {
namespace {

/// DPC++ takes its configuration file's selector if it is given no other.
void addConfiguredSelector(Resolution &Result) {
  const Inventory &Machine = Result.Machine;
  if (Machine.ConfiguredSelector && !Result.Wanted.find("selector"))
    (void)Result.Wanted.set("selector", {*Machine.ConfiguredSelector,
                                         Machine.ConfigFile, Wish::SyclConf});
}

/// A driver that missed the deadline may only be slow, and is then better than
/// none. Returns whether there was one.
bool takeHungDriversForSlow(Inventory &Machine) {
  bool Found = false;
  for (Driver &Each : Machine.Drivers)
    if (Each.Fault && Each.Fault->What == DriverFault::Hung) {
      Each.Fault->What = DriverFault::LoadFailed;
      Each.Fault->Cause = DriverFault::Deadline;
      Found = true;
    }
  return Found;
}

bool goesByClaims(const Wishes &Wanted) {
  return Wanted.Claim.Count > 0 || Wanted.LocalRank;
}

Expected<> scanAndPlan(Resolution &Result, const Stack &Software,
                       const ScanOptions &Scan, const ResolveOptions &Options) {
  Expected<Inventory> Machine = scanMachine(Software, Scan);
  if (!Machine)
    return Machine.error();
  Result.Machine = std::move(*Machine);
  Result.Machine.Software.HasSteerableChoice &= !Options.IsForEnvironment;
  addConfiguredSelector(Result);
  // Whoever makes claims reads them then. But a job's own device must not seem
  // to be missing before, for lack of free memory.
  if (Options.Claims == ClaimUse::Read
          ? goesByClaims(Result.Wanted) || Options.ShowsUse
          : Result.Wanted.Claim.Count > 0)
    readClaims(Result);
  measureAndPlan(Result, Options);
  if (isStranded(Result.Work, Result.Decision) &&
      takeHungDriversForSlow(Result.Machine))
    measureAndPlan(Result, Options);
  return {};
}

/// Whether the program is sure to have no device, although it may use OpenCL.
bool needsSpareDriver(const Resolution &Without) {
  const Plan &Decision = Without.Decision;
  auto MayHaveDevice = [&](Backend Api) {
    return Decision.reaches(Api) &&
           (isScanned(Api)
                ? Without.Machine.isUncertain(Api)
                : Without.Machine.Software.Adapters.contains(nameOf(Api)));
  };
  return Without.Wanted.Mode != Policy::Off && Decision.kept().empty() &&
         Decision.reaches(Backend::OpenCL) &&
         std::ranges::none_of(AllBackends, MayHaveDevice);
}

/// pip installs a CPU driver beside DPC++, and registers it nowhere. It is the
/// one thing that Syclect ever adds to what a program would see.
void trySpareDriver(Resolution &Result, ScanOptions Scan,
                    const ResolveOptions &Options) {
  Stack Software = Result.Machine.Software;
  Software.OfferedDriver = unregisteredDriver(Result.Machine);
  // A rescan has just outdated this entry with all the others.
  Scan.Rescan = Scan.AskRuntime;
  Resolution With{Result.Work, Result.Wanted};
  if (Software.OfferedDriver.empty() ||
      !scanAndPlan(With, Software, Scan, Options))
    return;
  // The driver shifts the indices, and so may let a selector name any device.
  std::vector<const Device *> Kept = With.Decision.kept();
  if (Kept.empty() || !std::ranges::all_of(Kept, [&](const Device *Each) {
        return With.Machine.Drivers[Each->Driver].isFile(
            Software.OfferedDriver);
      }))
    return;
  With.Machine.Offer =
      "there would be no device, so using the unregistered CPU driver beside "
      "the SYCL runtime; to register it, " +
      howToRegister(Software.OfferedDriver);
  Result = std::move(With);
}

Expected<Resolution> resolveUnderMasks(const Stack &Software, Workload Work,
                                       Wishes Wanted,
                                       const ResolveOptions &Options) {
  const ScanOptions Whole{.Rescan = Options.Rescan,
                          .AskRuntime = Options.AskRuntime};
  ScanOptions Scan = Whole;
  // Variables outlast this process, and so cannot hold a rank's claim.
  if (Options.IsForEnvironment && Wanted.LocalRank)
    Wanted.LocalRank->Launcher.reset();
  // A device's id may come from any of its back ends, and claims go by ids.
  if (Options.ScansOnlySelected && Wanted.Selection && Wanted.Claim.Count == 0)
    std::erase_if(Scan.Backends, [&](Backend Api) {
      // A mask that hides all of Level Zero may crash a driver of OpenCL.
      if (Api == Backend::LevelZero && !runtimeOf(Software).AppliesSelector &&
          Wanted.Selection->mayReach(Backend::OpenCL))
        return false;
      return !Wanted.Selection->mayReach(Api) &&
             (!groupOf(Api, Software) ||
              std::ranges::count(Wanted.Selection->Terms, Api, &Term::Api));
    });
  Resolution Result{std::move(Work), std::move(Wanted)};
  Expected<> Done = scanAndPlan(Result, Software, Scan, Options);
  // The message then names all the devices that there are.
  if (Done && Scan.Backends != Whole.Backends &&
      isStranded(Result.Work, Result.Decision))
    Done = scanAndPlan(Result, Software, Scan = Whole, Options);
  if (!Done)
    return Done.error();
  if (Options.MayAddDriver && needsSpareDriver(Result))
    trySpareDriver(Result, Scan, Options);
  if (Options.Claims != ClaimUse::Read && goesByClaims(Result.Wanted))
    makeClaims(Result, Options);
  if (Options.Claims == ClaimUse::Read ||
      Result.Wanted.Log == LogLevel::Explain)
    nameHolders(Result.Machine);
  if (Options.Claims == ClaimUse::Read && isContested(Result.Decision))
    Result.Notes.push_back(describeContest(Result.Decision));
  return Result;
}

} // namespace

Expected<Resolution> resolve(const Stack &Software, Workload Work,
                             Wishes Wanted, const ResolveOptions &Options) {
  JobMasks Masks;
  std::vector<std::string> Notes;
  if (VariableChanges Undone = undoMasksSetInJob();
      !Undone.empty() && Wanted.Claim.Count > 0) {
    ResolveOptions OfJob = Options;
    OfJob.Skipped.insert(Step::Rank);
    if (Options.Claims != ClaimUse::Make)
      OfJob.Claims = ClaimUse::Read;
    Expected<Resolution> Whole = [&] {
      SupposedVariables AsAtItsStart(Undone);
      return resolveUnderMasks(Software, Work, Wanted, OfJob);
    }();
    if (Whole)
      Notes = translateMasks(*Whole, Undone, Masks);
  }
  VariableChanges Changes;
  for (const auto &[Name, Mask] : Masks)
    Changes.emplace(Name, Mask);
  SupposedVariables Translated(Changes);
  Expected<Resolution> Result =
      resolveUnderMasks(Software, std::move(Work), std::move(Wanted), Options);
  if (Result) {
    Result->Masks = std::move(Masks);
    std::ranges::move(Notes, std::back_inserter(Result->Notes));
  }
  return Result;
}

Resolution resolve(Inventory Saved, Workload Work, Wishes Wanted,
                   const ResolveOptions &Options) {
  Resolution Result{std::move(Work), std::move(Wanted), std::move(Saved)};
  addConfiguredSelector(Result);
  Result.Decision =
      makePlan(Result.Machine, Result.Wanted, Result.Work, Options.Skipped);
  if (!Result.Decision.WantsSpeeds.empty())
    Result.Notes.emplace_back("the machine file lacks speeds; run 'syclect "
                              "probe' before 'syclect scan'");
  return Result;
}

bool Resolution::hasWish(const std::vector<std::string_view> &Except) const {
  return Wanted.hasAny(Except) ||
         std::ranges::any_of(Work.Declarations, [&](const Declaration &Each) {
           return !std::ranges::count(Except,
                                      Each.IsPreference ? "prefer" : "require");
         });
}

std::vector<std::string> Resolution::messages() const {
  std::vector<std::string> All = Notes;
  std::ranges::move(messagesOf(Machine, Wanted, Work, Decision),
                    std::back_inserter(All));
  return All;
}

} // namespace syclect
