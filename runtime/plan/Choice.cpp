// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which devices a program would take, of those that it sees.

#include "plan/Choice.h"

#include "plan/Fit.h"
#include "stacks/Dpcpp.h"

#include <algorithm>

namespace syclect {

/// With a type, that type's standard selector; else the default one.
static const Device *choiceOf(std::optional<DeviceType> Type,
                              const Workload &Work, const Plan &Decision) {
  // Code for the device outranks all else.
  auto Score = [&](const Device *Target) {
    return std::pair(seemsToHaveCodeFor(*Target, Work.Targets),
                     defaultSelectorScore(Target->Api, Target->Type));
  };
  const Device *Best = nullptr;
  for (const Device *Each : Decision.kept())
    if ((!Type || Type == Each->Type) && (!Best || Score(Each) > Score(Best)))
      Best = Each;
  bool HostWins =
      Best && Best->Type == DeviceType::Cpu && Decision.HasHostDevice;
  return HostWins ? nullptr : Best;
}

Taking wouldTake(const Workload &Work, const Device &Target) {
  bool TakesAnyType = Work.UsesDefaultSelector || Work.PicksDevices ||
                      Work.SelectedTypes.empty();
  if (!TakesAnyType && !Work.SelectedTypes.contains(Target.Type))
    return Taking::WrongType;
  return hasCodeFor(Target, Work.Targets) ? Taking::Yes : Taking::NoCode;
}

std::vector<const Device *> standardChoices(const Workload &Work,
                                            const Plan &Decision) {
  std::vector<const Device *> Choices;
  Choices.reserve(Work.SelectedTypes.size() + 1);
  for (DeviceType Type : Work.SelectedTypes)
    Choices.push_back(choiceOf(Type, Work, Decision));
  if (Work.UsesDefaultSelector)
    Choices.push_back(defaultChoice(Work, Decision));
  return Choices;
}

const Device *defaultChoice(const Workload &Work, const Plan &Decision) {
  return choiceOf(std::nullopt, Work, Decision);
}

const Device *likelyDevice(const Workload &Work, const Plan &Decision) {
  if (Work.PicksDevices)
    return nullptr;
  std::vector<const Device *> Choices = standardChoices(Work, Decision);
  return Choices.size() == 1 ? Choices[0] : defaultChoice(Work, Decision);
}

bool isStranded(const Workload &Work, const Plan &Decision) {
  if (Decision.kept().empty())
    return Decision.leavesNothing();
  return std::ranges::none_of(Decision.kept(), [&](const Device *Each) {
    return wouldTake(Work, *Each) == Taking::Yes;
  });
}

std::vector<const Verdict *> endangeredChoices(const Workload &Work,
                                               const Plan &Decision) {
  std::vector<const Verdict *> Found;
  std::vector<const Device *> Choices = standardChoices(Work, Decision);
  for (const Verdict &Each : Decision.Verdicts)
    // Any device may be the one that a program picks for itself.
    if (Each.isKept() && Each.Danger != Risk::None &&
        (std::ranges::count(Choices, Each.Target) ||
         (Work.PicksDevices && Found.empty())))
      Found.push_back(&Each);
  return Found;
}

const Device *idleCard(const Workload &Work, const Plan &Decision) {
  const Device *Taken = Work.UsesDefaultSelector ? defaultChoice(Work, Decision)
                                                 : likelyDevice(Work, Decision);
  if (!Taken || Taken->Integrated != true || !Decision.Preferences.empty() ||
      Decision.verdictOn(Taken)->NamedByIndex)
    return nullptr;
  for (const Verdict &Each : Decision.Verdicts)
    if (const Device &Card = *Each.Target;
        Each.isKept() && !Each.MayFail && Card.Type == DeviceType::Gpu &&
        Card.Integrated == false && wouldTake(Work, Card) == Taking::Yes)
      return &Card;
  return nullptr;
}

} // namespace syclect
