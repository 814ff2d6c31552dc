// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A plan, said in the variables that SYCL runtimes and drivers read.
///
/// |            | in a DPC++ program           | in any other program |
/// | OpenCL     | fewer drivers, and our layer | the same             |
/// | the others | the selector, rewritten      | the vendor's mask    |
///
/// A rank's share goes through the vendor's mask in a DPC++ program too.

#include "steer/Steering.h"

#include "plan/Selection.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>
#include <unistd.h>

namespace syclect {
namespace {

constexpr uint32_t AmdVendorId = 0x1002;

/// Loaders take an empty list of drivers for no list, or crash on it.
constexpr const char *NoDriver = "/dev/null";

/// One back end's side of a plan.
struct Share {
  Backend Api;
  /// The roots that the stack would show without us.
  std::vector<const Device *> Roots;
  std::vector<const Device *> Kept;

  Share(Backend Api, const Plan &Decision) : Api(Api) {
    for (const Verdict &Each : Decision.Verdicts) {
      if (Each.Target->Api != Api || Each.HiddenBy == Step::Stack)
        continue;
      if (Each.Target->Path.size() == 1)
        Roots.push_back(Each.Target);
      if (Each.isKept())
        Kept.push_back(Each.Target);
    }
  }

  bool isWhole() const { return Kept == Roots; }
};

bool isDpcpp(const Inventory &Machine) {
  return Machine.Software.Runtime == SyclRuntime::Dpcpp;
}

bool reachesSameDevice(const Device &Target,
                       const std::vector<const Device *> &Others) {
  return std::ranges::any_of(Others, [&](const Device *Other) {
    return Other->Id == Target.Id || (Target.Pci && Other->Pci == Target.Pci);
  });
}

/// Names the kept devices by type where that is exact, since DPC++ miscounts
/// OpenCL indices, and else by index.
std::vector<Term> termsFor(const Share &Side) {
  if (Side.Kept.empty())
    return {};
  if (Side.isWhole())
    return {{.Api = Side.Api}};
  DeviceType Type = Side.Kept[0]->Type;
  std::vector<const Device *> OfType = Side.Roots;
  std::erase_if(OfType, [&](const Device *Root) { return Root->Type != Type; });
  if (Side.Api == Backend::OpenCL && OfType == Side.Kept &&
      Type != DeviceType::Custom)
    return {{.Api = Side.Api, .Type = Type}};

  std::vector<Term> Terms;
  for (const Device *Each : Side.Kept) {
    unsigned Index = Each->Path[0];
    // Labels may skip the numbers of a Level Zero driver that is left out.
    if (Side.Api == Backend::LevelZero)
      Index = std::ranges::count_if(Side.Roots, [&](const Device *Root) {
        return Root->Path[0] < Each->Path[0];
      });
    Terms.push_back({.Api = Side.Api,
                     .Index = Index,
                     .Parts = {Each->Path.begin() + 1, Each->Path.end()}});
  }
  return Terms;
}

/// Absent if a kept device has no name in the mask.
std::optional<std::string> maskFor(const Share &Side) {
  // An empty ZE_AFFINITY_MASK is no mask, and its indices are unsigned.
  if (Side.Kept.empty())
    return Side.Api == Backend::LevelZero ? "9999" : "-1";
  std::vector<std::string> Entries;
  for (const Device *Each : Side.Kept) {
    if (Each->MaskEntry.empty())
      return std::nullopt;
    // CUDA shows no device at all if an entry repeats.
    if (std::ranges::count(Entries, Each->MaskEntry) == 0)
      Entries.push_back(Each->MaskEntry);
  }
  return join(Entries, ",");
}

/// With no mask of HIP's own, its indices count what ROCr's mask left.
std::optional<std::string> rocrMaskFor(const Share &Hip, const Share &OpenCL) {
  for (const char *Own :
       {"HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"})
    if (variable(Own))
      return std::nullopt;
  // AMD's OpenCL driver stands on ROCr too.
  for (const Device *Each : OpenCL.Kept)
    if (Each->VendorId == AmdVendorId && !reachesSameDevice(*Each, Hip.Kept))
      return std::nullopt;
  std::optional<std::string> Users = variable("ROCR_VISIBLE_DEVICES");
  if (!Users || Hip.Kept.empty())
    return maskFor(Hip);
  std::vector<std::string_view> Visible = split(*Users, ',');
  std::vector<std::string> Entries;
  for (const Device *Each : Hip.Kept) {
    if (Each->Path[0] >= Visible.size())
      return std::nullopt;
    Entries.emplace_back(Visible[Each->Path[0]]);
  }
  return join(Entries, ",");
}

bool wantsMask(const Share &Side, const Inventory &Machine,
               const Request &Wishes, const Plan &Decision) {
  if (isDpcpp(Machine))
    return Decision.RankDevice && !Side.Kept.empty();
  // A back end that the selector rules out may not have been scanned.
  Expected<Selector> Chosen = selectorOf(Wishes);
  return !Side.isWhole() || !Chosen || !Chosen->mayReach(Side.Api);
}

/// Steers one of Level Zero, CUDA and HIP, and gives its terms for DPC++.
std::vector<Term> steerVendor(const Share &Side, bool ByMask,
                              Steering &Result) {
  std::optional<std::string> Mask = ByMask ? maskFor(Side) : std::nullopt;
  if (!Mask)
    return termsFor(Side);
  Result.Masks[Side.Api] = *Mask;
  if (Side.Kept.empty())
    return {};
  return {{.Api = Side.Api}};
}

void noteUnmasked(const Share &Side, const Inventory &Machine,
                  Steering &Result) {
  if (!isDpcpp(Machine) && !Side.isWhole() && !Result.Masks.contains(Side.Api))
    Result.Shortfalls.push_back(
        fmt::format("{} cannot express this plan, so only DPC++ has its {} "
                    "devices filtered",
                    maskVariableOf(Side.Api), nameOf(Side.Api)));
}

bool hasAdapter(const Stack &Software, Backend Kind) {
  std::string Folder =
      Software.RuntimeLibrary.substr(0, Software.RuntimeLibrary.rfind('/'));
  auto Exists = [&](const std::string &Name) {
    return access((Folder + "/" + Name).c_str(), F_OK) == 0;
  };
  return Exists(fmt::format("libur_adapter_{}.so.0", nameOf(Kind))) ||
         Exists(fmt::format("libpi_{}.so", nameOf(Kind)));
}

std::string spellSelector(const std::vector<Term> &Terms,
                          const Inventory &Machine, const Plan &Decision) {
  std::vector<std::string> Pieces;
  if (!Terms.empty())
    Pieces.push_back(spell(Terms));
  std::set<Backend> Passed;
  for (const PassedTerm &Each : Decision.PassThrough)
    if (!Each.Negative &&
        (!Each.Implied || hasAdapter(Machine.Software, Each.Api))) {
      Pieces.push_back(Each.Text);
      Passed.insert(Each.Api);
    }
  // DPC++ wants negative terms last.
  for (const PassedTerm &Each : Decision.PassThrough)
    if (Each.Negative && Passed.contains(Each.Api))
      Pieces.push_back(Each.Text);
  return Pieces.empty() ? "!*:*" : join(Pieces, ";");
}

/// The libraries of the drivers that pass the test; absent if all do.
template <class Test>
std::optional<std::vector<std::string>>
someDrivers(const Inventory &Machine, Backend Api, Test IsWanted) {
  std::vector<std::string> Libraries;
  bool All = true;
  for (unsigned I = 0; I < Machine.Drivers.size(); ++I) {
    if (Machine.Drivers[I].Api != Api)
      continue;
    if (IsWanted(I))
      Libraries.push_back(Machine.Drivers[I].Library);
    else
      All = false;
  }
  if (All)
    return std::nullopt;
  if (Libraries.empty())
    Libraries.emplace_back(NoDriver);
  return Libraries;
}

std::optional<std::vector<std::string>>
healthyLevelZeroDrivers(const Inventory &Machine) {
  return someDrivers(Machine, Backend::LevelZero,
                     [&](unsigned I) { return !Machine.Drivers[I].Fault; });
}

/// A loader bound deeply into DPC++'s adapter calls libc's getenv, not ours.
bool takesOurLayer(const Stack &Software) {
  if (Software.Runtime == SyclRuntime::Dpcpp &&
      variable("UR_ADAPTERS_DEEP_BIND").value_or("0") != "0")
    return false;
  return mayRead(Software.OpenCLLoader, "OPENCL_LAYERS");
}

std::vector<Term> steerOpenCL(const Share &Side, const Inventory &Machine,
                              Steering &Result) {
  if (Side.Kept.empty()) {
    Result.OpenCLDrivers = {NoDriver};
    return {};
  }
  std::set<unsigned> Needed;
  for (const Device *Each : Side.Kept)
    Needed.insert(Each->Driver);
  Result.OpenCLDrivers = someDrivers(
      Machine, Backend::OpenCL, [&](unsigned I) { return Needed.contains(I); });

  Share Loaded = Side;
  std::erase_if(Loaded.Roots, [&](const Device *Root) {
    return !Needed.contains(Root->Driver);
  });
  // Drivers that we list anew come in another order, which the layer restores.
  Result.UsesLayer =
      !Loaded.isWhole() || (Result.OpenCLDrivers && Needed.size() > 1);
  if (Loaded.isWhole() || takesOurLayer(Machine.Software))
    return {{.Api = Backend::OpenCL}};

  Result.UsesLayer = false;
  Result.Shortfalls.push_back(fmt::format(
      "the OpenCL loader {} does not take our layer, so {}",
      Machine.Software.OpenCLLoader,
      isDpcpp(Machine) ? "DPC++ filters the OpenCL devices by its own rules"
                       : "only whole OpenCL drivers are hidden"));
  if (isDpcpp(Machine))
    Result.OpenCLDrivers.reset();
  return termsFor(Side);
}

void append(std::vector<Term> &Terms, const std::vector<Term> &More) {
  Terms.insert(Terms.end(), More.begin(), More.end());
}

constexpr std::array MaskedBackends{Backend::LevelZero, Backend::Cuda,
                                    Backend::Hip};

} // namespace

Steering steerInProcess(const Inventory &Machine, const Request &Wishes,
                        const Plan &Decision) {
  Steering Result{.LevelZeroDrivers = healthyLevelZeroDrivers(Machine)};
  Share OpenCL(Backend::OpenCL, Decision);
  std::vector<Term> Terms = steerOpenCL(OpenCL, Machine, Result);
  Result.OpenCLOnlySavesTime =
      OpenCL.isWhole() && !Wishes.Selector && !Wishes.LegacyFilter &&
      !Wishes.Require &&
      std::ranges::none_of(Machine.Drivers, [](const Driver &Each) {
        return Each.Api == Backend::OpenCL && Each.Fault &&
               Each.Fault->What != DriverFault::Missing;
      });
  for (Backend Api : MaskedBackends) {
    Share Side(Api, Decision);
    bool ByMask = wantsMask(Side, Machine, Wishes, Decision);
    if (ByMask && Api == Backend::Hip) {
      Result.RocrMask = rocrMaskFor(Side, OpenCL);
      ByMask = Result.RocrMask || !isDpcpp(Machine);
    }
    append(Terms, steerVendor(Side, ByMask, Result));
    noteUnmasked(Side, Machine, Result);
  }
  Result.Selector = spellSelector(Terms, Machine, Decision);
  if (Terms.empty() && !Decision.leavesNothing() && !Decision.HasHostDevice &&
      std::ranges::none_of(Decision.PassThrough, [&](const PassedTerm &Each) {
        return hasAdapter(Machine.Software, Each.Api);
      }))
    Result.Shortfalls.push_back(
        fmt::format("no device is left: this program has no back end for '{}'; "
                    "there are {}",
                    Result.Selector, listLabels(Machine)));
  return Result;
}

Steering steerByEnvironment(const Inventory &Machine, const Request &Wishes,
                            const Plan &Decision) {
  Steering Result{.LevelZeroDrivers = healthyLevelZeroDrivers(Machine)};
  Share OpenCL(Backend::OpenCL, Decision);
  std::vector<Term> Terms;
  for (Backend Api : MaskedBackends) {
    Share Side(Api, Decision);
    bool ByMask = wantsMask(Side, Machine, Wishes, Decision);
    // The vendor's OpenCL driver obeys a real mask too, and would renumber.
    if (ByMask && std::ranges::any_of(OpenCL.Roots, [&](const Device *Root) {
          return reachesSameDevice(*Root, Side.Roots);
        })) {
      ByMask = std::ranges::all_of(OpenCL.Kept, [&](const Device *Each) {
        return reachesSameDevice(*Each, Side.Kept);
      });
      if (ByMask && maskFor(Side))
        OpenCL.Kept.clear();
    }
    append(Terms, steerVendor(Side, ByMask, Result));
    noteUnmasked(Side, Machine, Result);
  }

  std::vector<Term> OpenCLTerms = termsFor(OpenCL);
  append(Terms, OpenCLTerms);
  Result.Selector = spellSelector(Terms, Machine, Decision);
  Result.UsesLayer = !OpenCL.isWhole();
  if (isDpcpp(Machine) && !OpenCLTerms.empty() && OpenCLTerms[0].Index &&
      std::ranges::any_of(Machine.Devices, &Device::isOnBannedPlatform))
    Result.Shortfalls.emplace_back(
        "DPC++ alone may miscount OpenCL indices past an NVIDIA or AMD "
        "platform; 'syclect run' does not");
  return Result;
}

bool mayRead(const std::string &Library, std::string_view Variable) {
  Expected<std::string> Code = readFile(Library, 64 << 20);
  return !Code || Code->find(Variable) != std::string::npos;
}

std::string_view maskVariableOf(Backend Kind) {
  switch (Kind) {
  case Backend::LevelZero:
    return "ZE_AFFINITY_MASK";
  case Backend::Cuda:
    return "CUDA_VISIBLE_DEVICES";
  case Backend::Hip:
    return "HIP_VISIBLE_DEVICES";
  default:
    return {};
  }
}

std::optional<std::string> adaptiveCppMask(const Request &Wishes) {
  Expected<Selector> Chosen = selectorOf(Wishes);
  auto IsOpen = [&](Backend Api) { return Chosen && Chosen->mayReach(Api); };
  if (std::ranges::all_of(ScannedBackends, IsOpen))
    return std::nullopt;
  std::string Users = variable("ACPP_VISIBILITY_MASK").value_or("");
  // AdaptiveCpp always keeps omp, and an empty mask would keep everything.
  std::vector<std::string> Entries{"omp"};
  for (std::string_view Entry : split(
           Users.empty() ? "ze;ocl;cuda;hip" : std::string_view(Users), ';')) {
    std::string Name = lower(split(Entry, ':')[0]);
    std::optional<Backend> Api =
        Name == "ze" ? Backend::LevelZero : parseBackend(Name);
    if (Api && IsOpen(*Api))
      Entries.emplace_back(Entry);
  }
  return join(Entries, ";");
}

} // namespace syclect
