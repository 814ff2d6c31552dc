// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Steers the program's selectors, and knows which devices it uses.

#ifndef SYCLECT_PRELOAD_CHOICES_H
#define SYCLECT_PRELOAD_CHOICES_H

#include "preload/ProcessPlan.h"

namespace syclect {

/// The start of a sycl::device, in every release that we know.
struct SyclDevice {
  const void *Implementation;
};

/// One run of a selector.
class Selection {
public:
  /// Gives the score that DPC++ is to see.
  int record(const SyclDevice &Candidate, int Score) noexcept;
  /// Whether its own choice is to be passed over. It is then run again, on the
  /// same devices in the same order, with the scores of nextScore.
  bool needsSecondRound(const SyclDevice &Chosen) noexcept;
  int nextScore(const SyclDevice &Candidate) noexcept;

  /// Null unless the scan saw that candidate.
  const Device *deviceOf(const void *Implementation) const;
  /// The verdicts, in Decision, on the devices that the selector accepted.
  std::vector<const Verdict *> accepted(const Plan &Decision) const;
  /// Of some of those, the one with the highest score.
  const Device *best(const std::vector<const Verdict *> &Among) const;

  struct Entry {
    const void *Implementation;
    int Score;
    bool IsReplacement = false;
  };
  std::vector<Entry> Entries;
  /// The devices of its context. DPC++ scores all the others too, and throws if
  /// one of those wins.
  std::optional<std::vector<const void *>> Within;
  /// Where on the stack it began. No two that are running have the same.
  const void *Frame = nullptr;
  /// Null until it has ended.
  const void *Result = nullptr;
  const Verdict *PassedOver = nullptr;

private:
  const Device *deviceAt(size_t Index) const;
  size_t Replayed = 0;
};

/// Null unless the libsycl at this path is the one that the plan is for.
/// Context is a sycl::context, or null.
Selection *beginSelection(const std::string &Library,
                          const void *Context) noexcept;
void endSelection(Selection *Run, const SyclDevice &Chosen) noexcept;

void noteQueue(const SyclDevice &Target) noexcept;

/// A device on which the program has made a queue.
struct DeviceInUse {
  const Device *Target;
  /// Absent if the program took it from the list.
  std::optional<Selection> ChosenBy;
};

/// The one with the latest queue comes first.
std::vector<DeviceInUse> devicesInUse();

} // namespace syclect

#endif
