// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which devices a program would take, of those that it sees.

#include "plan/Choice.h"

#include "plan/Fit.h"
#include "stacks/DeviceCode.h"

#include <algorithm>

namespace syclect {

namespace {

bool isAlwaysListed(const Device &Target) {
  return Target.Api == Backend::Host;
}

/// Only some kernels need what First lacks, and a run may launch none of them.
/// So the move must cost that run nothing.
bool isSurelyNoWorse(const Verdict &Other, const Verdict &First) {
  const Fitness &Old = First.Fit, &New = Other.Fit;
  return New.Failure == Risk::None &&
         classOf(*Other.Target, First.Target->Integrated.has_value()) >=
             classOf(*First.Target, false) &&
         std::ranges::includes(Old.Unknown, New.Unknown) &&
         std::ranges::includes(Old.Unmet, New.Unmet);
}

bool losesTo(const Verdict &First, const Verdict &Other) {
  if (!Other.isKept() || !Other.Fit.HasCode ||
      Other.Fit.Failure == Risk::Certain)
    return false;
  if (First.Preference == Verdict::Outranked &&
      Other.Preference == Verdict::Winner)
    return true;
  // A guess does not undo the user's preference.
  return First.Fit.Failure == Risk::Certain ||
         (First.Fit.Failure == Risk::Possible && First.Fit.GuessMoves &&
          Other.Preference != Verdict::Outranked &&
          isSurelyNoWorse(Other, First));
}

} // namespace

int classOf(const Device &Target, bool AssumedIntegrated) {
  if (Target.Type == DeviceType::Gpu)
    return Target.Integrated.value_or(AssumedIntegrated) ? 2 : 3;
  return Target.Type == DeviceType::Cpu ? 1 : 0;
}

std::vector<const Verdict *>
replacementsFor(const Verdict &First, std::vector<const Verdict *> Accepted) {
  std::erase_if(Accepted, [&](const Verdict *Each) {
    return !First.IsAvoided || !losesTo(First, *Each);
  });
  narrowTo(Accepted, [All = Accepted](const Verdict *Each) {
    return !Each->IsAvoided ||
           std::ranges::none_of(All, [&](const Verdict *Other) {
             return losesTo(*Each, *Other);
           });
  });
  return Accepted;
}

void markAvoided(Plan &Decision) {
  for (Verdict &Each : Decision.Verdicts)
    Each.IsAvoided =
        Each.isKept() &&
        (Each.Fit.Failure != Risk::None ||
         Each.Preference == Verdict::Outranked) &&
        std::ranges::any_of(Decision.Verdicts, [&](const Verdict &Other) {
          return losesTo(Each, Other);
        });
}

void hideAvoided(const Stack &Software, const Workload &Work, Plan &Decision) {
  auto *CanPassOver = Decision.Runtime->CanPassOver;
  for (Verdict &Each : Decision.Verdicts) {
    if (!Each.IsAvoided ||
        (Software.HasSteerableChoice &&
         (!CanPassOver || CanPassOver(*Each.Target, Work.Targets))))
      continue;
    Decision.MissesSteering = true;
    Each.IsAvoided = false;
    if (Work.PicksDevices || Each.NamedByIndex || isAlwaysListed(*Each.Target))
      continue;
    DeviceType Type = Each.Target->Type;
    if (std::ranges::any_of(Decision.Verdicts, [&](const Verdict &Other) {
          return losesTo(Each, Other) &&
                 wouldTake(Work, *Other.Target) == Taking::Yes &&
                 (Other.Target->Type == Type ||
                  !Work.SelectedTypes.contains(Type));
        }))
      Each.HiddenBy = Each.Preference == Verdict::Outranked ? Step::Preference
                                                            : Step::Kernels;
  }
}

std::vector<Move> movesIn(const Workload &Work, const Plan &Decision) {
  const Device *Share = !Decision.RankDevices.empty() ? Decision.RankDevices[0]
                        : !Decision.Claimed.empty()   ? Decision.Claimed[0]
                                                      : nullptr;
  std::vector<Move> Moves;
  for (auto [Before, After] : Decision.Choices) {
    const Verdict *Left = Decision.verdictOn(Before);
    if (!Left || !After || After == Before ||
        std::ranges::count(Moves, Left, &Move::From))
      continue;
    // A program that picks is told of hidden devices in any case.
    if (Left->HiddenBy == Step::Kernels
            ? !Work.PicksDevices
            : Left->IsAvoided && Left->Fit.Failure != Risk::None)
      Moves.push_back({Left, Share ? Share : After});
  }
  if (!Share || !Moves.empty())
    return Moves;
  // A device that would be avoided is not shared out, and so is hidden.
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.HiddenBy >= Step::Claim && Each.Fit.Failure != Risk::None &&
        wouldTake(Work, *Each.Target) == Taking::Yes &&
        classOf(*Each.Target, false) >= classOf(*Share, false) &&
        losesTo(Each, *Decision.verdictOn(Share)))
      return {{&Each, Share}};
  return {};
}

bool isBoundToFail(const Workload &Work, const Plan &Decision) {
  if (Decision.kept().empty())
    return Decision.leavesNothing();
  return std::ranges::none_of(Decision.Verdicts, [&](const Verdict &Each) {
    return Each.isKept() && Each.Danger != Risk::Certain &&
           wouldTake(Work, *Each.Target) == Taking::Yes;
  });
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

const Device *choiceOf(std::optional<DeviceType> Type, const Workload &Work,
                       const Plan &Decision) {
  const RuntimeRow &Runtime = *Decision.Runtime;
  // Code for the device outranks all else.
  auto Score = [&](const Verdict *Each) {
    const Device &Target = *Each->Target;
    return std::pair(seemsToHaveCodeFor(Target, Work.Targets),
                     Type && !Runtime.ScoresInAllSelectors
                         ? 0
                         : Runtime.Score(Target.Api, Target.Type));
  };
  std::vector<const Verdict *> Accepted;
  for (const Verdict &Each : Decision.Verdicts)
    if ((Each.isKept() || isAlwaysListed(*Each.Target)) &&
        (!Type || Type == Each.Target->Type))
      Accepted.push_back(&Each);
  if (Accepted.empty())
    return nullptr;
  const Verdict *Best = std::ranges::max(Accepted, {}, Score);
  if (auto Better = replacementsFor(*Best, Accepted); !Better.empty())
    Best = std::ranges::max(Better, {}, Score);
  return Best->Target;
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

const Device *unbeatableChoice(const Workload &Work, const Plan &Decision) {
  const Device *Taken = defaultChoice(Work, Decision);
  if (Work.PicksDevices || !Taken || Taken->Api != Backend::LevelZero ||
      Taken->Type != DeviceType::Gpu)
    return nullptr;
  // A selector may run while only some binaries have registered their code.
  bool HasCode = seemsToHaveCodeFor(*Taken, Work.ExecutableTargets);
  for (const auto &[Library, Targets] : Work.LibraryTargets)
    HasCode &= seemsToHaveCodeFor(*Taken, Targets);
  bool AllTakeIt =
      std::ranges::all_of(standardChoices(Work, Decision),
                          [&](const Device *Each) { return Each == Taken; });
  return HasCode && AllTakeIt ? Taken : nullptr;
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
  // Nobody knows which device a program picks for itself, unless all are alike.
  bool AllAre =
      Work.PicksDevices &&
      std::ranges::none_of(Decision.Verdicts, [](const Verdict &Each) {
        return Each.isKept() && Each.Danger == Risk::None;
      });
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.isKept() && Each.Danger != Risk::None &&
        (std::ranges::count(Choices, Each.Target) || (AllAre && Found.empty())))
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
        Each.isKept() && Each.Fit.Failure == Risk::None &&
        Card.Type == DeviceType::Gpu && Card.Integrated == false &&
        wouldTake(Work, Card) == Taking::Yes)
      return &Card;
  return nullptr;
}

} // namespace syclect
