// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A loader's own list is read anew and shortened, so a driver that the scan
/// missed is loaded as it would be.

#include "steer/DriverLists.h"

#include "scan/IcdLoader.h"
#include "scan/LevelZeroLoader.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

bool isRouteToKeptGpu(const Device &Target, const BackendPlan &OpenCL,
                      const Resolution &Known) {
  return Target.Api == Backend::OpenCL && Target.Type == DeviceType::Gpu &&
         !groupOf(Target.Api, Known.Machine.Software) &&
         !OpenCL.keeps(Target) &&
         anyIsOnSameCard(Known.Decision.kept(), Target);
}

std::set<std::string_view> neededDrivers(const BackendPlan &OpenCL,
                                         const Resolution &Known) {
  std::set<std::string_view> Needed;
  // A device that is hidden for a better one's sake is needed too: the layer
  // gives it back if the better one is gone.
  for (const Verdict &Each : Known.Decision.Verdicts)
    if (Each.isKept() || Each.HiddenBy == Step::Kernels ||
        Each.HiddenBy == Step::Preference ||
        isRouteToKeptGpu(*Each.Target, OpenCL, Known))
      Needed.insert(Known.Machine.Drivers[Each.Target->Driver].Library);
  return Needed;
}

std::set<unsigned> unneededDrivers(const BackendPlan &OpenCL,
                                   const Resolution &Known) {
  const Inventory &Machine = Known.Machine;
  // An index counts the devices of all drivers, seen or not.
  if (OpenCL.userNamesIndex() && Machine.isUncertain(Backend::OpenCL))
    return {};
  std::set<std::string_view> Needed = neededDrivers(OpenCL, Known);
  std::set<unsigned> Unneeded;
  for (unsigned Index = 0; Index < Machine.Drivers.size(); ++Index) {
    const Driver &Each = Machine.Drivers[Index];
    // If nothing is kept, a driver that showed nothing is the last hope.
    bool WasSeen = std::ranges::count(OpenCL.Roots, Index, &Device::Driver);
    if (Each.Api == Backend::OpenCL && !Each.mayHaveMore() &&
        !Needed.contains(Each.Library) && (WasSeen || !OpenCL.Kept.empty()))
      Unneeded.insert(Index);
  }
  return Unneeded;
}

/// Returns whether the list had any of the unwanted drivers.
static bool removeFrom(std::vector<Driver> &List,
                       const std::vector<const Driver *> &Unwanted) {
  return std::erase_if(List, [&](const Driver &Listed) {
    return std::ranges::any_of(Unwanted, [&](const Driver *Each) {
      return Each->Library == Listed.Library ||
             (Each->Library.starts_with('/') && Each->isFile(Listed.Library));
    });
  });
}

static std::vector<std::string> fieldOfEach(const std::vector<Driver> &List,
                                            std::string Driver::*Field) {
  std::vector<std::string> Values(List.size());
  std::ranges::transform(List, Values.begin(), Field);
  return Values;
}

/// Returns the drivers that the loader will still load, if any is unwanted. A
/// second loader in the process has drivers of its own, and is told nothing.
static std::vector<Driver>
assignOpenCLLists(const Inventory &Machine,
                  const std::vector<const Driver *> &Unwanted,
                  bool CanMakeFolder, Steering &Result) {
  const std::string &Loader = Machine.OpenCLLoader.Path,
                    &Spare = Machine.Software.OfferedDriver;
  if (Unwanted.empty() && Spare.empty())
    return {};
  IcdList List = listIcds(Machine.OpenCLLoader);
  if (removeFrom(List.Named, Unwanted) || !Spare.empty()) {
    if (!Spare.empty())
      List.Named.insert(List.Named.begin(), {.Library = Spare});
    Assignment &Names = Result.Assignments.emplace_back(
        Assignment{"OCL_ICD_FILENAMES", {}, Loader});
    if (!List.Named.empty())
      Names.Value = join(fieldOfEach(List.Named, &Driver::Library), ":");
  }
  std::vector<Driver> Rest = List.Registered;
  // A folder that was read only in part must not cost the rest of its drivers.
  bool IsWhole = std::ranges::all_of(Machine.Drivers, [&](const Driver &Each) {
    return Each.IcdFile.empty() ||
           std::ranges::count(List.all(), Each.IcdFile, &Driver::IcdFile);
  });
  if (!IsWhole || !removeFrom(Rest, Unwanted))
    return List.all();
  bool NeedsFolder = !Rest.empty() || !List.Extra.empty();
  if (!NeedsFolder || CanMakeFolder) {
    Result.Assignments.push_back({"OCL_ICD_VENDORS", NoDriver, Loader});
    if (NeedsFolder)
      Result.Assignments.back().IcdFiles = fieldOfEach(Rest, &Driver::IcdFile);
    List.Registered = Rest;
  }
  return List.all();
}

void assignDriverLists(const Inventory &Machine,
                       const std::set<unsigned> &Unneeded, bool CanMakeFolder,
                       Steering &Result) {
  if (std::optional<std::string> Sound = levelZeroDriverList(Machine))
    Result.Assignments.push_back({LevelZeroDriversVariable, Sound});
  std::vector<const Driver *> Unwanted;
  for (unsigned Index = 0; const Driver &Each : Machine.Drivers)
    if (Unneeded.contains(Index++) ||
        (Each.isBroken() && Each.Api == Backend::OpenCL))
      Unwanted.push_back(&Each);
  std::vector<Driver> Loaded =
      assignOpenCLLists(Machine, Unwanted, CanMakeFolder, Result);

  for (const Driver &Each : Machine.Drivers) {
    if (!Each.isBroken())
      continue;
    std::string Which =
        printable(fmt::format("the {} driver {}: it {}", nameOf(Each.Api),
                              Each.Library, Each.Fault->Message));
    if (!removeFrom(Loaded, {&Each}))
      Result.LeftOut.push_back("leaving out " + Which);
    else
      Result.Warnings.push_back(
          fmt::format("{}cannot leave out {}; remove {}",
                      CanMakeFolder ? "" : "unlike 'syclect run', variables ",
                      Which, printable(Each.IcdFile)));
  }
}

} // namespace syclect
