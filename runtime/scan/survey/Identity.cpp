// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Drivers disagree about UUIDs or give none, and tiles share an address. So a
/// place (an address, or the host's CPU) is one device only if no platform
/// shows two there.

#include "scan/survey/Identity.h"

#include "support/Digest.h"

#include <fmt/core.h>

namespace syclect {
namespace {

std::optional<std::string> placeOf(const Device &Root) {
  return Root.Type == DeviceType::Cpu ? "cpu" : Root.Pci;
}

void identifyOccupants(const std::string &Place,
                       const std::vector<Device *> &Roots) {
  std::map<std::pair<unsigned, unsigned>, unsigned> SeenOnPlatform;
  std::optional<std::string> Shared;
  for (Device *Root : Roots) {
    unsigned Nth = SeenOnPlatform[{Root->Driver, Root->Platform}]++;
    Root->Id = Root->Uuid.value_or(fmt::format("{}/{}", Place, Nth));
    // The least, so that the drivers' order does not matter.
    if (Root->Uuid && (!Shared || Root->Uuid < Shared))
      Shared = Root->Uuid;
  }
  if (SeenOnPlatform.size() == Roots.size())
    for (Device *Root : Roots)
      Root->Id = Shared.value_or(Place);
}

std::string madeUpId(const Device &Root, const Driver &Source) {
  std::string Digest = digestOf(fmt::format(
      "{}\n{}\n{}\n{}\n{}", Source.Library, Root.Platform, Root.PlatformName,
      Root.Name,
      Root.MaskEntry.empty() ? std::to_string(Root.Position) : Root.MaskEntry));
  return fmt::format("{}-{:.12}", nameOf(Root.Api), Digest);
}

void identifyParts(Device &Parent) {
  for (Device &Part : Parent.Parts) {
    Part.Id =
        Part.Uuid.value_or(fmt::format("{}.{}", Parent.Id, Part.Position));
    identifyParts(Part);
  }
}

} // namespace

void assignIds(Inventory &Machine) {
  std::map<std::string, std::string> AddressOfUuid;
  for (const Device &Root : Machine.Devices)
    if (Root.Uuid && Root.Pci)
      AddressOfUuid.emplace(*Root.Uuid, *Root.Pci);

  std::map<std::string, std::vector<Device *>> Occupants;
  for (Device &Root : Machine.Devices) {
    if (!Root.Pci && Root.Uuid && AddressOfUuid.contains(*Root.Uuid))
      Root.Pci = AddressOfUuid[*Root.Uuid];
    if (std::optional<std::string> Place = placeOf(Root))
      Occupants[*Place].push_back(&Root);
    else
      Root.Id =
          Root.Uuid.value_or(madeUpId(Root, Machine.Drivers[Root.Driver]));
  }
  for (const auto &[Place, Roots] : Occupants)
    identifyOccupants(Place, Roots);
  for (Device &Root : Machine.Devices)
    identifyParts(Root);
}

} // namespace syclect
