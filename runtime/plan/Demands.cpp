// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Many kernels' needs, reduced to the few that decide.

#include "plan/Demands.h"

#include "plan/Fit.h"
#include "stacks/KernelNames.h"
#include "support/Text.h"

#include <algorithm>

namespace syclect {

std::string describe(const Demand &Cause) {
  std::string Who = Cause.By ? "kernel '" + shortName(nameOf(*Cause.By)) + "'"
                             : "the program";
  Who = withLocation(Who, Cause.By ? Cause.By->Where : Cause.What->Where);
  if (!Cause.What->BuildFailure.empty())
    return Who +
           " does not build there: " + printable(Cause.What->BuildFailure);
  return Who + " needs " + describe(*Cause.What);
}

/// The amount for measure 0, then the extents from the fastest dimension on.
static uint64_t measure(const Need &What, size_t Which) {
  if (Which == 0)
    return What.Amount;
  return Which <= What.Shape.size() ? What.Shape[What.Shape.size() - Which] : 0;
}

void Demands::add(Demand Next) {
  const Need &What = *Next.What;
  Feature &Entry = Features[What.Feature];
  if (Entry.Count++ == 0 || What.Amount < Entry.Easiest.What->Amount)
    Entry.Easiest = Next;
  // The kernel that is at fault has the shorter story.
  if (What.BuildFailure.size() < Entry.Easiest.What->BuildFailure.size())
    Entry.Easiest = Entry.Hardest[0] = Next;
  if (What.Feature == feature::SubGroup) {
    Entry.Hardest.emplace(What.Amount, Next);
    return;
  }
  for (size_t Which = 0; Which <= What.Shape.size(); ++Which) {
    Demand &Held = Entry.Hardest.emplace(Which, Next).first->second;
    if (measure(What, Which) > measure(*Held.What, Which))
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
