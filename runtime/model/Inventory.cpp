// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a scan is evidence for, and what it leaves open.

#include "model/Inventory.h"

#include "support/Files.h"

#include <algorithm>

namespace syclect {

std::string Stack::loaderOf(Backend Api) const {
  if (Api == Backend::OpenCL && !OpenCLLoader.empty())
    return OpenCLLoader;
  if (Api == Backend::LevelZero && !LevelZeroLoader.empty())
    return LevelZeroLoader;
  return std::string(infoOf(Api).Loader);
}

bool Driver::isBroken() const {
  return Fault && (Fault->What == DriverFault::Crashed ||
                   Fault->What == DriverFault::Hung ||
                   Fault->What == DriverFault::Exited);
}

bool Driver::failedToStart() const {
  return Fault && Fault->What == DriverFault::LoadFailed;
}

bool Driver::mayHaveMore() const {
  return isUncertain() || (Fault && Fault->What == DriverFault::Missing);
}

bool Driver::isFile(const std::string &Path) const {
  return namesFile(Library, Path);
}

const Device &Inventory::rootOf(const Device &Target) const {
  return *std::ranges::find_if(Devices, [&](const Device &Root) {
    return Root.Api == Target.Api && Root.Path[0] == Target.Path[0];
  });
}

bool Inventory::mayHaveMore(Backend Api) const {
  return std::ranges::any_of(Drivers, [&](const Driver &Each) {
    return Each.Api == Api && Each.mayHaveMore();
  });
}

bool Inventory::isUncertain(Backend Api) const {
  return std::ranges::any_of(Drivers, [&](const Driver &Each) {
    return Each.Api == Api && Each.isUncertain();
  });
}

} // namespace syclect
