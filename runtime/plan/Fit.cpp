// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whether one device has what is asked of it.

#include "plan/Fit.h"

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

std::optional<bool> meets(const Device &Target, const Requirement &Wanted) {
  auto Within = [&](std::optional<uint64_t> Amount) -> std::optional<bool> {
    if (!Amount)
      return std::nullopt;
    return Wanted.Least <= *Amount && *Amount <= Wanted.Most;
  };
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
    return Within(Target.MaxWorkGroupSize);
  case Requirement::Memory:
    return Within(Target.GlobalMemory);
  case Requirement::LocalMemory:
    return Within(Target.LocalMemory);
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
  if (Wanted.About == Requirement::WorkGroup && Target.MaxWorkGroupSize)
    return std::to_string(*Target.MaxWorkGroupSize);
  if (Wanted.About == Requirement::Memory && Target.GlobalMemory)
    return formatBytes(*Target.GlobalMemory);
  if (Wanted.About == Requirement::LocalMemory && Target.LocalMemory)
    return formatBytes(*Target.LocalMemory);
  std::vector<std::string> Sizes;
  if (Wanted.About == Requirement::SubGroup && Target.SubGroupSizes)
    for (uint64_t Size : *Target.SubGroupSizes)
      Sizes.push_back(std::to_string(Size));
  return join(Sizes, ", ");
}

static bool exceedsItemSizes(const Device &Target,
                             const std::vector<uint64_t> &Shape) {
  if (!Target.MaxWorkItemSizes || Shape.size() > 3)
    return false;
  // A shape of fewer dimensions takes the last, fastest ones.
  return !std::equal(Shape.rbegin(), Shape.rend(),
                     Target.MaxWorkItemSizes->rbegin(), std::less_equal());
}

bool lacks(const Device &Target, const Need &What) {
  if (What.Feature == feature::SubGroup)
    return What.Amount && offersSubGroup(Target, What.Amount) == false;
  if (What.Feature == feature::WorkGroup)
    return What.Amount > Target.MaxWorkGroupSize.value_or(UINT64_MAX) ||
           exceedsItemSizes(Target, What.Shape);
  if (What.Feature == feature::LocalMemory)
    return What.Amount > Target.LocalMemory.value_or(UINT64_MAX);
  return Target.has(What.Feature) == false;
}

static bool runsOn(std::string_view Code, const Device &Target) {
  if (Code.starts_with("nvptx"))
    return Target.Api == Backend::Cuda;
  if (Code.starts_with("amdgcn"))
    return Target.Api == Backend::Hip;
  if (Code == "native_cpu")
    return false;
  if (!Code.starts_with("spir"))
    return true;
  if (Target.Api != Backend::OpenCL && Target.Api != Backend::LevelZero)
    return false;
  // These three are compiled ahead of time for one type of device.
  if (Code.ends_with("_x86_64"))
    return Target.Type == DeviceType::Cpu;
  if (Code.ends_with("_gen"))
    return Target.Type == DeviceType::Gpu;
  return !Code.ends_with("_fpga") || Target.Type == DeviceType::Accelerator;
}

bool hasCodeFor(const Device &Target, const std::set<std::string> &Targets) {
  return Targets.empty() ||
         std::ranges::any_of(Targets, [&](const std::string &Code) {
           return runsOn(Code, Target);
         });
}

} // namespace syclect
