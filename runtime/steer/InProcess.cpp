// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A plan, carried by our getenv and our OpenCL layer.

#include "plan/Wording.h"
#include "stacks/dpcpp/Dpcpp.h"
#include "steer/DriverLists.h"
#include "steer/Masks.h"
#include "steer/RocrMask.h"
#include "steer/SelectorTerms.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

struct OpenCLSteering {
  BackendSteering Steered;
  bool UsesLayer = false;
  /// Whether the drivers that hold nothing for the program are left out.
  bool DropsDrivers = false;
};

/// Each driver behind a loader applies the mask to its own devices.
std::optional<BackendSteering> maskOfEachDriver(const BackendPlan &Side,
                                                const Inventory &Machine) {
  std::map<std::string, std::string> ByReader;
  for (const Device *Root : Side.Roots) {
    std::optional<std::string> Mask = Side.maskOf(Root->Driver);
    if (!Mask)
      return std::nullopt;
    const Driver &Source = Machine.Drivers[Root->Driver];
    ByReader[Source.Library] = *Mask;
    for (const auto &[Reader, Api] : Source.MaskReaders)
      ByReader.emplace(Reader, *Mask);
  }
  BackendSteering Masked;
  for (const auto &[Reader, Mask] : ByReader)
    Masked.Assignments.push_back({askedMaskOf(Side.Api), Mask, Reader});
  return Masked;
}

class InProcess {
public:
  explicit InProcess(const Resolution &Known)
      : Known(Known), Machine(Known.Machine),
        OpenCL(Backend::OpenCL, Machine, Known.Decision) {}

  /// These two are for a runtime that applies the selector.
  BackendSteering vendorWithSelector(const BackendPlan &Side) const;
  OpenCLSteering openCLWithSelector() const;
  /// These two are for any other program.
  BackendSteering vendorWithoutSelector(const BackendPlan &Side) const;
  OpenCLSteering openCLWithoutSelector() const;

  const Resolution &Known;
  const Inventory &Machine;
  const BackendPlan OpenCL;

private:
  bool maskHidesOpenCLDevice(const BackendPlan &Side) const;
  /// Absent if no mask is right.
  std::optional<BackendSteering> maskFor(const BackendPlan &Side,
                                         bool DropsDrivers) const;
  /// If every OpenCL device is kept, the layer has only the task of holding
  /// devices that the scan did not see to the wishes.
  bool canDoWithoutLayer(bool TakesLayer) const {
    return OpenCL.isWhole() && (!Known.hasWish() || !TakesLayer);
  }
  OpenCLSteering byLayer() const {
    return {{termsForFilteredList(OpenCL)},
            /*UsesLayer=*/true,
            /*DropsDrivers=*/true};
  }
  std::string whyNoLayer() const {
    return "the OpenCL loader " + Machine.OpenCLLoader.Path +
           " does not take our layer";
  }
};

bool InProcess::maskHidesOpenCLDevice(const BackendPlan &Side) const {
  return maskHidesKept(Side, OpenCL, [&](const Device &Each) {
    return readsMaskOf(Side.Api, Each, Machine);
  });
}

std::optional<BackendSteering> InProcess::maskFor(const BackendPlan &Side,
                                                  bool DropsDrivers) const {
  auto IsLoaded = [&](const Driver &Each) {
    return !DropsDrivers || neededDrivers(OpenCL, Known).contains(Each.Library);
  };
  if (maskHidesOpenCLDevice(Side) ||
      maskStrandsOpenCLDriver(Side, Machine, IsLoaded))
    return std::nullopt;
  if (Side.isReached() && !infoOf(Side.Api).Loader.empty())
    return maskOfEachDriver(Side, Machine);
  bool ServesOpenCL = std::ranges::any_of(OpenCL.Kept, [&](const Device *Each) {
    return readsMaskOf(Side.Api, *Each, Machine);
  });
  std::optional<std::string> Mask = Side.Api == Backend::Hip
                                        ? rocrMaskFor(Side, ServesOpenCL)
                                        : Side.commonMask();
  if (!Mask || (Side.MayHaveMore && Side.isReached()))
    return std::nullopt;
  return BackendSteering{.Assignments = {{askedMaskOf(Side.Api), Mask}}};
}

BackendSteering InProcess::vendorWithSelector(const BackendPlan &Side) const {
  if (prefersMask(Side, Known))
    if (auto Masked = maskFor(Side, /*DropsDrivers=*/false)) {
      Masked->Terms = termsForFilteredList(Side);
      return *Masked;
    }
  return steerBySelector(Side);
}

BackendSteering
InProcess::vendorWithoutSelector(const BackendPlan &Side) const {
  std::string_view Variable = askedMaskOf(Side.Api);
  if (Side.isWhole() && Side.isReached())
    return {};
  if (keepsPeers(Known) && !Side.Kept.empty())
    return {.Warnings = {describeKeptPeers(Side.Api, Variable)}};
  bool DropsDrivers = Machine.OpenCLLoader.Maker != IcdLoader::None &&
                      !Machine.isUncertain(Backend::OpenCL);
  if (auto Masked = maskFor(Side, DropsDrivers))
    return withMaskAlone(*Masked, Side, Variable);
  // Its devices may stay in sight so that an OpenCL driver can use them.
  if (Side.Kept.empty() && maskHidesOpenCLDevice(Side))
    return {.Warnings = {fmt::format(
                "{0} devices stay visible, because a selected OpenCL device "
                "runs on {0}",
                infoOf(Side.Api).Title)}};
  if (Side.isWhole())
    return {};
  return {.Obstacle = fmt::format("{} cannot express this plan", Variable)};
}

OpenCLSteering InProcess::openCLWithSelector() const {
  // The runtime keeps away by itself, and other libraries may need OpenCL.
  if (!OpenCL.isReached())
    return {};
  bool TakesLayer = Machine.OpenCLLoader.TakesLayers && dpcppLoaderAsksUs();
  bool UsersTermsSuffice =
      OpenCL.isWhole() && OpenCL.userNamesOnlyRoots() &&
      (!OpenCL.userNamesIndex() || !hasBannedPlatform(Machine));
  if (canDoWithoutLayer(TakesLayer) ||
      (UsersTermsSuffice && OpenCL.userNamesIndex()))
    return {.Steered =
                UsersTermsSuffice ? BackendSteering() : steerBySelector(OpenCL),
            .DropsDrivers = true};
  // The layer would hide that route from every library in the process.
  bool HidesRoute = std::ranges::any_of(OpenCL.Roots, [&](const Device *Root) {
    return isRouteToKeptGpu(*Root, OpenCL, Known);
  });
  if (HidesRoute && selectorCanNameOpenCL(OpenCL, Machine))
    return {steerBySelector(OpenCL)};
  if (TakesLayer) {
    OpenCLSteering Layered = byLayer();
    if (HidesRoute)
      Layered.Steered.Warnings.emplace_back(
          "a selected GPU is hidden on OpenCL, where oneDNN would look for it; "
          "select its OpenCL device too if the program uses oneDNN");
    return Layered;
  }
  BackendSteering BySelector = steerBySelector(OpenCL);
  BySelector.Warnings.push_back(
      printable(whyNoLayer()) +
      ", so DPC++ filters the OpenCL devices by its own rules");
  return {BySelector};
}

OpenCLSteering InProcess::openCLWithoutSelector() const {
  // No loader in the process is to load any driver.
  if (!OpenCL.isReached())
    return {.Steered = {.Assignments = {{"OCL_ICD_FILENAMES"},
                                        {"OCL_ICD_VENDORS", NoDriver}}},
            .UsesLayer = true};
  if (canDoWithoutLayer(Machine.OpenCLLoader.TakesLayers))
    return {.Steered = steerBySelector(OpenCL), .DropsDrivers = true};
  if (Machine.OpenCLLoader.TakesLayers)
    return byLayer();
  // Leaving out whole drivers may be enough.
  BackendPlan Loaded = OpenCL;
  std::erase_if(Loaded.Roots, [Unneeded = unneededDrivers(OpenCL, Known)](
                                  const Device *Root) {
    return Unneeded.contains(Root->Driver);
  });
  if (Loaded.isWhole() && Machine.OpenCLLoader.Maker != IcdLoader::None)
    return {.DropsDrivers = true};
  return {{.Obstacle = whyNoLayer()}};
}

/// The selector leaves only back ends that are never scanned, and the program
/// has none of those.
std::optional<std::string> describeMissingAdapter(const Resolution &Known) {
  const Plan &Decision = Known.Decision;
  std::vector<Term> Passed = Decision.passedThrough();
  if (!Decision.kept().empty() || Decision.leavesNothing() ||
      std::ranges::any_of(Passed, [&](const Term &Each) {
        return Known.Machine.Software.Adapters.contains(nameOf(*Each.Api));
      }))
    return std::nullopt;
  return fmt::format(
      "no device is left: this program has no back end for '{}'; there are {}",
      spell(Passed), listLabels(Known.Machine));
}

} // namespace

Steering steerInProcess(const Resolution &Known, bool HasOtherUsers) {
  if (Known.Wanted.Mode == Policy::Off)
    return {.StandsAside = true};
  const InProcess Carrier(Known);
  const bool HasSelector = runtimeOf(Known.Machine.Software).AppliesSelector;
  const std::set<Backend> Closed = closedBackends(Known);
  BackendSteerings All;
  for (Backend Api : VendorBackends) {
    BackendPlan Side(Api, Known.Machine, Known.Decision);
    if (Closed.contains(Api))
      All[Api] = closedSteering();
    else
      All[Api] = HasSelector ? Carrier.vendorWithSelector(Side)
                             : Carrier.vendorWithoutSelector(Side);
  }
  OpenCLSteering OpenCL = HasSelector ? Carrier.openCLWithSelector()
                                      : Carrier.openCLWithoutSelector();
  if (Closed.contains(Backend::OpenCL) && !OpenCL.Steered.Obstacle.empty())
    OpenCL = {closedSteering()};
  All[Backend::OpenCL] = OpenCL.Steered;

  Steering Result = combine(Known, All);
  std::set<unsigned> Unneeded;
  if (!Result.StandsAside) {
    Result.Closed = Closed;
    Result.UsesLayer = OpenCL.UsesLayer;
    Result.HidesNoOpenCLDevice =
        Carrier.OpenCL.isReached() && Carrier.OpenCL.isWhole();
    if (OpenCL.DropsDrivers && !(Result.HidesNoOpenCLDevice && HasOtherUsers))
      Unneeded = unneededDrivers(Carrier.OpenCL, Known);
    if (std::optional<std::string> Missing = describeMissingAdapter(Known))
      Result.Warnings.push_back(*Missing);
  }
  assignDriverLists(Known.Machine, Unneeded, /*CanMakeFolder=*/true, Result);
  return Result;
}

} // namespace syclect
