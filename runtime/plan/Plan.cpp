// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Devices are hidden in five steps, each of which sees what the one before
/// left: the selector, declared requirements, the kernels' needs, preferences,
/// and the rank's share.

#include "plan/Plan.h"

#include "plan/Fit.h"
#include "plan/KernelPolicy.h"
#include "plan/Preferences.h"
#include "plan/Ranks.h"
#include "plan/Selection.h"
#include "selector/Mistake.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

constexpr size_t MaxReasonsInMessage = 8;

/// The user's list and then the program's own, each with its source.
std::vector<std::pair<std::string_view, std::string>>
listsOf(const Request &Wishes, const Workload &Work, bool OfPreferences) {
  std::vector<std::pair<std::string_view, std::string>> Lists;
  // A flag of the build repeats in the record of every file.
  std::set<std::string_view> Seen;
  if (const auto &Users = OfPreferences ? Wishes.Prefer : Wishes.Require)
    Lists.emplace_back(
        *Seen.insert(*Users).first,
        Wishes.sourceOf(OfPreferences ? "SYCLECT_PREFER" : "SYCLECT_REQUIRE"));
  std::string Unplaced = OfPreferences ? "the program" : "the program's build";
  for (const Declaration &Each : Work.Declarations)
    if (Each.IsPreference == OfPreferences && Seen.insert(Each.Text).second)
      Lists.emplace_back(Each.Text, Each.Where.Line ? "the declaration at " +
                                                          describe(Each.Where)
                                                    : Unplaced);
  return Lists;
}

Expected<std::vector<Declared>> declaredRequirements(const Request &Wishes,
                                                     const Workload &Work) {
  std::vector<Declared> Result;
  for (const auto &[Text, Source] :
       listsOf(Wishes, Work, /*OfPreferences=*/false)) {
    Expected<std::vector<Requirement>> Parsed = parseRequirements(Text);
    if (!Parsed)
      return Error{fmt::format("{} is refused, so no device is visible: {}",
                               Source, Parsed.error().Message)};
    for (Requirement &Each : *Parsed)
      Result.push_back({std::move(Each), Source});
  }
  return Result;
}

/// Unlike a requirement, one that is malformed costs no device.
std::vector<Declared> declaredPreferences(const Request &Wishes,
                                          const Workload &Work,
                                          std::vector<std::string> &Problems) {
  std::vector<Declared> Result;
  for (const auto &[Text, Source] :
       listsOf(Wishes, Work, /*OfPreferences=*/true)) {
    Expected<std::vector<Requirement>> Parsed = parsePreferences(Text);
    if (!Parsed)
      Problems.push_back(fmt::format("ignoring what {} prefers: {}", Source,
                                     Parsed.error().Message));
    else
      for (Requirement &Each : *Parsed)
        Result.push_back({std::move(Each), Source});
  }
  return Result;
}

void applyRequirement(const Declared &Rule, Verdict &Entry) {
  std::optional<bool> Met = meets(*Entry.Target, Rule.Wanted);
  if (Met == true)
    return;
  std::string Cause =
      fmt::format("{} asks for {}", Rule.Source, Rule.Wanted.Spelling);
  if (!Met)
    return Entry.remark(Cause + ", and the driver does not tell");
  std::string Offer = describeOffer(*Entry.Target, Rule.Wanted);
  Entry.hide(Step::Requirement,
             Offer.empty() ? Cause : Cause + ", and it has " + Offer);
}

std::vector<std::string> notesOnInputs(const Inventory &Machine,
                                       const Plan &Decision,
                                       const Workload &Work) {
  std::vector<std::string> Notes = Decision.Problems;
  Notes.insert(Notes.end(), Work.Problems.begin(), Work.Problems.end());
  for (const std::string &Warning : Machine.Warnings)
    Notes.push_back(printable(Warning));
  if (!Machine.Offer.empty())
    Notes.push_back(printable(Machine.Offer));
  for (const Driver &Each : Machine.Drivers)
    if (Each.isBroken())
      Notes.push_back(fmt::format("leaving out the {} driver {}: it {}",
                                  nameOf(Each.Api), printable(Each.Library),
                                  printable(Each.Fault->Message)));
  return Notes;
}

/// A device that the scan did not see is held to no requirement. An .icd file
/// left behind by a removed driver is common, and not worth a word.
void noteUncheckedDevices(const Inventory &Machine, Plan &Decision) {
  constexpr std::string_view Start =
      "the declared requirements cannot be checked on";
  for (const Driver &Each : Machine.Drivers)
    if (Decision.reaches(Each.Api) &&
        (Each.failedToStart() ||
         (Each.IsInDoubt && Each.Api != Backend::OpenCL)))
      Decision.Messages.push_back(printable(fmt::format(
          "{} any device of the {} driver {}, which {}", Start,
          nameOf(Each.Api), Each.Library,
          Each.failedToStart() ? Each.Fault->Message
                               : "may have more than the scan saw")));
  for (Backend Api : AllBackends)
    if (!isScanned(Api) && Decision.reaches(Api) &&
        Machine.Software.Adapters.contains(nameOf(Api)))
      Decision.Messages.push_back(fmt::format(
          "{} {} devices, which are never scanned", Start, nameOf(Api)));
}

std::string explainEmptyPlan(const Inventory &Machine, const Request &Wishes,
                             const Plan &Decision) {
  std::vector<std::string> Reasons;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.HiddenBy > Step::Selector && Reasons.size() < MaxReasonsInMessage)
      Reasons.push_back(Each.Target->title() + ": " + Each.Reason);
  std::string Start = Decision.HasHostDevice ? "only the host device is left:"
                                             : "no device is left:";
  if (std::ranges::any_of(ScannedBackends, [&](Backend Api) {
        return Decision.reaches(Api) && Machine.isUncertain(Api);
      }))
    Start.insert(0, "as far as the scan can tell, ");
  if (!Reasons.empty())
    return Start + "\n    " + join(Reasons, "\n    ");
  std::string Labels = listLabels(Machine);
  if (Labels.empty())
    return Start + " none was found that this program can use";
  return fmt::format(
      "{} {}={} selects none of {}", Start, selectorSourceOf(Wishes),
      quote(Wishes.Selector.value_or(Wishes.LegacyFilter.value_or(""))),
      Labels);
}

Plan refuse(const Inventory &Machine, Step By, const Error &Cause) {
  Plan Result{.SelectorIsPortable = false,
              .HasSelector = true,
              .Messages = {Cause.Message},
              .Refused = true};
  for (const Device &Root : Machine.Devices)
    Result.Verdicts.push_back({&Root, By,
                               By == Step::Selector
                                   ? "the selector is refused"
                                   : "a requirement is refused"});
  return Result;
}

} // namespace

Plan makePlan(const Inventory &Machine, const Request &Wishes,
              const Workload &Work) {
  if (!Wishes.Selector && !Wishes.LegacyFilter && Machine.ConfiguredSelector) {
    Request Configured = Wishes;
    Configured.Selector = Machine.ConfiguredSelector;
    return makePlan(Machine, Configured, Work);
  }
  Expected<Plan> Selected = applySelector(Machine, Wishes);
  if (!Selected)
    return refuse(Machine, Step::Selector, Selected.error());
  Plan Result = std::move(*Selected);
  Result.HasHostDevice = Machine.Software.HasHostDevice;
  // What the SYCL runtime makes of the selector is then all that counts.
  if (Wishes.Mode == Policy::Off)
    return Result;
  Result.Problems = Wishes.Problems;
  std::vector<Declared> Preferences =
      declaredPreferences(Wishes, Work, Result.Problems);
  std::vector<std::string> Notes = notesOnInputs(Machine, Result, Work);
  Result.Messages.insert(Result.Messages.begin(), Notes.begin(), Notes.end());

  Expected<std::vector<Declared>> Rules = declaredRequirements(Wishes, Work);
  if (!Rules)
    return refuse(Machine, Step::Requirement, Rules.error());
  Result.HasRequirements = !Rules->empty();
  if (Result.HasRequirements)
    noteUncheckedDevices(Machine, Result);
  if (Wishes.LocalRank && Wishes.PerRank.Tiles)
    splitIntoTiles(Machine, Result);
  for (const Declared &Rule : *Rules) {
    Result.WantsFreeMemory |= Rule.Wanted.readsFreeMemory();
    for (Verdict &Entry : Result.Verdicts)
      if (Entry.isKept())
        applyRequirement(Rule, Entry);
  }

  applyKernelNeeds(Work, Wishes.Mode, Result, [&] {
    applyPreferences(Preferences, Machine.Software, Work, Result);
  });

  Result.KeepsPeers = Wishes.LocalRank && Wishes.PerRank.Peers;
  if (Wishes.LocalRank)
    applyRankShare(Machine, *Wishes.LocalRank, Work, Result);

  if (Result.leavesNothing())
    Result.Messages.push_back(explainEmptyPlan(Machine, Wishes, Result));
  return Result;
}

std::string Request::sourceOf(std::string_view Variable) const {
  auto Found = Places.find(Variable);
  return Found == Places.end() ? std::string(Variable) : Found->second;
}

std::vector<const Device *> Plan::kept() const {
  std::vector<const Device *> Devices;
  for (const Verdict &Each : Verdicts)
    if (Each.isKept())
      Devices.push_back(Each.Target);
  return Devices;
}

bool Plan::leavesNothing() const {
  // With no other device in the machine, the host device is all that is meant.
  if (HasHostDevice && Verdicts.empty())
    return false;
  return std::ranges::none_of(Verdicts, &Verdict::isKept) &&
         std::ranges::all_of(passedThrough(), &Term::Negative);
}

bool Plan::reaches(Backend Api) const {
  return !Refused && Chosen.mayReach(Api);
}

std::vector<Term> Plan::passedThrough() const {
  std::vector<Term> Terms;
  for (const Term &Each : Chosen.Terms)
    if (Each.Api && !isScanned(*Each.Api) && reaches(*Each.Api))
      Terms.push_back(Each);
  return Terms;
}

void Verdict::hide(Step By, std::string Why) {
  HiddenBy = By;
  Reason = std::move(Why);
}

void Verdict::remark(const std::string &Text) {
  Reason += (Reason.empty() || Text.empty() ? "" : "; ") + Text;
}

std::string_view nameOf(Policy Mode) {
  constexpr std::array Names{"auto", "strict", "selector", "off"};
  return Names[size_t(Mode)];
}

std::string_view nameOf(Step Which) {
  constexpr std::array Names{"stack",   "selector",   "requirement",
                             "kernels", "preference", "rank"};
  return Names[size_t(Which)];
}

} // namespace syclect
