// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A plan, carried by real variables. Every library reads the same value, so a
/// mask for one back end may reach another.

#include "plan/Claims.h"
#include "steer/DriverLists.h"
#include "steer/Masks.h"
#include "steer/SelectorTerms.h"
#include "support/Installation.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

class ByVariables {
public:
  explicit ByVariables(const Resolution &Known)
      : Known(Known), Machine(Known.Machine),
        OpenCL(Backend::OpenCL, Machine, Known.Decision) {
    // A file that was not found is not about to appear, and so shifts no index.
    OpenCL.MayHaveMore = Machine.isUncertain(Backend::OpenCL);
  }

  // Each takes the back ends that come before it, in the order of
  // VendorBackends.
  /// These two are for a runtime that applies the selector.
  BackendSteering vendorWithSelector(const BackendPlan &Side,
                                     const BackendSteerings &Before) const;
  BackendSteering openCLWithSelector(const BackendSteerings &Before) const;
  /// These two are for any other program.
  BackendSteering vendorWithoutSelector(const BackendPlan &Side,
                                        const BackendSteerings &Before) const;
  BackendSteering openCLWithoutSelector(const BackendSteerings &Before) const;

  /// For code that does not read the selector: the runtimes' own masks, and our
  /// layer, which reads it in that code's place.
  std::vector<Assignment> assignmentsBesideSelector() const;

  const Resolution &Known;
  const Inventory &Machine;
  BackendPlan OpenCL;

private:
  bool obeysMask(const Device &Target, const BackendPlan &Side) const;
  std::optional<std::vector<Assignment>>
  shieldHipFromCudasMask(const BackendSteerings &Before) const;
  /// Absent if no mask is right. LayerFollows: our layer will find the kept
  /// OpenCL devices even if the mask changes their indices.
  std::optional<BackendSteering> maskFor(const BackendPlan &Side,
                                         const BackendSteerings &Before,
                                         bool LayerFollows) const;
  BackendSteering passWishesOn(bool IsRenumbered) const;
};

bool isOpenCLRenumbered(const BackendSteerings &Vendors) {
  return std::ranges::any_of(
      Vendors, [](const auto &Each) { return Each.second.RenumbersOpenCL; });
}

/// Takes an OpenCL device.
bool ByVariables::obeysMask(const Device &Target,
                            const BackendPlan &Side) const {
  // ROCr's mask holds for AMD's OpenCL driver, but HIP's own does not.
  if (Side.Api == Backend::Hip)
    return false;
  // The vendor's own OpenCL driver reads a real variable too.
  return readsMaskOf(Side.Api, Target, Machine) ||
         anyIsOnSameCard(Side.Roots, Target) ||
         (Target.Type == DeviceType::Gpu &&
          Target.VendorId == infoOf(Side.Api).VendorId);
}

/// HIP obeys CUDA's variable unless its own is set. Absent if no value of its
/// own is known to leave HIP as it is.
std::optional<std::vector<Assignment>>
ByVariables::shieldHipFromCudasMask(const BackendSteerings &Before) const {
  std::string_view Variable = maskVariableOf(Backend::Hip);
  std::vector<Assignment> Shield;
  if (!Before.at(Backend::Hip).Assignments.empty() ||
      Machine.Masks.contains(std::string(Variable)))
    return Shield;
  BackendPlan Hip(Backend::Hip, Machine, Known.Decision);
  Hip.Kept = Hip.Roots;
  std::optional<std::string> Whole = Hip.commonMask();
  if (!Whole || (Machine.isUncertain(Backend::Hip) && Hip.isReached()))
    return std::nullopt;
  if (!Hip.Roots.empty())
    Shield.push_back({Variable, Whole});
  return Shield;
}

std::optional<BackendSteering>
ByVariables::maskFor(const BackendPlan &Side, const BackendSteerings &Before,
                     bool LayerFollows) const {
  auto ObeysMask = [&](const Device &Each) { return obeysMask(Each, Side); };
  bool Renumbers = std::ranges::any_of(
      OpenCL.Roots, [&](const Device *Root) { return ObeysMask(*Root); });
  bool MayHideUnseen =
      Side.Kept.empty() && OpenCL.isReached() && OpenCL.MayHaveMore;
  if (MayHideUnseen || (Renumbers && !OpenCL.Kept.empty() && !LayerFollows) ||
      maskHidesKept(Side, OpenCL, ObeysMask) ||
      maskStrandsOpenCLDriver(Side, Machine,
                              [](const Driver &) { return true; }))
    return std::nullopt;
  // A variable that hides nothing would only be in the way.
  if (std::ranges::count(Machine.Drivers, Side.Api, &Driver::Api) == 0)
    return BackendSteering();
  std::optional<std::string> Mask = Side.commonMask();
  std::optional<std::vector<Assignment>> Assignments =
      Side.Api == Backend::Cuda ? shieldHipFromCudasMask(Before)
                                : std::vector<Assignment>();
  if (!Mask || !Assignments || (Side.MayHaveMore && Side.isReached()))
    return std::nullopt;
  Assignments->push_back({maskVariableOf(Side.Api), Mask});
  return BackendSteering{.Assignments = *Assignments,
                         .RenumbersOpenCL = Renumbers};
}

BackendSteering
ByVariables::vendorWithSelector(const BackendPlan &Side,
                                const BackendSteerings &Before) const {
  if (prefersMask(Side, Known))
    if (auto Masked = maskFor(Side, Before, /*LayerFollows=*/false)) {
      Masked->Terms = termsForFilteredList(Side);
      return *Masked;
    }
  return steerBySelector(Side);
}

BackendSteering
ByVariables::vendorWithoutSelector(const BackendPlan &Side,
                                   const BackendSteerings &Before) const {
  std::string_view Variable = maskVariableOf(Side.Api);
  // These variables may yet be given to a program that reads the selector.
  auto BySelector = [&](std::string Warning) {
    BackendSteering Result = steerBySelector(Side);
    Result.Warnings.push_back(std::move(Warning));
    return Result;
  };
  if (Side.isWhole() && Side.isReached())
    return {};
  if (keepsPeers(Known) && !Side.Kept.empty())
    return BySelector(describeKeptPeers(Side.Api, Variable));
  bool LayerFollows = !OpenCL.userNamesIndex() || OpenCL.requirementOfKept();
  if (auto Masked = maskFor(Side, Before, LayerFollows))
    return withMaskAlone(*Masked, Side, Variable);
  if (Side.isWhole())
    return {};
  std::string Obstacle = fmt::format("{} cannot express this plan", Variable);
  if (isSteeredWholeOrNot(Machine.Software))
    return {.Obstacle = Obstacle};
  return BySelector(fmt::format("{}, so only DPC++ has its {} devices filtered",
                                Obstacle, nameOf(Side.Api)));
}

/// Where indices will not do, the layer is given the wishes and plans anew for
/// the devices that it finds.
BackendSteering ByVariables::passWishesOn(bool IsRenumbered) const {
  BackendSteering Result;
  auto Pass = [&](std::string_view Key, const std::string &Text) {
    Result.Assignments.push_back({findWishKind(Key)->Variable, Text});
  };
  std::optional<std::string> Identities = OpenCL.requirementOfKept();
  if (!Identities || (!IsRenumbered && !hasShare(Known))) {
    for (const char *Key : {"prefer", "per_rank", "claim"})
      if (const Wish *Written = Known.Wanted.find(Key))
        Pass(Key, Written->Text);
    return Result;
  }
  // Behind the masks, the user's own wishes would come out otherwise.
  Pass("per_rank", "0");
  Pass("require", *Identities);
  Result.Terms = {{{.Api = Backend::OpenCL}}};
  if (std::ranges::any_of(OpenCL.Kept, [](const Device *Each) {
        return Each->Path.size() > 1;
      }))
    Result.Terms->push_back({.Api = Backend::OpenCL, .Parts = {std::nullopt}});
  return Result;
}

BackendSteering
ByVariables::openCLWithSelector(const BackendSteerings &Before) const {
  if (isOpenCLRenumbered(Before) && OpenCL.Kept.empty())
    return {std::vector<Term>()};
  BackendSteering Result = steerBySelector(OpenCL);
  if (hasBannedPlatform(Machine) &&
      hasIndex(Result.Terms.value_or(OpenCL.UsersTerms)))
    Result.Warnings.emplace_back(
        "DPC++ alone may miscount OpenCL indices past an NVIDIA or AMD "
        "platform; 'syclect run' does not");
  return Result;
}

BackendSteering
ByVariables::openCLWithoutSelector(const BackendSteerings &Before) const {
  bool IsRenumbered = isOpenCLRenumbered(Before);
  if (IsRenumbered && OpenCL.Kept.empty())
    return {std::vector<Term>()};
  if (!OpenCL.isWhole() && (OpenCL.MayHaveMore || IsRenumbered))
    return passWishesOn(IsRenumbered);
  return steerBySelector(OpenCL);
}

std::vector<Assignment> ByVariables::assignmentsBesideSelector() const {
  std::vector<Assignment> All;
  // A variable that hides nothing would only be in the way.
  auto IsOpen = [&, Closed = closedBackends(Known)](Backend Api) {
    const Expected<Selector> &Chosen = Known.Wanted.Selection;
    return Chosen && Chosen->mayReach(Api) &&
           !(Closed.contains(Api) &&
             !BackendPlan(Api, Machine, Known.Decision).Roots.empty());
  };
  for (const RuntimeRow *Row : RuntimeRows) {
    bool LayerHides = Row == &runtimeOf(Machine.Software) && !OpenCL.isWhole();
    if (Row->Mask)
      if (auto Value = Row->Mask->Narrow(IsOpen, LayerHides))
        All.push_back({Row->Mask->Variable, Value});
  }
  if (!OpenCL.isWhole())
    All.push_back({"OPENCL_LAYERS", layersWith(installedFile(OurLibrary))});
  return All;
}

} // namespace

Steering steerByVariables(const Resolution &Known, bool HasOtherUsers) {
  if (Known.Wanted.Mode == Policy::Off)
    return {.StandsAside = true};
  const ByVariables Carrier(Known);
  const bool HasSelector = runtimeOf(Known.Machine.Software).AppliesSelector;
  const std::set<Backend> Closed = closedBackends(Known);
  BackendSteerings All;
  for (Backend Api : VendorBackends) {
    BackendPlan Side(Api, Known.Machine, Known.Decision);
    if (Closed.contains(Api) && !Side.Roots.empty())
      All[Api] = closedSteering();
    else
      All[Api] = HasSelector ? Carrier.vendorWithSelector(Side, All)
                             : Carrier.vendorWithoutSelector(Side, All);
  }
  All[Backend::OpenCL] = HasSelector ? Carrier.openCLWithSelector(All)
                                     : Carrier.openCLWithoutSelector(All);
  if (!HasSelector || HasOtherUsers)
    std::ranges::move(Carrier.assignmentsBesideSelector(),
                      std::back_inserter(All[Backend::OpenCL].Assignments));

  // The OpenCL loader counts on libraries that the Level Zero adapter brings
  // along. Our library loads them itself; a variable can only ask for the
  // adapter.
  Steering Result =
      combine(Known, All,
              /*KeepsLevelZeroAdapter=*/!Carrier.OpenCL.Kept.empty() &&
                  !Known.Machine.OpenCLLoader.MissingDependencies.empty());
  if (claimsMore(Known.Decision))
    Result.Warnings.emplace_back("variables cannot hold a claim; start the job "
                                 "with 'syclect run --claim'");
  assignDriverLists(Known.Machine, {}, /*CanMakeFolder=*/false, Result);
  return Result;
}

} // namespace syclect
