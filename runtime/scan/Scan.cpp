// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The cache in front of the scan. All else happens in the helper (survey/),
/// so that the host program carries little code and takes no risk.

#include "scan/Scan.h"

#include "model/Text.h"
#include "os/Cache.h"
#include "os/Wire.h"
#include "scan/DriverJob.h"
#include "scan/Freshness.h"

namespace syclect {

static std::optional<Inventory> loadFresh(const CacheEntry &Entry) {
  std::optional<std::string> Bytes = Entry.load();
  std::optional<Snapshot> Saved =
      Bytes ? fromWire<Snapshot>(*Bytes) : std::nullopt;
  if (!Saved || !Saved->isFresh())
    return std::nullopt;
  return std::move(Saved->Machine);
}

static Job surveyJob(const Stack &Software, const ScanOptions &Options) {
  std::vector<std::string> Backends;
  for (Backend Kind : Options.Backends)
    Backends.emplace_back(nameOf(Kind));
  Job Task = helperJob(ScanHelper, Software);
  Task.Arguments.insert(Task.Arguments.end(),
                        {"survey", join(Backends, ","),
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
  CacheEntry Entry("scan", situationKey(Software, Options.Backends));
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
