// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Steers the program's selectors, and knows which devices it uses.

#include "preload/Choices.h"

#include "plan/Choice.h"
#include "plan/Fit.h"
#include "plan/Wording.h"
#include "preload/Failures.h"
#include "preload/Messages.h"
#include "preload/Published.h"
#include "preload/Questions.h"
#include "stacks/LoadedDpcpp.h"
#include "support/Files.h"

#include <algorithm>
#include <dlfcn.h>
#include <list>
#include <mutex>

namespace syclect {
namespace {

/// DPC++'s own list, matched with the plan's. It is made only for a program
/// whose choice may move, or that fails.
struct RuntimeDevices {
  explicit RuntimeDevices(const ProcessPlan &Made);

  LoadedDpcpp Runtime;
  /// By position in that list; null for a device that the scan did not see.
  std::vector<const Device *> Scanned;
  /// The avoided devices whose lack DPC++ does not confirm.
  std::set<const Device *> Unconfirmed;
  const RuntimeDevices *Previous = nullptr;
};

RuntimeDevices::RuntimeDevices(const ProcessPlan &Made)
    : Runtime(dlopen(Made.Machine.Software.RuntimeLibrary.c_str(),
                     RTLD_LAZY | RTLD_NOLOAD),
              dpcppReleaseOf(Made.Machine.Software.RuntimeLibrary)) {
  std::vector<const Device *> Unmatched = Made.Decision.kept();
  // Namesakes stand in the same order in both lists.
  for (const Device &Live :
       Runtime.listDevices().value_or(std::vector<Device>())) {
    auto Found = std::ranges::find_if(Unmatched, [&](const Device *Each) {
      return Each && Each->Api == Live.Api && Each->Name == Live.Name;
    });
    const Device *Match =
        Found == Unmatched.end() ? nullptr : std::exchange(*Found, nullptr);
    Scanned.push_back(Match);
    const Verdict *Entry = Made.Decision.verdictOn(Match);
    if (!Entry || !Entry->IsAvoided || Entry->Preference == Verdict::Outranked)
      continue;
    if (const Need *What = needIn(Entry->Fit.Cause); What && !What->Failure) {
      Device Asked = *Match;
      Runtime.askAbout(Scanned.size() - 1, *What, Asked);
      if (!lacks(Asked, *What))
        Unconfirmed.insert(Match);
    }
  }
}

/// No lock is held while libsycl is called, so threads that race each make one.
const RuntimeDevices &runtimeDevices() {
  static Published<const RuntimeDevices> Current;
  if (const RuntimeDevices *Known = Current.load())
    return *Known;
  auto *Made = new RuntimeDevices(processPlan());
  while (!Current.replace(Made->Previous, Made)) {
  }
  return *Made;
}

const Device *scannedDevice(const void *Implementation) {
  const RuntimeDevices &All = runtimeDevices();
  for (size_t Position = 0; Position < All.Scanned.size(); ++Position)
    if (All.Runtime.implementationOf(Position) == Implementation)
      return All.Scanned[Position];
  return nullptr;
}

/// The latest come first. Nothing else is called under the lock.
struct History {
  std::mutex Lock;
  /// One that an exception has ended stays, without a result, until another
  /// begins in its frame.
  std::list<Selection> Selections;
  std::vector<const void *> Queues;
  std::set<std::string> Told;
};

constexpr size_t LongestHistory = 16;

History &history() {
  static auto *const Own = new History;
  return *Own;
}

} // namespace

int Selection::record(const SyclDevice &Candidate, int Score) noexcept {
  if (Within && std::ranges::count(*Within, Candidate.Implementation) == 0)
    Score = -1;
  runCatching([&] { Entries.push_back({Candidate.Implementation, Score}); });
  return Score;
}

const Device *Selection::deviceAt(size_t Index) const {
  // DPC++ makes a tile anew for each list, so only its position tells.
  const std::vector<const Device *> &Listed = runtimeDevices().Scanned;
  return Entries.size() == Listed.size()
             ? Listed[Index]
             : scannedDevice(Entries[Index].Implementation);
}

const Device *Selection::deviceOf(const void *Implementation) const {
  auto Found =
      std::ranges::find(Entries, Implementation, &Entry::Implementation);
  return Found == Entries.end() ? nullptr : deviceAt(Found - Entries.begin());
}

std::vector<const Verdict *> Selection::accepted(const Plan &Decision) const {
  std::vector<const Verdict *> Found;
  for (size_t I = 0; I < Entries.size(); ++I)
    if (const Verdict *Each = Decision.verdictOn(deviceAt(I));
        Each && Entries[I].Score >= 0)
      Found.push_back(Each);
  return Found;
}

const Device *Selection::best(const std::vector<const Verdict *> &Among) const {
  std::optional<size_t> Best;
  for (size_t I = 0; I < Entries.size(); ++I)
    if (std::ranges::count(Among, deviceAt(I), &Verdict::Target) &&
        (!Best || Entries[I].Score > Entries[*Best].Score))
      Best = I;
  return Best ? deviceAt(*Best) : nullptr;
}

bool Selection::needsSecondRound(const SyclDevice &Chosen) noexcept {
  runCatching([&] {
    const Plan &Decision = processPlan().Decision;
    if (std::ranges::none_of(Decision.Verdicts, &Verdict::IsAvoided))
      return;
    const Verdict *First = Decision.verdictOn(deviceOf(Chosen.Implementation));
    if (!First || runtimeDevices().Unconfirmed.contains(First->Target))
      return;
    std::vector<const Verdict *> Better =
        replacementsFor(*First, accepted(Decision));
    for (size_t I = 0; I < Entries.size(); ++I)
      Entries[I].IsReplacement =
          std::ranges::count(Better, deviceAt(I), &Verdict::Target);
    PassedOver = Better.empty() ? nullptr : First;
  });
  return PassedOver;
}

int Selection::nextScore(const SyclDevice &Candidate) noexcept {
  if (Replayed == Entries.size())
    return -1;
  Entry &Same = Entries[Replayed++];
  Same.Implementation = Candidate.Implementation;
  return Same.IsReplacement ? Same.Score : -1;
}

Selection *beginSelection(const std::string &Library,
                          const void *Context) noexcept {
  Selection *Run = nullptr;
  const void *Frame = __builtin_frame_address(0);
  runCatching([&] {
    if (!isActive())
      return;
    const ProcessPlan &Made = processPlanForSycl();
    const Stack &Software = Made.Machine.Software;
    if (Made.Steered.StandsAside || !Software.HasSteerableChoice ||
        !isSameFile(Library, Software.RuntimeLibrary))
      return;
    Selection New;
    New.Frame = Frame;
    if (Context &&
        std::ranges::any_of(Made.Decision.Verdicts, &Verdict::IsAvoided))
      New.Within = runtimeDevices().Runtime.implementationsIn(Context);
    std::scoped_lock Held(history().Lock);
    history().Selections.remove_if([&](const Selection &Each) {
      return !Each.Result && Each.Frame == Frame;
    });
    Run = &history().Selections.emplace_front(std::move(New));
  });
  return Run;
}

void endSelection(Selection *Run, const SyclDevice &Chosen) noexcept {
  runCatching([&] {
    std::string Move;
    // What a preference does is no news to the user.
    if (const Verdict *Left = Run->PassedOver;
        Left && Left->Fit.Failure != Risk::None)
      Move = describeMove(processPlan().Work, *Left,
                          Run->deviceOf(Chosen.Implementation));
    std::unique_lock Held(history().Lock);
    size_t Ended = 0;
    history().Selections.remove_if([&](const Selection &Each) {
      return Each.Result &&
             (Each.Result == Chosen.Implementation || ++Ended > LongestHistory);
    });
    Run->Result = Chosen.Implementation;
    bool IsNews = !Move.empty() && history().Told.insert(Move).second;
    Held.unlock();
    if (IsNews)
      say(Move);
  });
}

void noteQueue(const SyclDevice &Target) noexcept {
  noteSurvival();
  runCatching([&] {
    std::scoped_lock Held(history().Lock);
    std::vector<const void *> &Queues = history().Queues;
    std::erase(Queues, Target.Implementation);
    Queues.insert(Queues.begin(), Target.Implementation);
    Queues.resize(std::min(Queues.size(), LongestHistory));
  });
}

std::vector<DeviceInUse> devicesInUse() {
  std::vector<std::pair<const void *, std::optional<Selection>>> Queues;
  {
    std::scoped_lock Held(history().Lock);
    for (const void *Each : history().Queues) {
      auto Run =
          std::ranges::find(history().Selections, Each, &Selection::Result);
      Queues.emplace_back(Each, Run == history().Selections.end()
                                    ? std::nullopt
                                    : std::optional(*Run));
    }
  }
  std::vector<DeviceInUse> Found;
  for (auto &[Implementation, Run] : Queues)
    if (const Device *Target =
            Run ? Run->deviceOf(Implementation) : scannedDevice(Implementation))
      Found.push_back({Target, std::move(Run)});
  return Found;
}

} // namespace syclect
