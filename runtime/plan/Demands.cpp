// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Many kernels' needs, reduced to the few that decide.

#include "plan/Demands.h"

#include "plan/Fit.h"

#include <algorithm>

namespace syclect {

/// Size 0 is the amount. Sizes 1 to 3 are the extents, from the fastest
/// dimension on.
static uint64_t sizeOf(const Need &What, size_t Which) {
  if (Which == 0)
    return What.Amount;
  return Which <= What.Shape.size() ? What.Shape[What.Shape.size() - Which] : 0;
}

void Demands::add(Demand Next) {
  const Need &What = *Next.What;
  Feature &Entry = Features[What.subject()];
  if (Entry.Count++ == 0 || What.Amount < Entry.Easiest.What->Amount)
    Entry.Easiest = Next;
  // The kernel to name is one that is at fault itself.
  if (What.Failure &&
      Entry.Easiest.What->Failure->What == FailedBuild::NeighboursBuild)
    Entry.Easiest = Entry.Hardest[0] = Next;
  if (What.Feature == feature::SubGroup) {
    Entry.Hardest.emplace(What.Amount, Next);
    return;
  }
  for (size_t Which = 0; Which <= What.Shape.size(); ++Which) {
    Demand &Held = Entry.Hardest.emplace(Which, Next).first->second;
    if (sizeOf(What, Which) > sizeOf(*Held.What, Which))
      Held = Next;
  }
}

std::optional<Demand> Demands::unmet(const Device &Target) const {
  for (const auto &[Name, Entry] : Features)
    for (const auto &[Key, Each] : Entry.Hardest)
      if (lacks(Target, *Each.What))
        return Each;
  return std::nullopt;
}

std::optional<Demand> Demands::unmetByAll(const Device &Target,
                                          size_t Kernels) const {
  auto IsUnmet = [&](const auto &Each) {
    return lacks(Target, *Each.second.What);
  };
  for (const auto &[Name, Entry] : Features)
    if (Entry.Count == Kernels && lacks(Target, *Entry.Easiest.What) &&
        std::ranges::all_of(Entry.Hardest, IsUnmet))
      return Entry.Easiest;
  return std::nullopt;
}

} // namespace syclect
