// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// There are six steps, each of which sees what the one before left: the
/// selector, declared requirements, the kernels' needs, preferences, the job's
/// claim, and the rank's share.

#include "plan/Plan.h"

#include "plan/Choice.h"
#include "plan/Claims.h"
#include "plan/Fit.h"
#include "plan/KernelPolicy.h"
#include "plan/Preferences.h"
#include "plan/Ranks.h"
#include "plan/Selection.h"
#include "plan/Wording.h"

#include <algorithm>

namespace syclect {
namespace {

/// The requirements or the preferences of the user and then of the program.
struct DeclaredTerms {
  DeclaredTerms(const Wishes &Wanted, const Workload &Work,
                bool OfPreferences) {
    // A flag of the build repeats in the record of every file.
    std::set<std::string_view> Seen;
    if (const Wish *Users = Wanted.find(OfPreferences ? "prefer" : "require")) {
      Seen.insert(Users->Text);
      add(OfPreferences ? Wanted.Preferences : Wanted.Requirements,
          Users->Source);
    }
    for (const Declaration &Each : Work.Declarations)
      if (Each.IsPreference == OfPreferences && Seen.insert(Each.Text).second)
        add((OfPreferences ? parsePreferences : parseRequirements)(Each.Text),
            sourceOf(Each));
  }

  void add(const Expected<std::vector<Requirement>> &List,
           const std::string &Source) {
    if (!List)
      Mistakes.emplace_back(Source, List.error());
    else
      for (const Requirement &Each : *List)
        Terms.push_back({Each, Source});
  }

  std::vector<Declared> Terms;
  std::vector<std::pair<std::string, Error>> Mistakes;
};

bool wouldMeetIfIdle(Device Target, const Requirement &Rule) {
  Target.FreeMemory = Target.GlobalMemory;
  return meets(Target, Rule) != false;
}

void applyRequirement(const Declared &Rule, Plan &Decision) {
  Decision.HasRequirements = true;
  Decision.WantsFreeMemory |= Rule.Wanted.readsFreeMemory();
  for (Verdict &Each : Decision.Verdicts) {
    const Device &Target = *Each.Target;
    std::optional<bool> Met = meets(Target, Rule.Wanted);
    if (!Each.isKept() || Met == true)
      continue;
    // What is in use on a job's own device is the job's.
    bool CanGetMemory =
        Rule.Wanted.readsFreeMemory() &&
        (Decision.WaitsForClaim || isClaimedBy(Target, Claim::OwnJob));
    if (CanGetMemory ? !wouldMeetIfIdle(Target, Rule.Wanted) : Met == false)
      Each.hide(Step::Requirement, reason::Unmet{Rule});
    else if (Met == false)
      Each.LacksFreeMemory = true;
    else
      Each.Reasons.emplace_back(reason::Unchecked{Rule});
  }
}

/// Identical cards differ only in the later digits.
void noteAmbiguousUuids(const Declared &Rule, Plan &Decision) {
  for (Criterion Named : Rule.Wanted.AnyOf) {
    if (Named.About != Criterion::Uuid)
      continue;
    Named.Negated = false;
    std::vector<const Device *> Cards;
    for (const Verdict &Each : Decision.Verdicts)
      if (meets(*Each.Target, {{Named}}) == true &&
          !anyIsOnSameCard(Cards, *Each.Target))
        Cards.push_back(Each.Target);
    if (Cards.size() > 1)
      return Decision.AmbiguousUuids.push_back({Rule, Cards});
  }
}

Plan refuse(const Inventory &Machine, const Refusal &Why) {
  Plan Result{.SelectorIsPortable = false, .Refused = Why};
  for (const Device &Root : Machine.Devices)
    Result.Verdicts.push_back({&Root, Why.By, {reason::Refused{}}});
  return Result;
}

} // namespace

Plan makePlan(const Inventory &Machine, const Wishes &Wanted,
              const Workload &Work, const std::set<Step> &Skipped) {
  Expected<Plan> Selected = applySelector(Machine, Wanted);
  if (!Selected)
    return refuse(Machine,
                  {Step::Selector, selectorSourceOf(Wanted), Selected.error()});
  Plan Result = std::move(*Selected);
  Result.Runtime = &runtimeOf(Machine.Software);
  // What the SYCL runtime makes of the selector is then all that counts.
  if (Wanted.Mode == Policy::Off)
    return Result;

  DeclaredTerms Required(Wanted, Work, /*OfPreferences=*/false);
  for (const auto &[Source, Mistake] : Required.Mistakes)
    return refuse(Machine, {Step::Requirement, Source, Mistake});
  bool SharesOut = Wanted.LocalRank && !Skipped.contains(Step::Rank);
  bool Claims = Wanted.Claim.Count > 0 && !Skipped.contains(Step::Claim);
  Result.WaitsForClaim = Wanted.Claim.Count > 0 && Wanted.Claim.Waits;
  if (SharesOut && Wanted.PerRank.Tiles && !Wanted.LocalRank->IndexesList)
    splitIntoTiles(Machine, Result);
  for (const Declared &Rule : Required.Terms) {
    applyRequirement(Rule, Result);
    noteAmbiguousUuids(Rule, Result);
  }

  std::vector<const Device *> Before = standardChoices(Work, Result);
  if (Wanted.Mode != Policy::Selector && !Skipped.contains(Step::Kernels))
    applyKernelNeeds(Work, Wanted.Mode == Policy::Strict, Result);
  markAvoided(Result);
  DeclaredTerms Preferred(Wanted, Work, /*OfPreferences=*/true);
  if (!Skipped.contains(Step::Preference)) {
    // Unlike a requirement, one that is malformed costs no device.
    Result.BadPreferences = Preferred.Mistakes;
    for (const Declared &Rule : Preferred.Terms)
      noteAmbiguousUuids(Rule, Result);
    applyPreferences(Preferred.Terms, Machine.Software, Work, Result);
  }
  markAvoided(Result);
  hideAvoided(Machine.Software, Work, Result);
  for (size_t I = 0; const Device *After : standardChoices(Work, Result))
    Result.Choices.emplace_back(Before[I++], After);

  if (Claims)
    applyClaim(Machine, Wanted.Claim, Preferred.Terms, Work, Result);
  if (SharesOut)
    applyRankShare(Machine, *Wanted.LocalRank, Work, Result);
  if (Claims || SharesOut)
    markAvoided(Result);
  return Result;
}

const Verdict *Plan::verdictOn(const Device *Target) const {
  auto Found = std::ranges::find(Verdicts, Target, &Verdict::Target);
  return Found == Verdicts.end() ? nullptr : &*Found;
}

std::vector<const Device *> Plan::kept() const {
  std::vector<const Device *> Devices;
  for (const Verdict &Each : Verdicts)
    if (Each.isKept())
      Devices.push_back(Each.Target);
  return Devices;
}

bool Plan::leavesNothing() const {
  return std::ranges::none_of(Verdicts, &Verdict::isKept) &&
         std::ranges::all_of(passedThrough(), &Term::Negative);
}

bool Plan::reaches(Backend Api) const {
  return !Refused && (Chosen.mayReach(Api) || KeptUnnamed.contains(Api));
}

std::vector<Term> Plan::passedThrough() const {
  std::vector<Term> Terms;
  for (const Term &Each : Chosen.Terms)
    if (Each.Api && !isScanned(*Each.Api) && reaches(*Each.Api))
      Terms.push_back(Each);
  return Terms;
}

std::string_view nameOf(Step Which) {
  constexpr std::array Names{"stack",      "selector", "requirement", "kernels",
                             "preference", "claim",    "rank"};
  return Names[size_t(Which)];
}

} // namespace syclect
