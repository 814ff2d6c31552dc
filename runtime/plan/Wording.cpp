// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// All that the user is told of a plan.

#include "plan/Wording.h"

#include "plan/Choice.h"
#include "plan/Fit.h"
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
  std::string operator()(reason::SplitIntoTiles) const {
    return "ranks get its tiles";
  }
  std::string operator()(reason::NotThisRanks Why) const {
    return fmt::format("local rank {} has {}", Why.Rank, Why.Own->label());
  }
  std::string operator()(const reason::Lacks &Why) const {
    return std::visit(*this, Why.What) + (*this)(Why.KeptFor);
  }

  std::string operator()(const Demand &Cause) const { return describe(Cause); }
  std::string operator()(const MissingCode &Cause) const {
    return fmt::format(
        "{}; add {} to -fsycl-targets",
        Cause.ForOtherChips.empty()
            ? "the program has no code for it"
            : fmt::format("the program is built for {}, and this is {}",
                          describe(Cause.ForOtherChips),
                          printable(Target.Architecture)),
        printable(syclTargetFor(Target)));
  }
  std::string operator()(Excuse KeptFor) const {
    switch (KeptFor) {
    case Excuse::None:
      return "";
    case Excuse::AsksFirst:
      return ", but the program asks first";
    case Excuse::MayNotRun:
      return ", unless that code is never run";
    case Excuse::SizeMayBeSmaller:
      return ", unless its size stays smaller";
    case Excuse::InLibrary:
      return ", but its library may never launch it";
    case Excuse::PicksItself:
      return ", but the program picks devices itself";
    case Excuse::NoDeviceHasIt:
      return ", which no device has";
    case Excuse::NamedByIndex:
      return "; kept because the selector names it by index";
    case Excuse::NoOtherFits:
      return "; kept because no other device fits";
    case Excuse::NoOtherOfTypeFits:
      break;
    }
    return fmt::format("; kept because no other {} fits", nameOf(Target.Type));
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

/// Devices that go for one reason are named together.
std::string describeSkipped(const std::vector<const Verdict *> &Entries) {
  constexpr size_t Most = 3;
  std::map<std::string, std::vector<std::string>> Titles;
  for (const Verdict *Each : Entries)
    Titles[describe(*Each)].push_back(Each->Target->title());
  std::vector<std::string> Parts;
  for (const auto &[Why, Named] : Titles)
    if (Parts.size() < Most)
      Parts.push_back(
          fmt::format("skipping {}: {}", listAtMost(Most, Named), Why));
  if (Titles.size() > Most)
    Parts.emplace_back("'syclect explain' shows the others");
  return join(Parts, "; ");
}

/// What the kernels' needs have changed for the devices that the program takes.
void addChanges(const Workload &Work, const Plan &Decision, Messages &All) {
  std::set<const Device *> Named;
  for (auto [Before, After] : Decision.Choices)
    if (const Verdict *Left = Decision.verdictOn(Before);
        Left && Left->HiddenBy == Step::Kernels &&
        (After || Decision.HasHostDevice) && Named.insert(Before).second)
      All.push_back(describeSkipped({Left}) + "; using " +
                    (After ? After->title() : "the host device"));
  // Any device may be the one that this program would have picked.
  std::vector<const Verdict *> Others;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.HiddenBy == Step::Kernels && !Named.contains(Each.Target))
      Others.push_back(&Each);
  if (Work.PicksDevices && !Others.empty() && !Decision.kept().empty())
    All.push_back(describeSkipped(Others));
  for (const Verdict *Each : endangeredChoices(Work, Decision))
    All.push_back(fmt::format("warning: {} may fail: {}", Each->Target->title(),
                              describe(*Each)));
}

std::string describeEmptyPlan(const Inventory &Machine, const Wishes &Wanted,
                              const Plan &Decision) {
  constexpr size_t MostReasons = 8;
  std::vector<std::string> Reasons;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.HiddenBy > Step::Selector && Reasons.size() < MostReasons)
      Reasons.push_back(Each.Target->title() + ": " + describe(Each));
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
  return fmt::format("{} {}={} selects none of {}", Start,
                     selectorSourceOf(Wanted),
                     quote(Wanted.find("selector")->Text), Labels);
}

} // namespace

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
  addChanges(Work, Decision, All);
  if (Decision.leavesNothing())
    All.push_back(describeEmptyPlan(Machine, Wanted, Decision));
  return All;
}

} // namespace syclect
