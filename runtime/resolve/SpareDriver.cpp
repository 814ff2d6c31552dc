// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A driver for a program that would have no device at all.

#include "resolve/SpareDriver.h"

#include "scan/IcdLoader.h"
#include "support/Text.h"

#include <algorithm>

namespace syclect {

bool offerSpareDriver(Inventory &Machine, const Request &Wishes,
                      const Workload &Work, ScanOptions Options) {
  Stack Software = Machine.Software;
  Software.OfferedDriver = unregisteredDriver(Machine);
  if (Software.OfferedDriver.empty() || Wishes.Mode == Policy::Off)
    return false;
  Plan Without = makePlan(Machine, Wishes, Work);
  auto MayHaveDevice = [&](Backend Api) {
    return Without.reaches(Api) &&
           (isScanned(Api) ? Machine.isUncertain(Api)
                           : Software.Adapters.contains(nameOf(Api)));
  };
  if (!Without.kept().empty() || !Without.reaches(Backend::OpenCL) ||
      std::ranges::any_of(AllBackends, MayHaveDevice))
    return false;

  // A rescan has just outdated this entry with all the others.
  Options.Rescan = Options.AskRuntime;
  Expected<Inventory> Offered = scanMachine(Software, Options);
  if (!Offered)
    return false;
  // The driver shifts the indices, and so may let a selector name any device.
  std::vector<const Device *> Kept = makePlan(*Offered, Wishes, Work).kept();
  if (Kept.empty() || !std::ranges::all_of(Kept, [&](const Device *Each) {
        return Offered->Drivers[Each->Driver].isFile(Software.OfferedDriver);
      }))
    return false;
  Machine = std::move(*Offered);
  Machine.Offer =
      "there would be no device, so using the unregistered CPU driver beside "
      "the SYCL runtime; to register it, " +
      howToRegister(Software.OfferedDriver);
  return true;
}

} // namespace syclect
