// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The cache in front of the scan. All else happens in the helper (survey/),
/// so that the host program carries little code and takes no risk.

#include "scan/Scan.h"

#include "scan/DriverJob.h"
#include "scan/Freshness.h"
#include "support/Cache.h"
#include "support/Wire.h"

#include <algorithm>
#include <span>

namespace syclect {

static std::optional<Inventory> loadFresh(const CacheEntry &Entry) {
  std::optional<std::string> Bytes = Entry.load();
  std::optional<Snapshot> Saved =
      Bytes ? fromWire<Snapshot>(*Bytes) : std::nullopt;
  if (!Saved || !Saved->isFresh())
    return std::nullopt;
  return std::move(Saved->Machine);
}

static void moveToDriver(Device &Entry, unsigned Index) {
  Entry.Driver = Index;
  for (Device &Part : Entry.Parts)
    moveToDriver(Part, Index);
}

static Inventory narrow(Inventory Machine, const std::set<Backend> &Backends) {
  auto IsOther = [&](const auto &Entry) {
    return !Backends.contains(Entry.Api);
  };
  std::erase_if(Machine.Devices, IsOther);
  for (Device &Root : Machine.Devices) {
    auto Earlier = std::span(Machine.Drivers).first(Root.Driver);
    moveToDriver(Root, Root.Driver - std::ranges::count_if(Earlier, IsOther));
  }
  std::erase_if(Machine.Drivers, IsOther);
  return Machine;
}

static Job surveyJob(const Stack &Software, const ScanOptions &Options) {
  std::string Backends;
  for (Backend Kind : Options.Backends)
    Backends.append(nameOf(Kind)).append(",");
  Job Task = helperJob(ScanHelper, Software);
  Task.Arguments.insert(Task.Arguments.end(),
                        {"survey", Backends,
                         std::to_string(int(Software.Runtime)),
                         Software.RuntimeLibrary, Software.OpenCLLoader,
                         Software.LevelZeroLoader, Software.CxxLibrary});
  Task.Arguments.insert(Task.Arguments.end(), Software.SearchPath.begin(),
                        Software.SearchPath.end());
  // Level Zero's drivers may be asked a second time, for their order.
  Task.Deadline = 2 * scanDeadline() + std::chrono::seconds(10);
  return Task;
}

Expected<Inventory> scanMachine(const Stack &Software,
                                const ScanOptions &Options) {
  std::string Situation = situationKey(Software);
  if (std::set<Backend> All = ScanOptions().Backends;
      !Options.Rescan && Options.Backends != All)
    if (auto Known = loadFresh(CacheEntry("scan", Situation + toWire(All))))
      return narrow(std::move(*Known), Options.Backends);

  CacheEntry Entry("scan", Situation + toWire(Options.Backends));
  if (!Options.Rescan)
    if (std::optional<Inventory> Known = loadFresh(Entry))
      return std::move(*Known);

  Job Task = surveyJob(Software, Options);
  if (!Options.Rescan) {
    Entry.lock(Task.Deadline);
    if (std::optional<Inventory> Known = loadFresh(Entry))
      return std::move(*Known);
  }
  Outcome Result = std::move(runJobs({Task}).front());
  if (Result.What == Outcome::NotRun || Result.What == Outcome::Failed)
    return Error{Result.Message};
  if (Result.What != Outcome::Answered)
    return Error{Task.Arguments[0] + " " + Result.Message};
  std::optional<Snapshot> Taken = fromWire<Snapshot>(Result.Answer);
  if (!Taken)
    return Error{Task.Arguments[0] + " belongs to another version of Syclect"};
  Entry.store(Result.Answer);
  return std::move(Taken->Machine);
}

} // namespace syclect
