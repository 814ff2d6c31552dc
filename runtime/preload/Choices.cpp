// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Steers the program's selectors.

#include "preload/Choices.h"

#include "plan/Choice.h"
#include "preload/DeviceUse.h"
#include "preload/DpcppDevices.h"
#include "preload/Messages.h"
#include "preload/ProcessPlan.h"
#include "preload/Questions.h"
#include "support/Files.h"

#include <algorithm>
#include <atomic>

namespace syclect {

size_t roomToSteer(DeviceSource Selector, const std::string &Library) noexcept {
  constexpr size_t MostUnscanned = 8;
  size_t Room = 0;
  runCatching([&] {
    if (!isActive())
      return;
    const ProcessPlan &Made = processPlanForSycl();
    auto IsAcceptedAndAvoided = [&](const Verdict &Each) {
      return Each.IsAvoided &&
             Selector.Type.value_or(Each.Target->Type) == Each.Target->Type;
    };
    if (!Made.Steered.StandsAside &&
        std::ranges::any_of(Made.Decision.Verdicts, IsAcceptedAndAvoided) &&
        isSameFile(Library, Made.Machine.Software.RuntimeLibrary))
      Room = Made.Decision.kept().size() + MostUnscanned;
  });
  return Room;
}

void noteGpuSelector() noexcept {
  static std::atomic<bool> HasRun;
  if (!HasRun.exchange(true))
    runCatching([] {
      if (isActive())
        tellWhyNoGpu(processPlanForSycl());
    });
}

int SelectorRun::record(const SyclDevice &Candidate, int Score) noexcept {
  // DPC++ scores the devices outside a context too, and throws if one wins. The
  // context may have been made for a choice that we moved.
  runCatching([&] {
    if (Context && !dpcppDevices().Runtime.isInContext(Candidate, Context))
      Score = -1;
  });
  if (Count < Entries.size())
    Entries[Count] = {Candidate.Implementation, Score};
  ++Count;
  return Score;
}

const Device *SelectorRun::deviceOf(const SyclDevice &Candidate) const {
  for (size_t I = 0; I < Count; ++I)
    if (Entries[I].Implementation == Candidate.Implementation)
      return dpcppDevices().Listed[I].Scanned;
  return nullptr;
}

bool SelectorRun::needsSecondRound(const SyclDevice &Chosen) noexcept {
  runCatching([&] {
    const Plan &Decision = processPlan().Decision;
    const DpcppDevices &Live = dpcppDevices();
    if (Count > Entries.size() || Count != Live.Listed.size())
      return;
    const Verdict *First = Decision.verdictOn(deviceOf(Chosen));
    if (!First || Live.Unconfirmed.contains(First->Target))
      return;
    std::vector<const Verdict *> Accepted;
    for (size_t I = 0; I < Count; ++I)
      if (const Verdict *Each = Decision.verdictOn(Live.Listed[I].Scanned);
          Each && Entries[I].Score >= 0)
        Accepted.push_back(Each);
    // A guess does not overrule the program's own selector.
    Verdict Judged = *First;
    Judged.Fit.GuessMoves &= Selector.By == DeviceSource::StandardSelector;
    std::vector<const Verdict *> Better = replacementsFor(Judged, Accepted);
    for (size_t I = 0; I < Count; ++I)
      if (!std::ranges::count(Better, Live.Listed[I].Scanned, &Verdict::Target))
        Entries[I].Score = -1;
    PassedOver = Better.empty() ? nullptr : First;
  });
  return PassedOver;
}

int SelectorRun::nextScore(const SyclDevice &Candidate) noexcept {
  if (Replayed == Count)
    return -1;
  Entries[Replayed].Implementation = Candidate.Implementation;
  return Entries[Replayed++].Score;
}

void SelectorRun::endSecondRound(const SyclDevice &Chosen) const noexcept {
  // What a preference does is no news to the user.
  if (PassedOver->Fit.Failure != Risk::None)
    runCatching([&] { noteMove({PassedOver, deviceOf(Chosen)}); });
}

} // namespace syclect
