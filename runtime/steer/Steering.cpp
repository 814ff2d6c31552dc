// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A plan, said in the variables that SYCL runtimes and drivers read.
///
/// |            | if the runtime reads the selector | in any other program |
/// | OpenCL     | our layer                         | our layer            |
/// | the others | the selector; for a rank, a mask  | the vendor's mask    |
///
/// 1. The user's own terms stand wherever they give the plan's result. If they
///    all do, the selector is not rewritten.
/// 2. A back end or driver of which the scan saw nothing is closed only by the
///    user's selector.
/// 3. Indices are written only for a back end that was seen in full.
/// 4. If a back end cannot be steered, a SYCL program is not steered at all.
///    Other programs use each back end by itself.

#include "steer/Steering.h"

#include "plan/Selection.h"
#include "stacks/AdaptiveCpp.h"
#include "stacks/Dpcpp.h"
#include "steer/BackendPlan.h"
#include "support/Environment.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

/// The selector's terms for one back end; absent for the user's own.
using Rewrite = std::optional<std::vector<Term>>;

/// With no mask of HIP's own, its indices count what ROCr's mask left.
std::optional<std::string> rocrMaskFor(const BackendPlan &Hip,
                                       const BackendPlan &OpenCL) {
  for (const char *Own :
       {"HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"})
    if (variable(Own))
      return std::nullopt;
  // AMD's OpenCL driver stands on ROCr too.
  for (const Device *Each : OpenCL.Kept)
    if (Each->VendorId == infoOf(Backend::Hip).VendorId && !Hip.keeps(*Each))
      return std::nullopt;
  std::optional<std::string> Users = variable("ROCR_VISIBLE_DEVICES");
  if (!Users || Hip.Kept.empty())
    return Hip.commonMask();
  std::vector<std::string_view> Visible = split(*Users, ',');
  std::vector<std::string> Entries;
  for (const Device *Each : Hip.Kept) {
    if (Each->Path[0] >= Visible.size())
      return std::nullopt;
    Entries.emplace_back(Visible[Each->Path[0]]);
  }
  return join(Entries, ",");
}

class Steerer {
public:
  Steerer(const Inventory &Machine, const Plan &Decision, bool InProcess)
      : Machine(Machine), Software(Machine.Software), Decision(Decision),
        InProcess(InProcess), OpenCL(Backend::OpenCL, Machine, Decision) {}

  Steering run() {
    std::map<Backend, Rewrite> Rewrites;
    for (Backend Api : ScannedBackends)
      if (Api != Backend::OpenCL)
        Rewrites[Api] = steerVendor(BackendPlan(Api, Machine, Decision));
    Rewrites[Backend::OpenCL] =
        InProcess ? steerOpenCLByLayer() : steerOpenCLByEnvironment();
    if (Result.StandsAside)
      return {.StandsAside = true, .Warnings = Result.Warnings};
    writeSelector(Rewrites);
    return Result;
  }

private:
  Rewrite fail(Backend Api, const std::string &Cause) {
    Result.StandsAside = Software.Runtime != SyclRuntime::None;
    if (Result.StandsAside)
      Result.Warnings.clear();
    Result.Warnings.push_back(printable(fmt::format(
        "{}devices are not filtered, because {}",
        Result.StandsAside ? "" : std::string(infoOf(Api).Title) + " ",
        Cause)));
    return std::nullopt;
  }

  /// For a back end whose devices are hidden before the runtime sees them.
  static Rewrite belowSelector(const BackendPlan &Side) {
    if (Side.usersArePlain() && !Side.usersHaveIndex())
      return std::nullopt;
    return {{{.Api = Side.Api}}};
  }

  Rewrite bySelector(const BackendPlan &Side) {
    if (!Side.IsNarrowed &&
        (Side.usersArePlain() || Side.MayHaveMore || Side.Roots.empty()))
      return std::nullopt;
    if (Side.MayHaveMore)
      return fail(Side.Api,
                  fmt::format("the scan may not have seen every {} device, so "
                              "their indices are not known",
                              nameOf(Side.Api)));
    return Side.terms();
  }

  /// Whether an OpenCL device would go with a mask for this back end.
  bool obeysMask(const Device &Target, const BackendPlan &Side) const {
    for (const auto &[Library, Api] :
         Machine.Drivers[Target.Driver].MaskReaders)
      if (Api == Side.Api)
        return true;
    // The vendor's own OpenCL driver reads a real variable too.
    auto IsIt = [&](const Device *Root) { return isOnSameCard(*Root, Target); };
    return !InProcess && (std::ranges::any_of(Side.Roots, IsIt) ||
                          (Target.Type == DeviceType::Gpu &&
                           Target.VendorId == infoOf(Side.Api).VendorId));
  }

  bool maskCostsOpenCLDevice(const BackendPlan &Side) const {
    auto Obeys = [&](const Device *Each) { return obeysMask(*Each, Side); };
    // A real mask renumbers OpenCL, which is therefore closed beside one.
    bool ClosesAll = !InProcess && std::ranges::any_of(OpenCL.Roots, Obeys);
    if (!InProcess && Side.Kept.empty() && OpenCL.isReached() &&
        Machine.isUncertain(Backend::OpenCL))
      return true;
    return std::ranges::any_of(OpenCL.Kept, [&](const Device *Each) {
      return (ClosesAll || Obeys(Each)) && !Side.keeps(*Each);
    });
  }

  bool setMasks(const BackendPlan &Side) {
    if (maskCostsOpenCLDevice(Side))
      return false;
    if (InProcess && Side.isReached() && !infoOf(Side.Api).Loader.empty()) {
      std::map<unsigned, std::string> Masks;
      for (const Device *Root : Side.Roots) {
        std::optional<std::string> Mask = Side.maskOf(Root->Driver);
        if (!Mask)
          return false;
        Masks[Root->Driver] = *Mask;
      }
      Result.DriverMasks.merge(Masks);
      return true;
    }
    std::optional<std::string> Mask = Side.commonMask();
    if (!Mask || (Side.MayHaveMore && Side.isReached()))
      return false;
    if (InProcess && Side.Api == Backend::Hip) {
      Result.RocrMask = rocrMaskFor(Side, OpenCL);
      if (!Result.RocrMask && Software.ReadsSelector)
        return false;
    }
    Result.Masks[Side.Api] = *Mask;
    MaskRenumbersOpenCL |=
        std::ranges::any_of(OpenCL.Roots, [&](const Device *Root) {
          return obeysMask(*Root, Side);
        });
    return true;
  }

  Rewrite steerVendor(const BackendPlan &Side) {
    if (!Software.ReadsSelector) {
      if (Side.isWhole() && Side.isReached())
        return std::nullopt;
      if (Decision.KeepsPeers && !Side.Kept.empty()) {
        Result.Warnings.push_back(fmt::format(
            "'peers' sets no {}, so only DPC++ has its {} devices filtered",
            maskVariableOf(Side.Api), nameOf(Side.Api)));
        return InProcess ? std::nullopt : bySelector(Side);
      }
      if (setMasks(Side))
        return Side.Kept.empty() ? Side.terms() : belowSelector(Side);
      // Its devices stay in sight so that an OpenCL driver can use them.
      if (InProcess && Side.Kept.empty() && maskCostsOpenCLDevice(Side))
        return std::nullopt;
      if (Side.isWhole())
        return std::nullopt;
      if (InProcess || Software.Runtime != SyclRuntime::None)
        return fail(Side.Api, fmt::format("{} cannot express this plan",
                                          maskVariableOf(Side.Api)));
      // These variables may yet be given to a program that reads the selector.
      Result.Warnings.push_back(
          fmt::format("{} cannot express this plan, so only DPC++ has its {} "
                      "devices filtered",
                      maskVariableOf(Side.Api), nameOf(Side.Api)));
      return bySelector(Side);
    }
    if (Decision.KeepsPeers)
      return bySelector(Side);
    // A rank must hold no context on another's device. And where indices are
    // not known, a driver's own mask still is.
    bool WantsMask =
        Side.MayHaveMore
            ? Side.IsNarrowed && !Side.usersHaveIndex()
            : Decision.RankDevice && !Side.Kept.empty() && !Side.isWhole();
    return WantsMask && setMasks(Side) ? belowSelector(Side) : bySelector(Side);
  }

  bool hasBannedPlatform() const {
    return std::ranges::any_of(Machine.Devices, isOnBannedPlatform);
  }

  /// A driver that holds a device hidden for a better one's sake is still
  /// needed: the layer gives that device back if the better one is gone.
  void findUnneededDrivers() {
    std::set<std::string_view> Needed;
    for (const Verdict &Each : Decision.Verdicts)
      if (Each.isKept() || Each.HiddenBy == Step::Kernels ||
          Each.HiddenBy == Step::Preference)
        Needed.insert(Machine.Drivers[Each.Target->Driver].Library);
    // An index counts the devices of all drivers, seen or not.
    if (OpenCL.usersHaveIndex() && Machine.isUncertain(Backend::OpenCL))
      return;
    for (unsigned Index = 0; Index < Machine.Drivers.size(); ++Index) {
      const Driver &Each = Machine.Drivers[Index];
      // If nothing is kept, a driver that showed nothing is the last hope.
      bool WasSeen = std::ranges::count(OpenCL.Roots, Index, &Device::Driver);
      if (Each.Api == Backend::OpenCL && !Each.mayHaveMore() &&
          !Needed.contains(Each.Library) && (WasSeen || !OpenCL.Kept.empty()))
        Result.UnneededDrivers.insert(Index);
    }
  }

  Rewrite steerOpenCLByLayer() {
    bool TakesLayer = Machine.OpenCLLoader.TakesLayers &&
                      (!Software.ReadsSelector || dpcppLoaderAsksUs());
    if (!OpenCL.isReached()) {
      Result.ClosesOpenCL = Result.UsesLayer = true;
      return std::nullopt;
    }
    Result.HidesNoOpenCLDevice = OpenCL.isWhole();
    bool RuntimeSuffices = Software.ReadsSelector && OpenCL.isWhole() &&
                           OpenCL.usersArePlain() &&
                           (!OpenCL.usersHaveIndex() || !hasBannedPlatform());
    bool HasWishes =
        Decision.HasSelector || Decision.HasRequirements || Decision.RankDevice;
    if (OpenCL.isWhole() && (!HasWishes || !TakesLayer ||
                             (RuntimeSuffices && OpenCL.usersHaveIndex()))) {
      findUnneededDrivers();
      return RuntimeSuffices ? std::nullopt : bySelector(OpenCL);
    }
    if (TakesLayer) {
      findUnneededDrivers();
      Result.UsesLayer = true;
      return belowSelector(OpenCL);
    }
    std::string Cause = "the OpenCL loader " + Machine.OpenCLLoader.Path +
                        " does not take our layer";
    if (Software.ReadsSelector) {
      Result.Warnings.push_back(
          printable(Cause) +
          ", so DPC++ filters the OpenCL devices by its own rules");
      return bySelector(OpenCL);
    }
    // Leaving out whole drivers may be enough.
    findUnneededDrivers();
    BackendPlan Loaded = OpenCL;
    std::erase_if(Loaded.Roots, [&](const Device *Root) {
      return Result.UnneededDrivers.contains(Root->Driver);
    });
    if (Loaded.isWhole() && Machine.OpenCLLoader.Maker != IcdLoader::None)
      return std::nullopt;
    Result.UnneededDrivers.clear();
    return fail(Backend::OpenCL, Cause);
  }

  Rewrite steerOpenCLByEnvironment() {
    Result.UsesLayer = !OpenCL.isWhole();
    if (MaskRenumbersOpenCL)
      return std::vector<Term>();
    // The layer plans anew from these variables, and sees what is there.
    if (OpenCL.MayHaveMore && !Software.ReadsSelector)
      return std::nullopt;
    // A file that was not found is not about to appear, and so shifts no index.
    OpenCL.MayHaveMore = Machine.isUncertain(Backend::OpenCL);
    Rewrite Terms = bySelector(OpenCL);
    if (Software.ReadsSelector && hasBannedPlatform() &&
        std::ranges::any_of(Terms.value_or(OpenCL.Users), [](const Term &Each) {
          return Each.Index.has_value();
        }))
      Result.Warnings.emplace_back(
          "DPC++ alone may miscount OpenCL indices past an NVIDIA or AMD "
          "platform; 'syclect run' does not");
    return Terms;
  }

  void writeSelector(std::map<Backend, Rewrite> &Rewrites) {
    std::vector<Term> Positive, Negative, Everything;
    bool IsRewritten = !Decision.SelectorIsPortable;
    std::vector<Term> Passed = Decision.passedThrough();
    for (Backend Api : AllBackends) {
      // An older runtime refuses the name of a back end that it never had.
      if (!isScanned(Api) && !Software.Adapters.contains(nameOf(Api)) &&
          std::ranges::count(Passed, Api, &Term::Api) == 0)
        continue;
      Everything.push_back({.Api = Api});
      IsRewritten |= Rewrites[Api].has_value();
      for (const Term &Each :
           Rewrites[Api].value_or(BackendPlan(Api, Machine, Decision).Users))
        (Each.Negative ? Negative : Positive).push_back(Each);
    }
    // The loader counts on libraries that the Level Zero adapter brings along.
    // Our library loads them itself; a variable can only ask for that adapter.
    if (!InProcess && !Machine.OpenCLLoader.MissingDependencies.empty() &&
        !OpenCL.Kept.empty() &&
        std::ranges::count(Positive, Backend::LevelZero, &Term::Api) == 0) {
      Positive.push_back({.Api = Backend::LevelZero, .Index = 9999});
      IsRewritten = true;
    }
    // The shortest spelling is the safest: DPC++ 2025.3 frees a selector of
    // over 15 bytes in a way that GCC's AddressSanitizer reports.
    if (Positive == Everything && Negative.empty() &&
        std::ranges::all_of(AllBackends,
                            [&](Backend Api) { return Decision.reaches(Api); }))
      Positive = {Term{}};
    Positive.insert(Positive.end(), Negative.begin(), Negative.end());
    if (IsRewritten)
      Result.Selector = Positive.empty() ? "!*:*" : spell(Positive);
    if (InProcess && Decision.kept().empty() && !Decision.leavesNothing() &&
        !Decision.HasHostDevice &&
        std::ranges::none_of(Passed, [&](const Term &Each) {
          return Software.Adapters.contains(nameOf(*Each.Api));
        }))
      Result.Warnings.push_back(
          fmt::format("no device is left: this program has no back end for "
                      "'{}'; there are {}",
                      spell(Passed), listLabels(Machine)));
  }

  const Inventory &Machine;
  const Stack &Software;
  const Plan &Decision;
  const bool InProcess;
  BackendPlan OpenCL;
  bool MaskRenumbersOpenCL = false;
  Steering Result;
};

} // namespace

Steering steerInProcess(const Inventory &Machine, const Plan &Decision) {
  return Steerer(Machine, Decision, /*InProcess=*/true).run();
}

Steering steerByEnvironment(const Inventory &Machine, const Plan &Decision) {
  return Steerer(Machine, Decision, /*InProcess=*/false).run();
}

std::optional<std::string> adaptiveCppMask(const Request &Wishes) {
  Expected<Selector> Chosen = selectorOf(Wishes);
  return narrowAdaptiveCppMask(
      [&](Backend Api) { return Chosen && Chosen->mayReach(Api); });
}

} // namespace syclect
