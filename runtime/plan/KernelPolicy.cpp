// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// For a device that lacks a feature, the first rule that matches decides:
///
/// 1. The program adapts to the feature: kept.
/// 2. Every kernel, or every path that launches one, needs it: hidden.
/// 3. Only some kernels of a library without a record need it: kept.
/// 4. The program lists or scores devices itself: kept.
/// 5. Some kernels need it: hidden if a device of the same type fits.
///
/// Code for another chip of the device's vendor counts as such a feature.
/// Rules 2 and 5 hide a device only while another remains that fits and that
/// the program would take, and never one that the user named by index.

#include "plan/KernelPolicy.h"

#include "plan/Demands.h"
#include "plan/Fit.h"
#include "stacks/DeviceCode.h"
#include "stacks/Dpcpp.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

bool adaptsTo(const Workload &Work, const Need &What) {
  std::string_view Feature = What.Feature;
  if (Work.OnlySizesLaunchesBy.contains(Feature))
    return false;
  bool IsAspect = Feature != feature::SubGroup &&
                  Feature != feature::WorkGroup &&
                  Feature != feature::LocalMemory &&
                  !Feature.starts_with(feature::OtherBuilder);
  return Work.AdaptsTo.contains(Feature) ||
         (IsAspect && Work.MayAdaptToAspects);
}

namespace {

/// The type that a standard selector insists on; none for the default one.
using StandardSelector = std::optional<DeviceType>;

std::vector<StandardSelector> selectorsOf(const Workload &Work) {
  std::vector<StandardSelector> Selectors(Work.SelectedTypes.begin(),
                                          Work.SelectedTypes.end());
  if (Work.UsesDefaultSelector || (Selectors.empty() && !Work.PicksDevices))
    Selectors.emplace_back();
  return Selectors;
}

/// Code for the device outranks all else.
std::pair<bool, int> score(const Device &Target, const Workload &Work) {
  return {seemsToHaveCodeFor(Target, Work.Targets),
          defaultSelectorScore(Target.Api, Target.Type)};
}

/// Null where the selector finds nothing, or takes the host device.
const Verdict *pick(StandardSelector Type, const Workload &Work,
                    const Plan &Decision) {
  const Verdict *Best = nullptr;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.isKept() && (!Type || *Type == Each.Target->Type) &&
        (!Best || score(*Each.Target, Work) > score(*Best->Target, Work)))
      Best = &Each;
  if (Best && Best->Target->Type == DeviceType::Cpu && Decision.HasHostDevice)
    return nullptr;
  return Best;
}

enum class Rule { Fits, Everywhere, InLibrary, PicksItself, SomeKernels };

struct Ruling {
  Rule By = Rule::Fits;
  std::string Cause;

  bool mayHide() const {
    return By == Rule::Everywhere || By == Rule::SomeKernels;
  }
};

/// The program's needs, sorted by the rule that they fall under.
class Needs {
public:
  Needs(const Workload &Work, const Plan &Decision);

  Ruling ruleOn(const Device &Target) const;
  /// Empty if the device can run all unadapted kernels.
  std::string lackInAnyKernel(const Device &Target) const;
  /// A size of work-group that a launch may reach and the device does not.
  std::optional<Demand> exceededCap(const Device &Target) const {
    return Caps.unmet(Target);
  }
  /// What a device that fits may lack all the same; empty if nothing.
  std::string remark(const Device &Target) const;
  /// A need of host code that hides nothing, because every device lacks it.
  std::optional<Risk> offeredByNone(const Device &Target) const;

private:
  void addKernel(const Kernel &Each);
  void addHostNeed(const Need &What, const Plan &Decision);

  const Workload &Work;
  Demands InAll, OnEveryPath, InProgram, Adapted, Possible, Caps, OfferedByNone;
};

Needs::Needs(const Workload &Work, const Plan &Decision) : Work(Work) {
  for (const Kernel &Each : Work.Kernels)
    addKernel(Each);
  for (const Need &What : Work.HostNeeds)
    addHostNeed(What, Decision);
  for (const Need &What : Work.OnEveryPath)
    if (What.Certain && !adaptsTo(Work, What) &&
        !OfferedByNone.mentions(What.Feature))
      OnEveryPath.add({&What});
}

void Needs::addKernel(const Kernel &Each) {
  for (const Need &What : Each.Needs) {
    Demand Next{&What, &Each};
    if (adaptsTo(Work, What)) {
      // oneMKL has kernels for each of a vendor's extensions, which is no news.
      if (!Each.InOpaqueLibrary || !What.Feature.starts_with("ext_"))
        Adapted.add(Next);
    } else if (!What.Certain) {
      (What.Feature == feature::WorkGroup ? Caps : Possible).add(Next);
    } else {
      InAll.add(Next);
      if (!Each.InOpaqueLibrary)
        InProgram.add(Next);
    }
  }
}

void Needs::addHostNeed(const Need &What, const Plan &Decision) {
  auto Offers = [&](const Verdict &Each) {
    return Each.isKept() && !lacks(*Each.Target, What);
  };
  if (adaptsTo(Work, What))
    Adapted.add({&What});
  else if (!What.Certain)
    Possible.add({&What});
  else if (std::ranges::any_of(Decision.Verdicts, Offers))
    InProgram.add({&What});
  else // It tells no devices apart, and must not mask the needs that do.
    OfferedByNone.add({&What});
}

/// Empty unless the code is of the device's kind, but for other chips.
std::string wrongChip(const Device &Target, const CodeTargets &Targets) {
  if (hasCodeFor(Target, Targets) || !seemsToHaveCodeFor(Target, Targets))
    return {};
  return fmt::format("the program is built for {}, and this is {}; add {} to "
                     "-fsycl-targets",
                     describe(Targets), printable(Target.Architecture),
                     printable(syclTargetFor(Target)));
}

std::string Needs::lackInAnyKernel(const Device &Target) const {
  if (std::optional<Demand> Unmet = InAll.unmet(Target))
    return describe(*Unmet);
  return wrongChip(Target,
                   Work.OwnTargets.empty() ? Work.Targets : Work.OwnTargets);
}

Ruling Needs::ruleOn(const Device &Target) const {
  if (std::string Cause = wrongChip(Target, Work.Targets); !Cause.empty())
    return {Rule::Everywhere, Cause};
  if (auto Unmet = InAll.unmetByAll(Target, Work.Kernels.size()))
    return {Rule::Everywhere, describe(*Unmet)};
  std::optional<Demand> Own = InProgram.unmet(Target);
  if (auto Unmet = OnEveryPath.unmet(Target))
    return {Rule::Everywhere, describe(Own.value_or(*Unmet))};
  if (std::string Cause =
          Own ? describe(*Own) : wrongChip(Target, Work.OwnTargets);
      !Cause.empty())
    return {Work.PicksDevices ? Rule::PicksItself : Rule::SomeKernels, Cause};
  if (auto Unmet = InAll.unmet(Target))
    return {Rule::InLibrary, describe(*Unmet)};
  return {};
}

std::optional<Risk> Needs::offeredByNone(const Device &Target) const {
  std::optional<Demand> Unmet = OfferedByNone.unmet(Target);
  if (!Unmet)
    return std::nullopt;
  return Risk{&Target, describe(*Unmet) + ", which no device has",
              std::ranges::count(Work.OnEveryPath, Unmet->What->Feature,
                                 &Need::Feature) != 0};
}

std::string Needs::remark(const Device &Target) const {
  if (!hasCodeFor(Target, Work.Targets))
    return "the program has no code for it; add " +
           printable(syclTargetFor(Target)) + " to -fsycl-targets";
  if (auto Unmet = exceededCap(Target))
    return describe(*Unmet) + ", unless its size stays smaller";
  if (auto Unmet = Adapted.unmet(Target))
    return describe(*Unmet) + ", but the program asks first";
  if (auto Unmet = Possible.unmet(Target))
    return describe(*Unmet) + ", unless that code is never run";
  return {};
}

/// Why a device that a rule would hide has to stay; empty if it can go.
std::string obstacle(const Verdict &Entry, Rule By, const Workload &Work,
                     const std::set<DeviceType> &TypesThatFit) {
  DeviceType Type = Entry.Target->Type;
  if (Entry.NamedByIndex)
    return "the selector names it by index";
  if (TypesThatFit.contains(Type))
    return {};
  if (TypesThatFit.empty())
    return "no other device fits";
  bool TakesAnyType = Work.UsesDefaultSelector || Work.SelectedTypes.empty();
  if (By == Rule::Everywhere && TakesAnyType &&
      !Work.SelectedTypes.contains(Type))
    return {};
  return fmt::format("no other {} fits", nameOf(Type));
}

/// Devices that go for one reason are named together.
std::string skipping(const std::vector<const Verdict *> &Entries) {
  constexpr size_t Most = 3;
  std::vector<std::string> Parts;
  std::set<std::string_view> Reasons;
  for (const Verdict *First : Entries) {
    if (!Reasons.insert(First->Reason).second || Reasons.size() > Most)
      continue;
    std::vector<std::string> Titles;
    for (const Verdict *Each : Entries)
      if (Each->Reason == First->Reason)
        Titles.push_back(Each->Target->title());
    Parts.push_back(fmt::format("skipping {}: {}", listAtMost(Most, Titles),
                                First->Reason));
  }
  if (Reasons.size() > Most)
    Parts.emplace_back("'syclect explain' shows the others");
  return join(Parts, "; ");
}

void tellOnce(Plan &Decision, std::string Message) {
  if (std::ranges::count(Decision.Messages, Message) == 0)
    Decision.Messages.push_back(std::move(Message));
}

/// The kept devices on which the program may fail, and whether it surely will.
using Dangers = std::map<const Verdict *, bool>;

/// What each of the program's selectors takes.
using Picks = std::vector<std::pair<StandardSelector, const Verdict *>>;

/// Tells what has changed for the devices that the program takes.
void tellChanges(const Workload &Work, const Needs &Program,
                 const Picks &Before, Dangers Endangered, Plan &Decision) {
  std::erase_if(Endangered,
                [](const auto &Each) { return !Each.first->isKept(); });
  for (Verdict &Each : Decision.Verdicts)
    if (auto Lack = Program.offeredByNone(*Each.Target);
        Lack && Each.isKept()) {
      Each.remark(Lack->Cause);
      Endangered[&Each] |= Lack->IsCertain;
    } else if (Each.isKept() && !Each.MayFail && !Work.PicksDevices &&
               Program.exceededCap(*Each.Target)) {
      Endangered.emplace(&Each, false);
    }

  std::set<const Verdict *> Told;
  auto Warn = [&](const Verdict &Entry) {
    if (std::ranges::count(Decision.Risks, Entry.Target, &Risk::Target) == 0)
      Decision.Risks.push_back(
          {Entry.Target, Entry.Reason, Endangered.at(&Entry)});
    tellOnce(Decision, fmt::format("warning: {} may fail: {}",
                                   Entry.Target->title(), Entry.Reason));
  };
  for (auto [Type, Former] : Before) {
    const Verdict *Now = pick(Type, Work, Decision);
    if (Former && Former->HiddenBy == Step::Kernels &&
        (Now || Decision.HasHostDevice) && Told.insert(Former).second)
      tellOnce(Decision, skipping({Former}) + "; using " +
                             (Now ? Now->Target->title() : "the host device"));
    if (Endangered.contains(Now))
      Warn(*Now);
  }
  if (!Work.PicksDevices || Decision.kept().empty())
    return;
  // Any device may be the one that this program would have picked.
  std::vector<const Verdict *> Skipped;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.HiddenBy == Step::Kernels && !Told.contains(&Each))
      Skipped.push_back(&Each);
  if (!Skipped.empty())
    tellOnce(Decision, skipping(Skipped));
  if (!Endangered.empty())
    Warn(*Endangered.begin()->first);
}

Dangers hideWhereItHelps(const Workload &Work, const Needs &Program,
                         Plan &Decision) {
  std::vector<std::pair<Verdict *, Ruling>> Rulings;
  std::set<DeviceType> TypesThatFit;
  for (Verdict &Each : Decision.Verdicts) {
    if (!Each.isKept())
      continue;
    Rule By =
        Rulings.emplace_back(&Each, Program.ruleOn(*Each.Target)).second.By;
    if ((By == Rule::Fits || By == Rule::InLibrary) &&
        hasCodeFor(*Each.Target, Work.Targets))
      TypesThatFit.insert(Each.Target->Type);
  }

  Dangers Endangered;
  for (auto &[Entry, Found] : Rulings) {
    Entry->MayFail = Found.By != Rule::Fits && Found.By != Rule::InLibrary;
    if (Found.By == Rule::Fits) {
      Entry->remark(Program.remark(*Entry->Target));
    } else if (!Found.mayHide()) {
      Entry->remark(Found.Cause +
                    (Found.By == Rule::InLibrary
                         ? ", but its library may never launch it"
                         : ", but the program picks devices itself"));
    } else if (std::string Why = obstacle(*Entry, Found.By, Work, TypesThatFit);
               Why.empty()) {
      Entry->hide(Step::Kernels, Found.Cause);
    } else {
      Entry->remark(Found.Cause + "; kept because " + Why);
      Endangered[Entry] = Found.By == Rule::Everywhere;
    }
  }
  return Endangered;
}

void hideStrictly(const Needs &Program, Plan &Decision) {
  for (Verdict &Each : Decision.Verdicts) {
    if (!Each.isKept())
      continue;
    if (std::string Lack = Program.lackInAnyKernel(*Each.Target); !Lack.empty())
      Each.hide(Step::Kernels, Lack);
    else
      Each.remark(Program.remark(*Each.Target));
  }
}

} // namespace

void applyKernelNeeds(const Workload &Work, Policy Mode, Plan &Decision,
                      const std::function<void()> &NextStep) {
  if (Mode == Policy::Selector)
    return NextStep();
  Needs Program(Work, Decision);
  Picks Before;
  for (StandardSelector Type : selectorsOf(Work))
    Before.emplace_back(Type, pick(Type, Work, Decision));
  Dangers Endangered;
  if (Mode == Policy::Strict)
    hideStrictly(Program, Decision);
  else
    Endangered = hideWhereItHelps(Work, Program, Decision);
  NextStep();
  tellChanges(Work, Program, Before, std::move(Endangered), Decision);
}

std::vector<const Device *> acceptableDevices(const Workload &Work,
                                              const Plan &Decision) {
  std::vector<const Device *> Devices = Decision.kept();
  if (!Work.UsesDefaultSelector && !Work.PicksDevices &&
      !Work.SelectedTypes.empty())
    std::erase_if(Devices, [&](const Device *Each) {
      return !Work.SelectedTypes.contains(Each->Type);
    });
  return Devices;
}

bool isStranded(const Workload &Work, const Plan &Decision) {
  if (Decision.kept().empty())
    return Decision.leavesNothing();
  return std::ranges::none_of(
      acceptableDevices(Work, Decision),
      [&](const Device *Each) { return hasCodeFor(*Each, Work.Targets); });
}

const Device *likelyDevice(const Workload &Work, const Plan &Decision) {
  if (Work.PicksDevices)
    return nullptr;
  std::vector<StandardSelector> Selectors = selectorsOf(Work);
  const Verdict *Taken =
      pick(Selectors.size() == 1 ? Selectors[0] : std::nullopt, Work, Decision);
  return Taken ? Taken->Target : nullptr;
}

} // namespace syclect
