// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whether one device has what is asked of it.

#include "plan/Fit.h"

#include "stacks/Dpcpp.h"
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

/// The device's limit, for a requirement of an amount.
static std::optional<uint64_t> amountOf(const Device &Target,
                                        Requirement::Property About) {
  if (About == Requirement::WorkGroup)
    return Target.MaxWorkGroupSize;
  if (About == Requirement::Memory)
    return Target.GlobalMemory;
  return About == Requirement::LocalMemory ? Target.LocalMemory : std::nullopt;
}

std::optional<bool> meets(const Device &Target, const Requirement &Wanted) {
  auto Mentions = [&](const std::string &Text) {
    return lower(Text).find(Wanted.Text) != std::string::npos;
  };
  switch (Wanted.About) {
  case Requirement::Aspect:
    return Target.has(Wanted.Text);
  case Requirement::Discrete:
    return isGpu(Target, /*Integrated=*/false);
  case Requirement::Integrated:
    return isGpu(Target, /*Integrated=*/true);
  case Requirement::SubGroup:
    return offersSubGroup(Target, Wanted.Least);
  case Requirement::WorkGroup:
  case Requirement::Memory:
  case Requirement::LocalMemory:
    if (std::optional<uint64_t> Amount = amountOf(Target, Wanted.About))
      return Wanted.Least <= *Amount && *Amount <= Wanted.Most;
    return std::nullopt;
  case Requirement::Name:
    return Mentions(Target.Name);
  case Requirement::Vendor:
    return Mentions(Target.Vendor);
  // These name one device, and a device that tells neither is not that one.
  case Requirement::Uuid:
    return Target.Uuid.value_or("").starts_with(Wanted.Text) ||
           Target.Id.starts_with(Wanted.Text);
  case Requirement::Pci:
    return Target.Pci == Wanted.Text;
  }
  return std::nullopt;
}

std::string describeOffer(const Device &Target, const Requirement &Wanted) {
  if (std::optional<uint64_t> Amount = amountOf(Target, Wanted.About))
    return Wanted.About == Requirement::WorkGroup ? std::to_string(*Amount)
                                                  : formatBytes(*Amount);
  if (Wanted.About == Requirement::SubGroup && Target.SubGroupSizes)
    return joinNumbers(*Target.SubGroupSizes, ", ");
  return {};
}

static bool exceedsItemSizes(const Device &Target,
                             const std::vector<uint64_t> &Shape) {
  if (!Target.MaxWorkItemSizes || Shape.size() > 3)
    return false;
  // A shape of fewer dimensions takes the last, fastest ones.
  return !std::equal(Shape.rbegin(), Shape.rend(),
                     Target.MaxWorkItemSizes->rbegin(), std::less_equal());
}

/// A need is the requirement that the user could have declared for it.
static Requirement requirementOf(const Need &What) {
  if (What.Feature == feature::SubGroup)
    return {.About = Requirement::SubGroup, .Least = What.Amount};
  if (What.Feature == feature::WorkGroup)
    return {.About = Requirement::WorkGroup, .Least = What.Amount};
  if (What.Feature == feature::LocalMemory)
    return {.About = Requirement::LocalMemory, .Least = What.Amount};
  return {.About = Requirement::Aspect, .Text = What.Feature};
}

bool lacks(const Device &Target, const Need &What) {
  if (What.Feature == feature::SubGroup && !isEnforcedSubGroupSize(What.Amount))
    return false;
  return meets(Target, requirementOf(What)) == false ||
         exceedsItemSizes(Target, What.Shape);
}

bool hasCodeFor(const Device &Target, const std::set<std::string> &Targets) {
  return Targets.empty() ||
         std::ranges::any_of(Targets, [&](const std::string &Code) {
           return runsOn(Code, Target);
         });
}

} // namespace syclect
