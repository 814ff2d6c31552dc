// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The mask is a set of numbers that count one driver's devices, across all of
/// its handles. Where tiles are roots, it counts tiles and "card.tile" means
/// nothing.

#include "scan/drivers/AffinityMask.h"

#include "support/Environment.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace syclect {
namespace {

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

/// The roots in the order in which the mask counts them; none if that cannot be
/// told. A newer driver has a handle for each family of products, and orders
/// the handles by another rule.
std::vector<Device *> inMaskOrder(std::vector<Device> &Roots) {
  std::vector<Device *> Order;
  Order.reserve(Roots.size());
  for (Device &Root : Roots)
    Order.push_back(&Root);
  if (Roots.empty() || Roots.back().Platform == 0)
    return Order;
  bool ByAddressAlone =
      variable("ZE_ENABLE_PCI_ID_DEVICE_ORDER").value_or("0") != "0";
  auto Key = [&](const Device *Root) {
    return std::pair(!ByAddressAlone && Root->Integrated == true, Root->Pci);
  };
  std::ranges::stable_sort(Order, {}, Key);
  auto IsAmbiguous = [&](const Device *First, const Device *Second) {
    return First->Platform != Second->Platform &&
           Key(First).first == Key(Second).first &&
           (!First->Pci || First->Pci == Second->Pci);
  };
  if (std::ranges::adjacent_find(Order, IsAmbiguous) != Order.end())
    Order.clear();
  return Order;
}

} // namespace

void setAffinityMaskEntries(std::vector<Device> &Roots) {
  std::string Mask = variable(maskVariableOf(Backend::LevelZero)).value_or("");
  std::optional<std::string> Hierarchy = variable("ZE_FLAT_DEVICE_HIERARCHY");
  AffinityMask Named = parseAffinityMask(Mask, /*HasTiles=*/false);
  // The default hierarchy depends on the driver, so go by what it showed.
  auto HasParts = [](const Device &Root) { return !Root.Parts.empty(); };
  if (Hierarchy
          ? *Hierarchy == "COMPOSITE"
          : Roots.size() > Named.size() || std::ranges::any_of(Roots, HasParts))
    Named = parseAffinityMask(Mask, /*HasTiles=*/true);
  std::vector<Device *> Order = inMaskOrder(Roots);
  for (size_t I = 0; I < Order.size(); ++I)
    if (Named.empty()) {
      setAffinityEntries(*Order[I], I, {});
    } else if (I < Named.size()) {
      const auto &[Number, Tiles] = *std::next(Named.begin(), ptrdiff_t(I));
      setAffinityEntries(*Order[I], Number, Tiles);
    }
}

} // namespace syclect
