// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What both carriers need to know of masks.

#include "steer/Masks.h"

#include "steer/SelectorTerms.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

static bool isRankWithOwnList(const Resolution &Known) {
  return !Known.Decision.RankDevices.empty() &&
         !Known.Wanted.LocalRank->IndexesList;
}

bool keepsPeers(const Resolution &Known) {
  return isRankWithOwnList(Known) && Known.Wanted.PerRank.Peers;
}

std::string describeKeptPeers(Backend Api, std::string_view Variable) {
  return fmt::format(
      "'peers' sets no {}, so only DPC++ has its {} devices filtered", Variable,
      nameOf(Api));
}

bool hasShare(const Resolution &Known) {
  return isRankWithOwnList(Known) || !Known.Decision.Claimed.empty();
}

bool prefersMask(const BackendPlan &Side, const Resolution &Known) {
  if (keepsPeers(Known))
    return false;
  // A driver's own mask works where the selector cannot be rewritten, or its
  // indices are not known.
  if (Side.MayHaveMore || Known.Machine.Software.ReadsRealSelector)
    return Side.IsNarrowed && !Side.userNamesIndex();
  // A rank or a job must hold no context on another's device.
  return hasShare(Known) && !Side.Kept.empty() && !Side.isWhole();
}

bool readsMaskOf(Backend Api, const Device &Target, const Inventory &Machine) {
  return std::ranges::any_of(
      Machine.Drivers[Target.Driver].MaskReaders,
      [&](const auto &Reader) { return Reader.second == Api; });
}

bool maskHidesKept(const BackendPlan &Side, const BackendPlan &OpenCL,
                   const std::function<bool(const Device &)> &ObeysMask) {
  return std::ranges::any_of(OpenCL.Kept, [&](const Device *Each) {
    return ObeysMask(*Each) && !Side.keeps(*Each);
  });
}

bool maskStrandsOpenCLDriver(
    const BackendPlan &Side, const Inventory &Machine,
    const std::function<bool(const Driver &)> &IsLoaded) {
  if (Side.Api != Backend::LevelZero)
    return false;
  for (const Device *Root : Side.Roots)
    for (const Device &Twin : Machine.Devices)
      if (Twin.Api == Backend::OpenCL && isOnSameCard(*Root, Twin) &&
          std::ranges::count(Side.Kept, Root->Driver, &Device::Driver) == 0 &&
          IsLoaded(Machine.Drivers[Twin.Driver]))
        return true;
  return false;
}

BackendSteering withMaskAlone(BackendSteering Masked, const BackendPlan &Side,
                              std::string_view Variable) {
  Masked.Terms = Side.Kept.empty() ? Side.terms() : termsForFilteredList(Side);
  if (Side.keepsSiblings())
    Masked.Warnings.push_back(fmt::format(
        "{} shows several tiles of a card as that card, so they are "
        "not filtered one by one",
        Variable));
  return Masked;
}

std::set<Backend> closedBackends(const Resolution &Known) {
  std::set<Backend> Closed;
  if (runtimeOf(Known.Machine.Software).Mask)
    for (Backend Api : ScannedBackends)
      if (BackendPlan Side(Api, Known.Machine, Known.Decision);
          Side.Kept.empty() && !(Side.isReached() && Side.MayHaveMore))
        Closed.insert(Api);
  return Closed;
}

} // namespace syclect
