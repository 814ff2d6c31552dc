// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whether a kernel can run on a device.

#include "plan/Judge.h"

#include "plan/Fit.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

/// Whether the program asks about the need's feature, and may then do without.
static bool adaptsTo(const Workload &Work, const Need &What) {
  if (What.Failure || Work.OnlySizesLaunchesBy.contains(What.Feature))
    return false;
  return Work.AdaptsTo.contains(What.Feature) ||
         (Work.MayAdaptToAspects && feature::isAspect(What.Feature));
}

Excuse excuseFor(const Need &What, const Kernel *By, const Workload &Work) {
  std::optional<bool> IsGuarded;
  if (By && By->IsGuarded.contains(What.Feature))
    IsGuarded = By->IsGuarded.at(What.Feature);
  if (IsGuarded == true && !Work.OnlySizesLaunchesBy.contains(What.Feature))
    return Excuse::AsksFirst;
  if (adaptsTo(Work, What))
    return IsGuarded == false && What.Certain ? Excuse::AsksElsewhere
                                              : Excuse::MayAskFirst;
  if (!What.Certain)
    return What.Feature == feature::WorkGroup ||
                   What.Feature == feature::FullWorkGroup
               ? Excuse::SizeMayBeSmaller
               : Excuse::MayNotRun;
  return By && By->InOpaqueLibrary ? Excuse::InLibrary : Excuse::None;
}

Excuse excuseOn(const Device &Target, const Need &What, const Kernel *By,
                const Workload &Work) {
  Excuse General = excuseFor(What, By, Work);
  auto IsOffered = [&](uint64_t Size) {
    return offers(Target, {What.Feature, Size}) == true;
  };
  if (General != Excuse::AsksFirst && By && What.Feature == feature::SubGroup &&
      std::ranges::any_of(By->OtherSubGroupSizes, IsOffered))
    return Excuse::HasAlternative;
  return General;
}

namespace {

struct Meaning {
  CanRun Answer;
  std::string_view Text;
};

Meaning meaningOf(Excuse Given) {
  switch (Given) {
  case Excuse::AsksFirst:
    return {CanRun::Avoided, ", but the program asks first"};
  case Excuse::HasAlternative:
    return {CanRun::Avoided, ", but the program has it for another size too"};
  case Excuse::MayAskFirst:
    return {CanRun::Unknown, ", but the program may ask first"};
  case Excuse::MayNotRun:
    return {CanRun::Unknown, ", unless that code is never run"};
  case Excuse::SizeMayBeSmaller:
    return {CanRun::Unknown, ", unless its size stays smaller"};
  case Excuse::AsksElsewhere:
    return {CanRun::No, ", and the program asks only elsewhere"};
  case Excuse::InLibrary:
    return {CanRun::No, ", but its library may never launch it"};
  case Excuse::NoDeviceHasIt:
    return {CanRun::No, ", which no device has"};
  case Excuse::None:
    break;
  }
  return {CanRun::No, ""};
}

/// One kernel on one device.
class Hearing {
public:
  Hearing(const Kernel &Which, const Device &Target, const Workload &Work,
          const Evidence &Given)
      : Which(Which), Target(Target), Work(Work), Given(Given) {}

  std::vector<Objection> run() &&;

private:
  void weighNeed(const Need &What);
  void weighAgainstOwnLimit(const Need &What);
  void weighLanes(const Need &What);
  void weighBuild(const KernelBuild &Build);
  Objection &object(const Need &What, std::string Text);

  bool isBuilt() const {
    return Given.Build && Given.Build->What == KernelBuild::Built;
  }

  std::optional<uint64_t> ownLimit() const {
    return isBuilt() ? Given.Build->WorkGroupSize : std::nullopt;
  }

  const Kernel &Which;
  const Device &Target;
  const Workload &Work;
  const Evidence &Given;
  std::vector<Objection> Found;
};

Objection &Hearing::object(const Need &What, std::string Text) {
  Excuse Why = excuseOn(Target, What, &Which, Work);
  // These say no more than the text does, or are about a plan.
  bool IsSaid = !What.Certain && answerDespite(Why) == CanRun::Unknown;
  std::string_view Ending =
      IsSaid || Why == Excuse::InLibrary ? "" : describe(Why);
  return Found.emplace_back(answerDespite(Why), std::move(Text),
                            describeExcess(What, Target) + std::string(Ending),
                            What);
}

void Hearing::weighNeed(const Need &What) {
  bool IsChecked = Given.IsByRuntime && isBuilt() &&
                   !feature::mayBeOnlyInSource(What.Feature);
  bool IsOfUnknownSize = What.Feature == feature::SubGroup && What.Amount == 0;
  // A new build replaces what an earlier one has shown.
  if (IsChecked || IsOfUnknownSize || (What.Failure && Given.Build))
    return;
  if (What.Feature == feature::Lanes)
    return weighLanes(What);
  std::optional<bool> Has = offers(Target, What);
  bool BuildTells = What.Feature == feature::WorkGroup && ownLimit();
  if (Has.value_or(BuildTells) || (BuildTells && What.Amount > ownLimit()))
    return weighAgainstOwnLimit(What);
  Objection &Made = object(
      What, fmt::format("{} {}{}", What.Certain ? "needs" : "may need",
                        describe(What),
                        Has ? "" : ", of which the device does not tell"));
  if (!Has)
    Made.Answer = std::min(Made.Answer, CanRun::Unknown);
}

/// A kernel may allow smaller work-groups than its device.
void Hearing::weighAgainstOwnLimit(const Need &What) {
  bool IsFull = What.Feature == feature::FullWorkGroup;
  if (!IsFull && What.Feature != feature::WorkGroup)
    return;
  std::string_view Is = What.Certain ? "is" : "may be";
  std::optional<uint64_t> Allowed = ownLimit();
  std::optional<uint64_t> Size = IsFull ? Target.MaxWorkGroupSize : What.Amount;
  if (IsFull && (!Allowed || !Size)) {
    Objection &Made = object(
        What,
        fmt::format(
            "{} launched at the device's limit, and its own may be lower", Is));
    Made.Answer = std::min(Made.Answer, CanRun::Unknown);
  } else if (Allowed && Size > Allowed) {
    std::string Launch = IsFull
                             ? fmt::format("at the device's limit of {}", *Size)
                             : "with " + describe(What);
    Objection &Made =
        object(What, fmt::format("{} launched {}, and allows {}", Is,
                                 withLocation(Launch, What.Where), *Allowed));
    if (excuseFor(What, &Which, Work) == Excuse::None)
      Made.Failure = {
          Target.Builder,
          fmt::format("it allows work-groups of {}, not {}", *Allowed, *Size),
          FailedBuild::Launch};
  }
}

/// The compiler chooses among the device's sizes.
void Hearing::weighLanes(const Need &What) {
  std::vector<uint64_t> Sizes;
  if (Target.SubGroupSizes)
    Sizes.assign(Target.SubGroupSizes->begin(), Target.SubGroupSizes->end());
  auto IsEnough = [&](uint64_t Size) { return Size >= What.Amount; };
  // A program that asks for the sizes may keep this kernel for wider devices.
  bool MayBeForOthers = Work.AdaptsTo.contains(feature::SubGroup) &&
                        std::ranges::none_of(Sizes, IsEnough);
  bool IsChosen = isBuilt() && Given.Build->SubGroupSize > 0U;
  if (IsChosen)
    Sizes = {*Given.Build->SubGroupSize};
  if (!Sizes.empty() && std::ranges::all_of(Sizes, IsEnough))
    return;

  Objection &Made = Found.emplace_back(
      CanRun::Unknown, "assumes " + describe(What) + " without requiring them",
      ", and the device does not tell its sizes", What);
  if (Sizes.empty())
    return;
  if (std::ranges::any_of(Sizes, IsEnough)) {
    Made.Ending = fmt::format(", and the compiler may choose {}",
                              std::ranges::min(Sizes));
    return;
  }
  uint64_t Size = std::ranges::max(Sizes);
  Made.Ending = fmt::format(", and {} {}",
                            IsChosen ? "is built with" : "gets at most", Size);
  if (MayBeForOthers || !What.Certain) {
    Made.Ending += describe(Excuse::MayAskFirst);
    return;
  }
  Made.Answer = CanRun::No;
  Made.Failure = {Target.Builder,
                  fmt::format("it assumes sub-groups of {}, and gets {}",
                              What.Amount, Size),
                  FailedBuild::Launch};
}

void Hearing::weighBuild(const KernelBuild &Build) {
  switch (Build.What) {
  case KernelBuild::Built:
    if (Build.LocalMemory > 0U &&
        !std::ranges::count(Which.Needs, feature::LocalMemory, &Need::Feature))
      weighNeed({std::string(feature::LocalMemory), *Build.LocalMemory});
    return;
  case KernelBuild::Incompatible:
    if (std::ranges::none_of(Found, [](const Objection &Each) {
          return Each.Unmet && Each.Unmet->Certain;
        }))
      Found.emplace_back(Work.MayAdaptToAspects || !Work.AdaptsTo.empty()
                             ? CanRun::Unknown
                             : CanRun::No,
                         "is not compatible with this device, as DPC++ finds");
    return;
  case KernelBuild::Failed:
  case KernelBuild::Crashed:
    Found.push_back({.Text = "does not build: " + Build.Cause,
                     .Failure = {{Target.Builder, Build.Cause}}});
    return;
  case KernelBuild::Obstructed:
    Found.push_back({.Text = "builds by itself, but its launch fails with the "
                             "rest of its device image",
                     .Failure = {{Target.Builder, Build.Cause,
                                  FailedBuild::NeighboursBuild}}});
    return;
  case KernelBuild::Unknown:
  case KernelBuild::Doubtful:
    Found.insert(Found.begin(),
                 {CanRun::Unknown, "is not verified: " + Build.Cause});
  }
}

std::vector<Objection> Hearing::run() && {
  if (!Which.NeedsAreKnown && !Given.Needs && !Given.IsByRuntime)
    Found.emplace_back(CanRun::Unknown, "does not say what it needs");
  for (const Need &What : Given.Needs ? *Given.Needs : Which.Needs)
    weighNeed(What);
  if (Given.Build)
    weighBuild(*Given.Build);
  std::ranges::stable_sort(Found, std::greater(), &Objection::Answer);
  return std::move(Found);
}

} // namespace

std::vector<Objection> judge(const Kernel &Which, const Device &Target,
                             const Workload &Work, const Evidence &Given) {
  bool IsUnbuilt = Given.IsByRuntime && Given.Build->What != KernelBuild::Built;
  if (IsUnbuilt && !hasCodeFor(Target, Work.Targets))
    return {{.Text = "has no code for this device, only for " +
                     describe(Work.Targets)}};
  return Hearing(Which, Target, Work, Given).run();
}

std::vector<Objection> judgeHostCode(const Device &Target,
                                     const Workload &Work) {
  // Host code has no image, so the source tells all that it needs.
  Kernel Host;
  for (const Need &What : Work.HostNeeds)
    if (What.Feature == feature::HostAccess || lacks(Target, What))
      Host.Needs.push_back(What);
  return judge(Host, Target, Work);
}

CanRun answerDespite(Excuse Given) { return meaningOf(Given).Answer; }

std::string_view describe(Excuse Given) { return meaningOf(Given).Text; }

std::string describeExcess(const Need &What, const Device &Target) {
  std::optional<Excess> Over = excessOf(What, Target);
  // A work-group that is too large as a whole is said to be so.
  if (!Over || (What.Feature == feature::WorkGroup &&
                What.Amount > Target.MaxWorkGroupSize))
    return "";
  return fmt::format(": {} in dimension {}, where the limit is {}",
                     Over->Extent, Over->Dimension, Over->Limit);
}

} // namespace syclect
