// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The numbers by which selectors and the vendors' masks name devices.

#include "scan/survey/Numbering.h"

#include "scan/survey/Allowlist.h"
#include "scan/survey/Discovery.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>
#include <span>

namespace syclect {
namespace {

/// DPC++ reaches CUDA and HIP through adapters that are installed separately.
bool lacksAdapter(const Stack &Software, Backend Kind) {
  if ((Kind != Backend::Cuda && Kind != Backend::Hip) ||
      variable("UR_ADAPTERS_SEARCH_PATH") || variable("UR_ADAPTERS_FORCE_LOAD"))
    return false;
  for (const std::string &Name :
       {fmt::format("libur_adapter_{}.so.0", nameOf(Kind)),
        fmt::format("libpi_{}.so", nameOf(Kind))})
    if (isInstalled(Name) ||
        isInstalled(folderOf(Software.RuntimeLibrary) + "/" + Name))
      return false;
  return true;
}

/// Gives the parts what they have from their root.
void labelParts(Device &Parent) {
  for (Device &Part : Parent.Parts) {
    Part.Path = Parent.Path;
    Part.Path.push_back(Part.Position);
    Part.Driver = Parent.Driver;
    Part.Unlisted = Parent.Unlisted;
    labelParts(Part);
  }
}

/// CUDA and HIP number the devices in the order of the mask, without repeats.
void maskByOrder(std::span<Device> Roots, const std::string &Mask) {
  std::vector<std::string_view> Entries;
  for (std::string_view Entry : split(Mask, ','))
    if (!std::ranges::count(Entries, trim(Entry)))
      Entries.push_back(trim(Entry));
  for (Device &Root : Roots)
    if (Mask.empty())
      Root.MaskEntry = std::to_string(Root.Position);
    else if (Root.Position < Entries.size())
      Root.MaskEntry = Entries[Root.Position];
}

/// The tiles that a mask names of each device; none if it names the whole.
using AffinityMask = std::map<uint64_t, std::vector<uint64_t>>;

AffinityMask parseAffinityMask(std::string_view Mask, bool HasTiles) {
  std::map<uint64_t, std::set<std::optional<uint64_t>>> Named;
  for (std::string_view Entry : split(Mask, ',')) {
    std::vector<std::string_view> Numbers = split(trim(Entry), '.');
    if (auto Root = parseDecimal(Numbers[0]);
        Root && (HasTiles || Numbers.size() == 1))
      Named[*Root].insert(Numbers.size() > 1 ? parseDecimal(Numbers[1])
                                             : std::nullopt);
  }
  AffinityMask Result;
  for (const auto &[Root, Tiles] : Named) {
    Result[Root];
    if (!Tiles.contains(std::nullopt))
      for (std::optional<uint64_t> Tile : Tiles)
        Result[Root].push_back(*Tile);
  }
  return Result;
}

void setAffinityEntries(Device &Root, uint64_t Number,
                        const std::vector<uint64_t> &Tiles) {
  std::vector<std::string> Entries;
  Entries.reserve(Tiles.size());
  for (uint64_t Tile : Tiles)
    Entries.push_back(fmt::format("{}.{}", Number, Tile));
  Root.MaskEntry =
      Entries.empty() ? std::to_string(Number) : join(Entries, ",");
  for (Device &Part : Root.Parts)
    Part.MaskEntry = Part.Position < Entries.size()
                         ? Entries[Part.Position]
                         : fmt::format("{}.{}", Number, Part.Position);
}

/// Level Zero's mask is a set, and devices keep the machine's order. Where
/// tiles are roots, it counts tiles and "card.tile" means nothing.
void maskBySet(std::span<Device> Roots, const std::string &Mask,
               const std::optional<std::string> &Hierarchy) {
  AffinityMask Named = parseAffinityMask(Mask, /*HasTiles=*/false);
  // The default hierarchy depends on the driver, so go by what it showed.
  auto NeedsTiles = [&](const Device &Root) {
    return !Root.Parts.empty() || Root.Position >= Named.size();
  };
  if (Hierarchy ? *Hierarchy == "COMPOSITE"
                : std::ranges::any_of(Roots, NeedsTiles))
    Named = parseAffinityMask(Mask, /*HasTiles=*/true);
  for (Device &Root : Roots)
    if (Named.empty()) {
      setAffinityEntries(Root, Root.Position, {});
    } else if (Root.Position < Named.size()) {
      const auto &[Number, Tiles] = *std::next(Named.begin(), Root.Position);
      setAffinityEntries(Root, Number, Tiles);
    }
}

} // namespace

void sortPlatforms(std::vector<Device> &Roots) {
  std::map<std::pair<unsigned, unsigned>, std::array<int, 3>> Counts;
  for (const Device &Root : Roots)
    if (Root.Api == Backend::OpenCL) {
      auto &[Gpus, Cpus, All] = Counts[{Root.Driver, Root.Platform}];
      Gpus -= Root.Type == DeviceType::Gpu;
      Cpus -= Root.Type == DeviceType::Cpu;
      --All;
    }
  std::ranges::stable_sort(Roots, {}, [&](const Device &Root) {
    return std::pair(Root.Api, Counts[{Root.Driver, Root.Platform}]);
  });
}

void markUnlisted(Inventory &Machine) {
  if (Machine.Software.Runtime != SyclRuntime::Dpcpp)
    return;
  Expected<Allowlist> List = Allowlist::of(Machine.Software);
  if (!List)
    Machine.Warnings.push_back(List.error().Message);
  for (Device &Root : Machine.Devices)
    if (Root.isOnBannedPlatform())
      Root.Unlisted = "DPC++ does not use this OpenCL platform";
    else if (lacksAdapter(Machine.Software, Root.Api))
      Root.Unlisted =
          fmt::format("this DPC++ has no {} adapter", nameOf(Root.Api));
    else if (List && !List->allows(Root))
      Root.Unlisted = "not in " + List->Origin;
}

void assignLabels(std::vector<Device> &Roots) {
  // Banned platforms go last for any stack, so that a label seldom depends on
  // it.
  std::ranges::stable_sort(Roots, {}, [](const Device &Root) {
    return std::pair(Root.Api,
                     !Root.Unlisted.empty() || Root.isOnBannedPlatform());
  });
  std::map<Backend, unsigned> Next;
  for (Device &Root : Roots) {
    Root.Path = {Next[Root.Api]++};
    labelParts(Root);
  }
}

void assignMaskEntries(Inventory &Machine,
                       const std::optional<std::string> &Hierarchy) {
  auto RootsOf = [&](Backend Kind) {
    return std::span(
        std::ranges::equal_range(Machine.Devices, Kind, {}, &Device::Api));
  };
  std::map<std::string, std::string> Masks = Machine.Masks;
  maskBySet(RootsOf(Backend::LevelZero), Masks["ZE_AFFINITY_MASK"], Hierarchy);
  maskByOrder(RootsOf(Backend::Cuda), Masks["CUDA_VISIBLE_DEVICES"]);
  // HIP falls back on CUDA's variable.
  const std::string &Hip = Masks["HIP_VISIBLE_DEVICES"];
  maskByOrder(RootsOf(Backend::Hip),
              Hip.empty() ? Masks["CUDA_VISIBLE_DEVICES"] : Hip);
}

} // namespace syclect
