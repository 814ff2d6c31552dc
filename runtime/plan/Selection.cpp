// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a selector picks on one machine. Roots keep the machine's order, and
/// entries under one root follow the selector. Negative terms win.

#include "plan/Selection.h"

#include "plan/Wording.h"

#include <algorithm>

namespace syclect {
namespace {

bool matchesRoot(const Term &What, const Device &Root) {
  return What.covers(Root.Api) &&
         (!What.HostDevice || Root.Api == Backend::Host) &&
         (!What.Type || *What.Type == Root.Type) &&
         (!What.Index || *What.Index == Root.Path[0]);
}

/// The devices that a term names under one root.
std::vector<const Device *> namedBy(const Term &What, const Device &Root) {
  if (!matchesRoot(What, Root))
    return {};
  std::vector<const Device *> Level{&Root};
  for (std::optional<unsigned> Wanted : What.Parts) {
    std::vector<const Device *> Below;
    for (const Device *Parent : Level)
      for (const Device &Part : Parent->Parts)
        if (!Wanted || *Wanted == Part.Path.back())
          Below.push_back(&Part);
    Level = std::move(Below);
  }
  return Level;
}

/// For two devices under one root: one is the other, or lies inside it.
bool overlap(const Device &A, const Device &B) {
  auto [EndOfA, EndOfB] = std::ranges::mismatch(A.Path, B.Path);
  return EndOfA == A.Path.end() || EndOfB == B.Path.end();
}

std::vector<const Device *> rootsOf(const Inventory &Machine,
                                    const Term &What) {
  std::vector<const Device *> Roots;
  for (const Device &Root : Machine.Devices)
    if (Root.Unlisted.empty() && matchesRoot(What, Root))
      Roots.push_back(&Root);
  return Roots;
}

/// In backend:type:N, an old sycl-ls counted all of the back end's devices,
/// while dpctl counts those of the type.
Expected<std::vector<const Device *>> readBothWays(const Inventory &Machine,
                                                   const Term &What) {
  std::vector<const Device *> AsLabel = rootsOf(Machine, What);
  std::vector<const Device *> OfType =
      rootsOf(Machine, {.Api = What.Api, .Type = What.Type});
  if (*What.Index >= OfType.size())
    return AsLabel;
  const Device *AsFilter = OfType[*What.Index];
  for (const Device *Other : AsLabel)
    if (Other != AsFilter)
      return Error{describeTwoReadings(What, *Other, *AsFilter)};
  return std::vector{AsFilter};
}

/// Respells by index the terms that SYCL runtimes do not take: a type with an
/// index, and a type with parts.
Expected<std::vector<Term>> makePortable(const Inventory &Machine,
                                         const std::vector<Term> &Terms) {
  std::vector<Term> Portable;
  for (const Term &Each : Terms) {
    Expected<std::vector<const Device *>> Roots;
    if (Each.Type && Each.Index)
      Roots = readBothWays(Machine, Each);
    else if (Each.Type && !Each.Parts.empty())
      Roots = rootsOf(Machine, Each);
    if (!Roots)
      return Roots.error();
    for (const Device *Root : *Roots)
      Portable.push_back({.Negative = Each.Negative,
                          .Api = Root->Api,
                          .Index = Root->Path[0],
                          .Parts = Each.Parts});
    if (Roots->empty())
      Portable.push_back(Each);
  }
  return Portable;
}

/// Adds the verdicts under one root, and marks the terms that name something.
void judgeRoot(const Device &Root, const std::vector<Term> &Terms,
               std::vector<bool> &Matched, std::vector<Verdict> &Verdicts) {
  std::vector<Verdict> Entries;
  std::vector<std::pair<const Device *, const Term *>> Removed;
  for (size_t I = 0; I < Terms.size(); ++I) {
    for (const Device *Named : namedBy(Terms[I], Root)) {
      Matched[I] = true;
      if (Terms[I].Negative) {
        Removed.emplace_back(Named, &Terms[I]);
        continue;
      }
      auto Entry = std::ranges::find(Entries, Named, &Verdict::Target);
      if (Entry == Entries.end())
        Entry = Entries.insert(Entry, {.Target = Named});
      Entry->NamedByIndex |= Terms[I].Index.has_value();
      Entry->NamedByType |= Terms[I].Type.has_value();
    }
  }
  for (Verdict &Entry : Entries)
    for (auto [Named, By] : Removed)
      if (Entry.isKept() && overlap(*Entry.Target, *Named))
        Entry.hide(Step::Selector, reason::Removed{*By});
  if (std::ranges::count(Entries, &Root, &Verdict::Target) == 0)
    Verdicts.push_back({&Root,
                        Step::Selector,
                        {Entries.empty() ? Reason(reason::NotSelected{})
                                         : reason::PartsAreSelected{}}});
  std::ranges::move(Entries, std::back_inserter(Verdicts));
}

/// Whether the scan saw every device that the term could name.
bool isKnownInFull(const Inventory &Machine, const Term &What) {
  return (!What.Api || isScanned(*What.Api)) &&
         std::ranges::none_of(ScannedBackends, [&](Backend Api) {
           return What.covers(Api) && Machine.isUncertain(Api);
         });
}

/// The selector belongs to SYCL, and is often set for all programs at once.
void keepUnnamedBackends(Plan &Decision) {
  std::vector<const Device *> Selected = Decision.kept();
  for (Backend Api : ScannedBackends) {
    if (std::ranges::count(Decision.Chosen.Terms, Api, &Term::Api) ||
        std::ranges::count(Selected, Api, &Device::Api))
      continue;
    Decision.KeptUnnamed.insert(Api);
    bool HasSelected =
        std::ranges::any_of(Decision.Verdicts, [&](const Verdict &Each) {
          return Each.Target->Api == Api &&
                 anyIsOnSameCard(Selected, *Each.Target);
        });
    std::vector<const Device *> Rejected;
    for (const Verdict &Each : Decision.Verdicts)
      if (HasSelected &&
          std::ranges::count(Selected, Each.Target->Api, &Device::Api) &&
          !anyIsOnSameCard(Selected, *Each.Target))
        Rejected.push_back(Each.Target);
    // The mask that leaves one of a vendor's cards holds for this back end too.
    for (Verdict &Each : Decision.Verdicts)
      if (Each.Target->Api == Api && Each.Target->Path.size() == 1 &&
          !anyIsOnSameCard(Rejected, *Each.Target))
        Each = {Each.Target};
  }
}

} // namespace

Expected<Plan> applySelector(const Inventory &Machine, const Wishes &Wanted) {
  if (!Wanted.Selection)
    return Wanted.Selection.error();
  Expected<std::vector<Term>> Portable =
      makePortable(Machine, Wanted.Selection->Terms);
  if (!Portable)
    return Portable.error();

  Plan Result;
  // DPC++ wants negative terms last, and reads no file of ours.
  if (const Wish *Written = Wanted.find("selector"))
    Result.SelectorIsPortable =
        Written->From != Wish::SettingsFile && !Wanted.Selection->Forgiven &&
        Written->Text == spell(*Portable) &&
        std::ranges::is_sorted(*Portable, {}, &Term::Negative);
  std::vector<Term> &Terms = Result.Chosen.Terms = std::move(*Portable);
  if (std::ranges::all_of(Terms, &Term::Negative))
    Terms.emplace_back();

  std::vector<bool> Matched(Terms.size());
  for (const Device &Root : Machine.Devices) {
    if (Root.Unlisted.empty())
      judgeRoot(Root, Terms, Matched, Result.Verdicts);
    else
      Result.Verdicts.push_back({&Root, Step::Stack, {reason::Unlisted{}}});
  }

  if (!runtimeOf(Machine.Software).SpansBackends && Wanted.find("selector"))
    keepUnnamedBackends(Result);

  std::vector<Term> &Unmatched = Result.Unmatched;
  for (size_t I = 0; I < Terms.size(); ++I)
    if (!Matched[I] && Terms[I].Index && isKnownInFull(Machine, Terms[I]) &&
        std::ranges::count(Unmatched, Terms[I]) == 0)
      Unmatched.push_back(Terms[I]);
  return Result;
}

} // namespace syclect
