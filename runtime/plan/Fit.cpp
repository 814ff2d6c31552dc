// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whether one device has what is asked of it.

#include "plan/Fit.h"

#include "stacks/DeviceCode.h"
#include "stacks/dpcpp/Dpcpp.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>

namespace syclect {

static std::optional<bool> offersSubGroup(const Device &Target, uint64_t Size) {
  if (!Target.SubGroupSizes)
    return std::nullopt;
  return std::ranges::count(*Target.SubGroupSizes, Size) != 0;
}

static std::optional<bool> isGpu(const Device &Target, bool Integrated) {
  if (Target.Type != DeviceType::Gpu)
    return false;
  if (!Target.Integrated)
    return std::nullopt;
  return *Target.Integrated == Integrated;
}

/// SYCL promises it for no device. AMD's driver may map a card's memory for the
/// host, and so may that of an integrated GPU.
static std::optional<bool> letsHostUseMemory(const Device &Target) {
  if (Target.Type == DeviceType::Cpu)
    return true;
  bool IsApart = Target.VendorId == infoOf(Backend::LevelZero).VendorId ||
                 Target.VendorId == infoOf(Backend::Cuda).VendorId;
  if (IsApart && isGpu(Target, /*Integrated=*/false) == true)
    return false;
  return std::nullopt;
}

std::optional<uint64_t> amountOf(const Device &Target,
                                 Criterion::Property About) {
  if (About == Criterion::WorkGroup)
    return Target.MaxWorkGroupSize;
  if (About == Criterion::Memory)
    return Target.GlobalMemory;
  if (About == Criterion::FreeMemory)
    return Target.FreeMemory;
  return About == Criterion::LocalMemory ? Target.LocalMemory : std::nullopt;
}

static std::optional<bool> holds(const Device &Target,
                                 const Criterion &Wanted) {
  auto Mentions = [&](const std::string &Text) {
    return lower(Text).find(Wanted.Text) != std::string::npos;
  };
  switch (Wanted.About) {
  case Criterion::Aspect:
    return Target.has(Wanted.Text);
  case Criterion::Discrete:
    return isGpu(Target, /*Integrated=*/false);
  case Criterion::Integrated:
    return isGpu(Target, /*Integrated=*/true);
  case Criterion::SubGroup:
    return offersSubGroup(Target, Wanted.Least);
  case Criterion::WorkGroup:
  case Criterion::Memory:
  case Criterion::FreeMemory:
  case Criterion::LocalMemory:
    if (std::optional<uint64_t> Amount = amountOf(Target, Wanted.About))
      return Wanted.Least <= *Amount && *Amount <= Wanted.Most;
    return std::nullopt;
  case Criterion::Name:
    return Mentions(Target.Name);
  case Criterion::Vendor:
    return Mentions(Target.Vendor);
  case Criterion::Architecture:
    // A CPU's driver need not say that it is no GPU.
    if (Target.Architecture.empty() &&
        (Target.Type == DeviceType::Gpu || Wanted.Text == "x86_64"))
      return std::nullopt;
    return Target.Architecture == Wanted.Text;
  // These name one device, and a device that tells neither is not that one.
  case Criterion::Uuid:
    return digitsOfUuid(Target.Uuid.value_or("")).starts_with(Wanted.Text) ||
           digitsOfUuid(Target.Id).starts_with(Wanted.Text);
  case Criterion::Pci:
    return Target.Pci == Wanted.Text;
  case Criterion::MostMemory:
  case Criterion::MostFreeMemory:
  case Criterion::Fastest:
    break;
  }
  return std::nullopt;
}

std::optional<bool> meets(const Device &Target, const Requirement &Wanted) {
  std::optional<bool> Result = false;
  for (const Criterion &Each : Wanted.AnyOf) {
    std::optional<bool> Holds = holds(Target, Each);
    if (Holds == !Each.Negated)
      return true;
    if (!Holds)
      Result.reset();
  }
  return Result;
}

std::optional<uint64_t> measureOf(const Device &Target, const Criterion &By) {
  if (By.About == Criterion::MostMemory)
    return Target.GlobalMemory;
  if (By.About == Criterion::MostFreeMemory)
    return Target.FreeMemory;
  if (By.Speed == SpeedKind::Fp64 && Target.has("fp64") == false)
    return 0;
  std::optional<uint64_t> Speed = Target.Speeds[size_t(By.Speed)];
  return Speed == 0U ? std::nullopt : Speed;
}

std::optional<Excess> excessOf(const Need &What, const Device &Target) {
  const auto &Limits = What.Feature == feature::Grid ? Target.MaxWorkGroups
                                                     : Target.MaxWorkItemSizes;
  if (!Limits || What.Shape.size() > 3)
    return std::nullopt;
  // A shape of fewer dimensions takes the last, fastest ones.
  auto Own = std::span(*Limits).last(What.Shape.size());
  for (size_t I = 0; I < Own.size(); ++I)
    if (What.Shape[I] > Own[I])
      return Excess{I, What.Shape[I], Own[I]};
  return std::nullopt;
}

std::optional<std::string> requirementFor(const Need &What) {
  if (What.Failure || What.Feature == feature::Grid ||
      What.Feature == feature::FullWorkGroup ||
      What.Feature == feature::Lanes || What.Feature == feature::HostAccess)
    return std::nullopt;
  if (What.Amount == 0)
    return What.Feature;
  return What.Feature + (What.Feature == feature::SubGroup ? "=" : ">=") +
         std::to_string(What.Amount);
}

/// A need is the criterion that the user could have declared for it.
static Criterion criterionOf(const Need &What) {
  if (What.Feature == feature::SubGroup)
    return {.About = Criterion::SubGroup, .Least = What.Amount};
  if (What.Feature == feature::WorkGroup)
    return {.About = Criterion::WorkGroup, .Least = What.Amount};
  if (What.Feature == feature::LocalMemory)
    return {.About = Criterion::LocalMemory, .Least = What.Amount};
  return {.About = Criterion::Aspect, .Text = What.Feature};
}

std::optional<bool> offers(const Device &Target, const Need &What) {
  if (What.Failure)
    return What.Failure->Builder != Target.Builder;
  if (What.Feature == feature::SubGroup && !isEnforcedSubGroupSize(What.Amount))
    return true;
  if (excessOf(What, Target))
    return false;
  // OpenCL limits only the whole range.
  if (What.Feature == feature::Grid)
    return Target.MaxWorkGroups || Target.Api == Backend::OpenCL
               ? std::optional(true)
               : std::nullopt;
  // Only a build can tell otherwise.
  if (What.Feature == feature::FullWorkGroup || What.Feature == feature::Lanes)
    return true;
  if (What.Feature == feature::HostAccess)
    return letsHostUseMemory(Target);
  return holds(Target, criterionOf(What));
}

bool hasCodeFor(const Device &Target, const CodeTargets &Targets) {
  return Targets.empty() ||
         std::ranges::any_of(Targets, [&](const CodeTarget &Code) {
           return runsOn(Code, Target);
         });
}

std::vector<std::string> binariesWithoutCodeFor(const Device &Target,
                                                const Workload &Work) {
  std::vector<std::string> Names;
  for (const auto &[Path, Targets] : Work.LibraryTargets)
    if (!hasCodeFor(Target, Targets))
      Names.push_back(fileNameOf(Path));
  if (!Names.empty() && !hasCodeFor(Target, Work.ExecutableTargets))
    Names.insert(Names.begin(), "the program");
  return Names;
}

} // namespace syclect
