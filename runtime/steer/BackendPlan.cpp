// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One back end's side of a plan, and how it is said in each variable.

#include "steer/BackendPlan.h"

#include "support/Text.h"

#include <algorithm>

namespace syclect {

BackendPlan::BackendPlan(Backend Api, const Inventory &Machine,
                         const Plan &Decision)
    : Api(Api), MayHaveMore(Machine.mayHaveMore(Api)) {
  for (const Verdict &Each : Decision.Verdicts) {
    if (Each.Target->Api != Api || Each.HiddenBy == Step::Stack)
      continue;
    if (Each.Target->Path.size() == 1)
      Roots.push_back(Each.Target);
    if (Each.isKept())
      Kept.push_back(Each.Target);
    IsNarrowed |= Each.HiddenBy > Step::Selector;
  }
  for (Term Each : Decision.Chosen.Terms) {
    // What is left of these forms named no device, and no runtime takes them.
    bool IsPortable = !Each.Type || (!Each.Index && Each.Parts.empty());
    if (!Decision.reaches(Api) || !Each.covers(Api) || !IsPortable)
      continue;
    Each.Api = Api;
    UsersTerms.push_back(Each);
  }
  if (Decision.KeptUnnamed.contains(Api)) {
    UsersTerms = {{.Api = Api}};
    IsNarrowed = !isWhole();
  }
  if (std::ranges::all_of(UsersTerms, &Term::Negative))
    UsersTerms.clear();
}

bool hasIndex(const std::vector<Term> &Terms) {
  return std::ranges::any_of(
      Terms, [](const Term &Each) { return Each.Index.has_value(); });
}

bool BackendPlan::userNamesOnlyRoots() const {
  return std::ranges::all_of(UsersTerms, [](const Term &Each) {
    return !Each.Negative && Each.Parts.empty();
  });
}

bool BackendPlan::keepsSiblings() const {
  return std::ranges::adjacent_find(Kept, {}, [](const Device *Each) {
           return Each->Path[0];
         }) != Kept.end();
}

bool BackendPlan::keeps(const Device &Target) const {
  return anyIsOnSameCard(Kept, Target);
}

std::vector<Term> BackendPlan::terms() const {
  if (Kept.empty())
    return {};
  if (isWhole())
    return {{.Api = Api}};
  // By type where that is exact, since DPC++ may miscount OpenCL indices.
  DeviceType Type = Kept[0]->Type;
  std::vector<const Device *> OfType = Roots;
  std::erase_if(OfType, [&](const Device *Root) { return Root->Type != Type; });
  if (Api == Backend::OpenCL && OfType == Kept && Type != DeviceType::Custom)
    return {{.Api = Api, .Type = Type}};
  std::vector<Term> Terms;
  Terms.reserve(Kept.size());
  for (const Device *Each : Kept)
    Terms.push_back({.Api = Api,
                     .Index = Each->Path[0],
                     .Parts = {Each->Path.begin() + 1, Each->Path.end()}});
  return Terms;
}

std::optional<std::string> BackendPlan::requirementOfKept() const {
  std::vector<std::string> Alternatives;
  for (const Device *Each : Kept) {
    if (!Each->Uuid && !Each->Pci)
      return std::nullopt;
    Alternatives.push_back(Each->Uuid ? "uuid=" + *Each->Uuid
                                      : "pci=" + *Each->Pci);
  }
  return join(Alternatives, "|");
}

std::optional<std::string> BackendPlan::maskOf(unsigned Driver) const {
  std::vector<std::string> Entries;
  for (const Device *Each : Kept) {
    if (Each->Driver != Driver)
      continue;
    if (Each->MaskEntry.empty())
      return std::nullopt;
    // CUDA shows no device at all if an entry repeats.
    if (std::ranges::count(Entries, Each->MaskEntry) == 0)
      Entries.push_back(Each->MaskEntry);
  }
  return Entries.empty() ? std::string(infoOf(Api).MaskOfNone)
                         : join(Entries, ",");
}

std::optional<std::string> BackendPlan::commonMask() const {
  if (Kept.empty())
    return std::string(infoOf(Api).MaskOfNone);
  std::optional<std::string> Mask = maskOf(Kept[0]->Driver);
  if (std::ranges::all_of(Roots, [&](const Device *Root) {
        return maskOf(Root->Driver) == Mask;
      }))
    return Mask;
  return std::nullopt;
}

} // namespace syclect
