// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// All that the user is told of a plan.

#include "plan/Wording.h"

#include "plan/Choice.h"
#include "plan/ClaimWording.h"
#include "plan/Fit.h"
#include "plan/Judge.h"
#include "selector/Mistake.h"
#include "stacks/DeviceCode.h"
#include "stacks/KernelNames.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

using Messages = std::vector<std::string>;

/// What the device has in place of what is wanted, "4 GiB"; empty where there
/// is nothing to add to "no".
std::string describeOffer(const Device &Target, const Requirement &Term) {
  if (Term.AnyOf.size() > 1)
    return {};
  const Criterion &Wanted = Term.AnyOf[0];
  if (Wanted.About == Criterion::Architecture)
    return Target.Architecture;
  if (std::optional<uint64_t> Amount = amountOf(Target, Wanted.About))
    return Wanted.About == Criterion::WorkGroup ? std::to_string(*Amount)
                                                : formatBytes(*Amount);
  if (Wanted.About == Criterion::SubGroup && Target.SubGroupSizes)
    return joinNumbers(*Target.SubGroupSizes, ", ");
  return {};
}

/// The figure by which a term compares devices; empty if there is none.
std::string describeMeasure(const Device &Target, const Requirement &Term) {
  const Criterion &By = Term.AnyOf[0];
  uint64_t Amount =
      By.comparesDevices() ? measureOf(Target, By).value_or(0) : 0;
  if (Amount == 0)
    return {};
  return By.About == Criterion::Fastest ? describeSpeed(By.Speed, Amount)
                                        : formatBytes(Amount);
}

std::string whatToRebuild(const std::vector<std::string> &Binaries) {
  constexpr size_t MostNamed = 3;
  return Binaries.empty()
             ? ""
             : ", and rebuild " + printable(listAtMost(MostNamed, Binaries));
}

/// Words each kind of reason for one device.
struct ReasonText {
  const Verdict &Entry;
  const Device &Target = *Entry.Target;

  static std::string cite(const Declared &Rule, std::string_view Verb,
                          const std::string &Has) {
    return fmt::format("{} {} {}{}", Rule.Source, Verb, Rule.Wanted.Spelling,
                       Has.empty() ? "" : ", and it has " + Has);
  }

  std::string operator()(reason::Unlisted) const {
    return printable(Target.Unlisted);
  }
  std::string operator()(reason::NotSelected) const { return "not selected"; }
  std::string operator()(reason::PartsAreSelected) const {
    return "its parts are selected";
  }
  std::string operator()(const reason::Removed &Why) const {
    return "removed by '" + spell(Why.By) + "'";
  }
  std::string operator()(reason::Refused) const {
    return Entry.HiddenBy == Step::Selector ? "the selector is refused"
                                            : "a requirement is refused";
  }
  std::string operator()(const reason::Unmet &Why) const {
    return cite(Why.Rule, "asks for", describeOffer(Target, Why.Rule.Wanted));
  }
  std::string operator()(const reason::Unchecked &Why) const {
    return cite(Why.Rule, "asks for", "") + ", and the driver does not tell";
  }
  std::string operator()(const reason::Outranked &Why) const {
    return cite(Why.Rule, "prefers", describeMeasure(Target, Why.Rule.Wanted));
  }
  std::string operator()(reason::RivalOfPreferred) const {
    return "it could be taken in place of a preferred device";
  }
  std::string operator()(reason::NotClaimed) const {
    std::string Holders = describeRivals(Target);
    return Holders.empty() ? "the job claims another" : "claimed by " + Holders;
  }
  std::string operator()(reason::SplitIntoTiles) const {
    return "ranks get its tiles";
  }
  std::string operator()(reason::NotThisRanks Why) const {
    return fmt::format("local rank {} has {}", Why.Rank, Why.Own->label());
  }
  std::string operator()(const reason::Lacks &Why) const {
    return std::visit(*this, Why.What) + std::string(describe(Why.KeptFor));
  }

  std::string operator()(const Demand &Cause) const {
    return describe(Cause) + describeExcess(*Cause.What, Target);
  }
  std::string operator()(const MissingCode &Cause) const {
    std::string Advice =
        howToAddCode(Target, Cause.Present) + whatToRebuild(Cause.Binaries);
    bool IsCpu = Target.Type == DeviceType::Cpu;
    if (!seemsToHaveCodeFor(Target, Cause.Present) ||
        (IsCpu && hasTarget(Cause.Present, HostTarget)))
      return "the program has no code for it; " + Advice;
    if (IsCpu)
      return "only Intel's CPU driver runs a program with spir64_x86_64 "
             "code; " +
             Advice;
    return fmt::format("the program is built for {}, and this is {}; {}",
                       describe(Cause.Present), printable(Target.Architecture),
                       Advice);
  }
};

void addNotesOnSelector(const Inventory &Machine, const Wishes &Wanted,
                        const Plan &Decision, Messages &All) {
  if (Wanted.Selection->Forgiven) {
    // Without the "*:*" that the plan adds to negative terms.
    std::vector<Term> Terms = Decision.Chosen.Terms;
    if (std::ranges::all_of(Wanted.Selection->Terms, &Term::Negative))
      Terms.pop_back();
    All.push_back(fmt::format("{} is read as '{}'; that spelling is portable",
                              selectorSourceOf(Wanted), spell(Terms)));
  }
  // With nothing left, one message says so for the whole selector.
  if (!Decision.Unmatched.empty() && !Decision.kept().empty())
    All.push_back(fmt::format("'{}' in {} names no device; there are {}",
                              spell(Decision.Unmatched),
                              selectorSourceOf(Wanted), listLabels(Machine)));
}

/// A device that the scan did not see is held to no requirement. An .icd file
/// left behind by a removed driver is common, and not worth a word.
void addUncheckedDevices(const Inventory &Machine, const Plan &Decision,
                         Messages &All) {
  constexpr std::string_view Start =
      "the declared requirements cannot be checked on";
  for (const Driver &Each : Machine.Drivers)
    if (Decision.reaches(Each.Api) &&
        (Each.failedToStart() ||
         (Each.IsInDoubt && Each.Api != Backend::OpenCL)))
      All.push_back(printable(fmt::format(
          "{} any device of the {} driver {}, which {}", Start,
          nameOf(Each.Api), Each.Library,
          Each.failedToStart() ? Each.Fault->Message
                               : "may have more than the scan saw")));
  for (Backend Api : AllBackends)
    if (!isScanned(Api) && Decision.reaches(Api) &&
        Machine.Software.Adapters.contains(nameOf(Api)))
      All.push_back(fmt::format("{} {} devices, which are never scanned", Start,
                                nameOf(Api)));
}

/// Any hidden device may be the one that this program would have picked.
void addHiddenFromPicker(const Plan &Decision, Messages &All) {
  std::vector<std::string> Titles;
  const Verdict *First = nullptr;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.HiddenBy == Step::Kernels) {
      Titles.push_back(Each.Target->title());
      First = First ? First : &Each;
    }
  if (First && !Decision.kept().empty())
    All.push_back(
        fmt::format("hiding {}, so the devices' numbers have moved: {}",
                    listAtMost(3, Titles), describe(*First)));
}

std::string describeEmptyPlan(const Inventory &Machine, const Wishes &Wanted,
                              const Workload &Work, const Plan &Decision) {
  for (const Driver &Each : Machine.Drivers)
    if (Each.Fault && Each.Fault->Cause == DriverFault::Deadline)
      return printable(fmt::format("the {} driver {} {}, but no other has a "
                                   "device, so the program waits for it",
                                   nameOf(Each.Api), Each.Library,
                                   Each.Fault->Message));
  constexpr size_t MostReasons = 8;
  std::vector<std::string> Reasons;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.HiddenBy > Step::Selector && Reasons.size() < MostReasons &&
        !isUnusedRoute(*Each.Target, Machine, Work))
      Reasons.push_back(Each.Target->title() + ": " + describe(Each));
  std::string Start =
      Decision.Runtime->AddHostDevice
          ? "no device is left, though the host device is always listed:"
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
  return fmt::format("{} {}={} selects none of {}", Start,
                     selectorSourceOf(Wanted),
                     quote(Wanted.find("selector")->Text), Labels);
}

} // namespace

std::string adviceToRebuild(const Device &Target, const Workload &Work) {
  return howToAddCode(Target, Work.Targets) +
         whatToRebuild(binariesWithoutCodeFor(Target, Work));
}

std::string describe(const Verdict &Entry) {
  std::vector<std::string> Parts;
  Parts.reserve(Entry.Reasons.size());
  for (const Reason &Each : Entry.Reasons)
    Parts.push_back(std::visit(ReasonText{Entry}, Each));
  return join(Parts, "; ");
}

std::string describe(const Demand &Cause) {
  std::string Who = Cause.By ? "kernel '" + shortName(nameOf(*Cause.By)) + "'"
                             : "the program";
  Who = withLocation(Who, Cause.By ? Cause.By->Where : Cause.What->Where);
  constexpr std::array Failures{
      " does not build there: ",
      " does not build there: in another kernel of its image, ",
      " cannot be launched there: "};
  if (const std::optional<FailedBuild> &Failure = Cause.What->Failure)
    return Who + Failures[Failure->What] + printable(Failure->Cause);
  return Who + " needs " + describe(*Cause.What);
}

std::string describe(const PreferenceEffect &Effect) {
  constexpr size_t MostLabels = 4;
  std::vector<std::string> Labels;
  for (const Device *Each : Effect.Kept) {
    std::string Figure = describeMeasure(*Each, Effect.Rule.Wanted);
    Labels.push_back(Each->label() +
                     (Figure.empty() ? "" : " (" + Figure + ")"));
  }
  return Labels.empty() ? "decides nothing: no candidate is known to meet it"
                        : "keeps " + listAtMost(MostLabels, Labels);
}

std::string describe(const Move &Made) {
  const Verdict &From = *Made.From;
  return fmt::format("skipping {}: {}; using {}", From.Target->title(),
                     From.HiddenBy >= Step::Claim
                         ? std::visit(ReasonText{From}, From.Fit.Cause)
                         : describe(From),
                     Made.To->title());
}

bool isUnusedRoute(const Device &Target, const Inventory &Machine,
                   const Workload &Work) {
  return Target.Api == Backend::OpenCL &&
         groupOf(Target.Api, Machine.Software) &&
         std::ranges::any_of(Machine.Devices, [&](const Device &Twin) {
           return Twin.Api == Work.AsksThrough && Twin.Api != Target.Api &&
                  areOneGpu(Twin, Target);
         });
}

std::string_view outcomeOf(const Verdict &Entry) {
  return Entry.IsAvoided ? "avoided" : Entry.isKept() ? "kept" : "hidden";
}

std::string describe(const Refusal &Why) {
  return fmt::format("{} is refused, so no device is visible: {}", Why.Source,
                     Why.Cause.Message);
}

std::optional<std::string> describeIdleGpu(const Workload &Work,
                                           const Plan &Decision) {
  const Device *Card = idleCard(Work, Decision);
  if (!Card)
    return std::nullopt;
  return fmt::format(
      "the default is the integrated {}, while the discrete {} is idle",
      defaultChoice(Work, Decision)->title(), Card->title());
}

std::string describeTwoReadings(const Term &What, const Device &AsLabel,
                                const Device &AsFilter) {
  return fmt::format(
      "'{}' has two readings\n    write '{}' for {}, as an old sycl-ls "
      "counted\n    write '{}' for {}, as dpctl counts",
      spell(What), AsLabel.label(), printable(AsLabel.Name), AsFilter.label(),
      printable(AsFilter.Name));
}

std::string selectorSourceOf(const Wishes &Wanted) {
  const Wish &Written = *Wanted.find("selector");
  return Written.Source + (Written.From == Wish::Variable ? "" : ": selector");
}

std::string sourceOf(const Declaration &Own) {
  if (Own.Where.Line)
    return "the declaration at " + describe(Own.Where);
  return Own.IsPreference ? "the program" : "the program's build";
}

std::string listLabels(const Inventory &Machine) {
  constexpr size_t MostLabels = 16;
  std::vector<std::string> Titles;
  for (const Device &Root : Machine.Devices)
    if (Root.Unlisted.empty())
      Titles.push_back(Root.title() +
                       (Root.Parts.empty()
                            ? ""
                            : fmt::format(" in {} parts", Root.Parts.size())));
  return listAtMost(MostLabels, Titles);
}

Messages problemsOf(const Wishes &Wanted, const Plan &Decision) {
  Messages All = Wanted.Problems;
  for (const auto &[Source, Mistake] : Decision.BadPreferences)
    All.push_back(
        fmt::format("ignoring what {} prefers: {}", Source, Mistake.Message));
  for (const auto &[Rule, Cards] : Decision.AmbiguousUuids) {
    std::vector<std::string> Ids;
    Ids.reserve(Cards.size());
    for (const Device *Each : Cards)
      Ids.push_back(
          fmt::format("{} is {}", Each->label(), printable(Each->Id)));
    All.push_back(fmt::format(
        "'{}' in {} fits several devices, so give more digits: {}",
        printable(Rule.Wanted.Spelling), Rule.Source, listAtMost(4, Ids)));
  }
  return All;
}

Messages messagesOf(const Inventory &Machine, const Wishes &Wanted,
                    const Workload &Work, const Plan &Decision) {
  if (Decision.Refused)
    return {describe(*Decision.Refused)};
  if (Wanted.Mode == Policy::Off)
    return {};
  Messages All = problemsOf(Wanted, Decision);
  All.insert(All.end(), Work.Problems.begin(), Work.Problems.end());
  std::ranges::transform(Machine.Warnings, std::back_inserter(All), printable);
  if (!Machine.Offer.empty())
    All.push_back(printable(Machine.Offer));
  addNotesOnSelector(Machine, Wanted, Decision, All);
  if (Decision.HasRequirements)
    addUncheckedDevices(Machine, Decision, All);
  if (Decision.MissesSteering && !Machine.Software.SteeringObstacle.empty())
    All.push_back(printable(fmt::format(
        "selectors are not steered, because {}; a device is hidden instead, "
        "unless the program lists devices",
        Machine.Software.SteeringObstacle)));
  if (Wanted.PerRank.Tiles && Wanted.LocalRank && Wanted.LocalRank->IndexesList)
    All.emplace_back("per-rank 'tiles' has no effect under torchrun, where "
                     "each rank sees the whole list of devices");
  if (Work.PicksDevices)
    addHiddenFromPicker(Decision, All);
  if (std::optional<std::string> Short = describeShortClaim(Wanted, Decision))
    All.push_back(*Short);
  if (Decision.leavesNothing())
    All.push_back(describeEmptyPlan(Machine, Wanted, Work, Decision));
  return All;
}

} // namespace syclect
