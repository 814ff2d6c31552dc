// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The causes of missing devices, each with its fix.

#include "doctor/Examinations.h"
#include "plan/Choice.h"
#include "support/Cache.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

static void examineCache(Findings &Found) {
  if (Expected<FileDescriptor> Folder = openCacheFolder("scan"); !Folder)
    Found.push_back(
        {"cache",
         "every start scans the drivers anew: " + Folder.error().Message,
         "set XDG_CACHE_HOME to a folder that only you can write to",
         /*IsFault=*/false});
}

/// A cause comes before what it may lead to. Others follow, as they were found.
constexpr std::string_view RootCausesFirst[] = {
    "malformed",      "mask",           "library",
    "kernel-version", "kernel-driver",  "wsl",
    "device-node",    "render-node",    "resizable-bar",
    "driver-version", "hidden-drivers", "skip-list",
    "mixed-releases", "old-loader",     "driver-warning",
    "driver-load",    "broken-driver",  "compute-driver"};

std::string titlesOf(const Devices &List) {
  std::vector<std::string> Titles(List.size());
  std::ranges::transform(List, Titles.begin(), &Device::title);
  return listAtMost(4, Titles);
}

Finding withSetting(std::string Name, std::string Cause,
                    VariableChanges Setting, std::string_view Rest) {
  std::string Fix = shellCommandFor(Setting) + std::string(Rest);
  return {.Name = std::move(Name),
          .Cause = std::move(Cause),
          .Fix = std::move(Fix),
          .Setting = std::move(Setting)};
}

bool wouldTakeCpu(const Workload &Work) {
  return Work.AsksThrough.value_or(Backend::OpenCL) == Backend::OpenCL &&
         wouldTake(Work, {.Type = DeviceType::Cpu, .PlatformName = "Intel"}) ==
             Taking::Yes;
}

/// Takes back each setting that would do nothing for the program. With one that
/// would only give another way to hardware that it has, nothing is at fault.
static void checkSettings(const Resolution &Resolved, const Replanner &Replan,
                          Findings &Found) {
  std::vector<Finding *> Offers;
  std::vector<VariableChanges> Settings;
  for (Finding &Each : Found)
    if (!Each.Setting.empty()) {
      Offers.push_back(&Each);
      Settings.push_back(Each.Setting);
    }
  std::vector<Gain> Gains = gainsOf(Settings, Resolved, Replan);
  for (size_t I = 0; I < Offers.size(); ++I) {
    Finding &Each = *Offers[I];
    bool StandsAlone = !Each.FixWithoutSetting.empty();
    Each.IsFault &= StandsAlone || Gains[I].What >= Gain::Hardware;
    if (Gains[I].What != Gain::Nothing)
      continue;
    Each.Fix = StandsAlone
                   ? Each.FixWithoutSetting
                   : "none: the program would get no other device from that";
    if (!Gains[I].Obstacle.empty())
      Each.Fix += "; " + Gains[I].Obstacle;
    Each.Setting.clear();
  }
}

static void examineEmptyMachine(const Resolution &Resolved, const Host &Here,
                                Findings &Found) {
  const Inventory &Machine = Resolved.Machine;
  if (!Machine.Devices.empty() ||
      std::ranges::count(Machine.StackFaults, StackFault::Other,
                         &StackFault::What) ||
      std::ranges::any_of(Found, &Finding::IsFault))
    return;
  Found.push_back(
      {"no-driver",
       Machine.Drivers.empty()
           ? "no OpenCL, Level Zero, CUDA or HIP driver was found"
           : "no installed driver has a device on this machine",
       wouldTakeCpu(Resolved.Work)
           ? "for the CPU, install intel-oneapi-runtime-opencl, or " +
                 Here.install(Package::Pocl)
           : "the program needs a GPU, and the kernel shows none: run it "
             "where there is one"});
}

std::vector<Finding> diagnose(const Resolution &Resolved,
                              const Replanner &Replan) {
  const Host Here;
  Findings Found;
  examineDrivers(Resolved, Here, Found);
  examineStack(Resolved, Here, Found);
  examineMasks(Resolved, Found);
  examineChoices(Resolved, Found);
  if (Replan)
    checkSettings(Resolved, Replan, Found);
  examineHardware(Resolved.Machine, Here, Found);
  examineIntelLimits(Resolved, Found);
  examineEmptyMachine(Resolved, Here, Found);
  examineCache(Found);

  std::ranges::stable_sort(Found, {}, [](const Finding &Each) {
    return std::pair(!Each.IsFault,
                     std::ranges::find(RootCausesFirst, Each.Name));
  });
  // Both of Intel's drivers and the bus may tell of it.
  Found.erase(std::ranges::unique(Found,
                                  [](const Finding &A, const Finding &B) {
                                    return A.Name == "resizable-bar" &&
                                           B.Name == A.Name && A.IsFault &&
                                           B.IsFault;
                                  })
                  .begin(),
              Found.end());
  for (Finding &Each : Found) {
    Each.Cause = printable(Each.Cause);
    Each.Fix = printable(Each.Fix);
  }
  return Found;
}

/// Whether the program would take the GPU, if a driver showed it on that back
/// end and no wish stood against it.
static bool wouldUse(const Resolution &Resolved, const BusGpu &Gpu,
                     Backend Api) {
  const Stack &Software = Resolved.Machine.Software;
  uint32_t Vendor =
      Gpu.isWslsStandIn() ? infoOf(Backend::LevelZero).VendorId : Gpu.VendorId;
  // SYCL runtimes use OpenCL for Intel's GPUs only.
  if (Vendor !=
          infoOf(Api == Backend::OpenCL ? Backend::LevelZero : Api).VendorId ||
      !Software.Adapters.contains(nameOf(Api)) ||
      (Vendor == infoOf(Backend::LevelZero).VendorId && !hasIntelDriver(Gpu)))
    return false;
  Inventory With{.Software = Software, .Devices = Resolved.Machine.Devices};
  auto Index = unsigned(std::ranges::count(With.Devices, Api, &Device::Api));
  With.Devices.push_back({.Api = Api,
                          .VendorId = Vendor,
                          .Path = {Index},
                          .Pci = Gpu.Pci,
                          .Id = Gpu.Pci});
  Plan Decision = makePlan(With, Resolved.Wanted, Resolved.Work,
                           {Step::Kernels, Step::Claim, Step::Rank});
  const Verdict &Entry = *Decision.verdictOn(&With.Devices.back());
  return Entry.isKept() && Entry.Preference != Verdict::Outranked &&
         wouldTake(Resolved.Work, *Entry.Target) == Taking::Yes;
}

bool prefersCpu(const Plan &Decision) {
  return std::ranges::any_of(Decision.Preferences, [](const auto &Each) {
    const auto &First = Each.Rule.Wanted.AnyOf[0];
    return First.Text == "cpu" && !First.Negated;
  });
}

std::optional<std::string> describeMissingGpu(const Resolution &Resolved,
                                              bool RanGpuSelector) {
  const Plan &Decision = Resolved.Decision;
  // A GPU that is kept, or that a wish hid, is not missing.
  if (std::ranges::any_of(Decision.Verdicts,
                          [](const Verdict &Each) {
                            return Each.Target->Type == DeviceType::Gpu &&
                                   Each.HiddenBy != Step::Stack;
                          }) ||
      prefersCpu(Decision) ||
      std::ranges::none_of(Resolved.Machine.Gpus, [&](const BusGpu &Gpu) {
        return std::ranges::any_of(ScannedBackends, [&](Backend Api) {
          return wouldUse(Resolved, Gpu, Api);
        });
      }))
    return std::nullopt;
  // This program may work, so it does not wait for a check of each setting.
  for (const Finding &Each : diagnose(Resolved, /*Replan=*/nullptr)) {
    if (Each.Name == "mask" && !RanGpuSelector)
      break;
    if (Each.IsFault && !Each.AlreadyTold)
      return fmt::format(
          "the program sees no GPU: {}; {}. If that is meant, set "
          "SYCLECT_PREFER=cpu, or write prefer = \"cpu\" in "
          "~/.config/syclect/config.toml",
          Each.Cause, Each.Setting.empty() ? Each.Fix : "see 'syclect doctor'");
  }
  return std::nullopt;
}

} // namespace syclect
