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

#include "plan/Choice.h"
#include "plan/Fit.h"

#include <algorithm>

namespace syclect {

bool adaptsTo(const Workload &Work, const Need &What) {
  std::string_view Feature = What.Feature;
  if (Work.OnlySizesLaunchesBy.contains(Feature))
    return false;
  bool IsAspect = Feature != feature::SubGroup &&
                  Feature != feature::WorkGroup &&
                  Feature != feature::LocalMemory && !What.Failure;
  return Work.AdaptsTo.contains(Feature) ||
         (IsAspect && Work.MayAdaptToAspects);
}

namespace {

enum class Rule { Fits, Everywhere, InLibrary, PicksItself, SomeKernels };

struct Ruling {
  Rule By = Rule::Fits;
  Lack Cause;
};

/// The program's needs, sorted by the rule that they fall under.
class Needs {
public:
  Needs(const Workload &Work, const Plan &Decision);

  Ruling ruleOn(const Device &Target) const;
  /// Absent if the device can run all unadapted kernels.
  std::optional<Lack> lackInAnyKernel(const Device &Target) const;
  /// Adds what a device that fits may lack all the same.
  void addDoubts(Verdict &Entry) const;
  /// Adds a need of host code that hides nothing, because every device lacks
  /// it.
  void addCommonLack(Verdict &Entry) const;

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
    if (What.Certain && !adaptsTo(Work, What) && !OfferedByNone.mentions(What))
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

/// Absent unless the code is of the device's kind, but for other chips.
std::optional<Lack> wrongChip(const Device &Target,
                              const CodeTargets &Targets) {
  if (hasCodeFor(Target, Targets) || !seemsToHaveCodeFor(Target, Targets))
    return std::nullopt;
  return MissingCode{Targets};
}

std::optional<Lack> Needs::lackInAnyKernel(const Device &Target) const {
  if (std::optional<Demand> Unmet = InAll.unmet(Target))
    return *Unmet;
  return wrongChip(Target,
                   Work.OwnTargets.empty() ? Work.Targets : Work.OwnTargets);
}

Ruling Needs::ruleOn(const Device &Target) const {
  if (std::optional<Lack> Cause = wrongChip(Target, Work.Targets))
    return {Rule::Everywhere, *Cause};
  if (auto Unmet = InAll.unmetByAll(Target, Work.Kernels.size()))
    return {Rule::Everywhere, *Unmet};
  std::optional<Demand> Own = InProgram.unmet(Target);
  if (auto Unmet = OnEveryPath.unmet(Target))
    return {Rule::Everywhere, Own.value_or(*Unmet)};
  if (std::optional<Lack> Cause =
          Own ? *Own : wrongChip(Target, Work.OwnTargets))
    return {Work.PicksDevices ? Rule::PicksItself : Rule::SomeKernels, *Cause};
  if (auto Unmet = InAll.unmet(Target))
    return {Rule::InLibrary, *Unmet};
  return {};
}

void Needs::addCommonLack(Verdict &Entry) const {
  std::optional<Demand> Unmet = OfferedByNone.unmet(*Entry.Target);
  if (!Unmet)
    return;
  Entry.Reasons.emplace_back(reason::Lacks{*Unmet, Excuse::NoDeviceHasIt});
  bool IsCertain = std::ranges::count(Work.OnEveryPath, Unmet->What->Feature,
                                      &Need::Feature);
  Entry.Danger =
      std::max(Entry.Danger, IsCertain ? Risk::Certain : Risk::Possible);
}

void Needs::addDoubts(Verdict &Entry) const {
  const Device &Target = *Entry.Target;
  auto Add = [&](Lack What, Excuse KeptFor) {
    Entry.Reasons.emplace_back(reason::Lacks{std::move(What), KeptFor});
  };
  if (!hasCodeFor(Target, Work.Targets)) {
    Add(MissingCode(), Excuse::None);
  } else if (auto Cap = Caps.unmet(Target)) {
    Add(*Cap, Excuse::SizeMayBeSmaller);
    Entry.Danger = Work.PicksDevices ? Risk::None : Risk::Possible;
  } else if (auto Asked = Adapted.unmet(Target)) {
    Add(*Asked, Excuse::AsksFirst);
  } else if (auto Unsure = Possible.unmet(Target)) {
    Add(*Unsure, Excuse::MayNotRun);
  }
}

/// Why a device that lacks something has to stay.
Excuse excuseFor(const Verdict &Entry, Rule By, const Workload &Work,
                 const std::set<DeviceType> &TypesThatFit) {
  DeviceType Type = Entry.Target->Type;
  if (By == Rule::InLibrary)
    return Excuse::InLibrary;
  if (By == Rule::PicksItself)
    return Excuse::PicksItself;
  if (Entry.NamedByIndex)
    return Excuse::NamedByIndex;
  if (TypesThatFit.empty())
    return Excuse::NoOtherFits;
  bool AnotherTypeWillDo = By == Rule::Everywhere &&
                           !Work.SelectedTypes.contains(Type) &&
                           wouldTake(Work, *Entry.Target) != Taking::WrongType;
  return TypesThatFit.contains(Type) || AnotherTypeWillDo
             ? Excuse::None
             : Excuse::NoOtherOfTypeFits;
}

void hideWhereItHelps(const Workload &Work, const Needs &Program,
                      Plan &Decision) {
  std::vector<std::pair<Verdict *, Ruling>> Rulings;
  std::set<DeviceType> TypesThatFit;
  for (Verdict &Each : Decision.Verdicts) {
    if (!Each.isKept())
      continue;
    Rule By =
        Rulings.emplace_back(&Each, Program.ruleOn(*Each.Target)).second.By;
    Each.MayFail = By != Rule::Fits && By != Rule::InLibrary;
    if (!Each.MayFail && hasCodeFor(*Each.Target, Work.Targets))
      TypesThatFit.insert(Each.Target->Type);
  }

  for (auto &[Entry, Found] : Rulings) {
    if (Found.By == Rule::Fits) {
      Program.addDoubts(*Entry);
      continue;
    }
    reason::Lacks Why{Found.Cause,
                      excuseFor(*Entry, Found.By, Work, TypesThatFit)};
    if (Why.KeptFor == Excuse::None) {
      Entry->hide(Step::Kernels, Why);
      continue;
    }
    Entry->Reasons.emplace_back(Why);
    if (Found.By == Rule::Everywhere || Found.By == Rule::SomeKernels)
      Entry->Danger =
          Found.By == Rule::Everywhere ? Risk::Certain : Risk::Possible;
  }
}

void hideStrictly(const Needs &Program, Plan &Decision) {
  for (Verdict &Each : Decision.Verdicts) {
    if (!Each.isKept())
      continue;
    if (std::optional<Lack> Cause = Program.lackInAnyKernel(*Each.Target))
      Each.hide(Step::Kernels, reason::Lacks{*Cause});
    else
      Program.addDoubts(Each);
  }
}

} // namespace

void applyKernelNeeds(const Workload &Work, bool Strictly, Plan &Decision) {
  Needs Program(Work, Decision);
  if (Strictly)
    hideStrictly(Program, Decision);
  else
    hideWhereItHelps(Work, Program, Decision);
  for (Verdict &Each : Decision.Verdicts)
    if (Each.isKept())
      Program.addCommonLack(Each);
}

} // namespace syclect
