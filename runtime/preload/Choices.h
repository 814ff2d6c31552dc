// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Steers the program's selectors.

#ifndef SYCLECT_PRELOAD_CHOICES_H
#define SYCLECT_PRELOAD_CHOICES_H

#include "remedy/Remedy.h"
#include "stacks/dpcpp/LoadedDpcpp.h"

namespace syclect {

/// How many devices a run of the selector is to have room for. Zero unless it
/// accepts one that the plan avoids. Library is the path of its libsycl.
size_t roomToSteer(DeviceSource Selector, const std::string &Library) noexcept;

/// The program is about to run a standard selector for a GPU.
void noteGpuSelector() noexcept;

/// One run of a selector that may be steered. The program's exceptions pass
/// through the frame that holds it, so it has no destructor.
class SelectorRun {
public:
  struct Entry {
    const void *Implementation;
    int Score;
  };

  /// Context is a sycl::context, or null. With more devices than Entries holds,
  /// the choice stands.
  SelectorRun(DeviceSource Selector, const void *Context,
              std::span<Entry> Entries)
      : Selector(Selector), Context(Context), Entries(Entries) {}

  /// Gives the score that DPC++ is to see.
  int record(const SyclDevice &Candidate, int Score) noexcept;
  /// Whether its own choice is to be passed over. It is then run again, on the
  /// same devices in the same order, with the scores of nextScore.
  bool needsSecondRound(const SyclDevice &Chosen) noexcept;
  int nextScore(const SyclDevice &Candidate) noexcept;
  void endSecondRound(const SyclDevice &Chosen) const noexcept;

private:
  /// Null unless the scan saw that candidate.
  const Device *deviceOf(const SyclDevice &Candidate) const;

  DeviceSource Selector;
  const void *Context;
  /// In the order of DpcppDevices::Listed.
  std::span<Entry> Entries;
  size_t Count = 0, Replayed = 0;
  const Verdict *PassedOver = nullptr;
};

static_assert(std::is_trivially_destructible_v<SelectorRun>);

} // namespace syclect

#endif
