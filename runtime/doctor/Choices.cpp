// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Masks, DPC++'s lists, the selector, and what the program itself asks for.

#include "doctor/Examinations.h"
#include "plan/Fit.h"
#include "plan/KernelPolicy.h"
#include "plan/Preferences.h"
#include "stacks/DeviceCode.h"
#include "support/Environment.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

using Devices = std::vector<const Device *>;

std::string titlesOf(const Devices &List) {
  std::vector<std::string> Titles(List.size());
  std::ranges::transform(List, Titles.begin(), &Device::title);
  return listAtMost(4, Titles);
}

/// A mask may leave nothing, or may shift the numbers that a selector goes by.
void examineMasks(const Inventory &Machine, const Plan &Decision,
                  Findings &Found) {
  std::set<std::string_view> Blamed;
  for (Backend Api : ScannedBackends) {
    auto Works = [&](const Driver &Source) {
      return Source.Api == Api && !Source.isBroken() && !Source.mayHaveMore();
    };
    auto Unmatched =
        std::ranges::find_if(Decision.Unmatched, [&](const Term &Each) {
          return Each.covers(Api) && !Each.Negative;
        });
    Devices Left;
    for (const Device &Root : Machine.Devices)
      if (Root.Api == Api)
        Left.push_back(&Root);
    for (std::string_view Name : infoOf(Api).Masks) {
      auto Mask = Machine.Masks.find(std::string(Name));
      if (Mask == Machine.Masks.end() ||
          std::ranges::none_of(Machine.Drivers, Works) ||
          (!Left.empty() && Unmatched == Decision.Unmatched.end()) ||
          !Blamed.insert(Name).second)
        continue;
      std::string Setting =
          fmt::format("{}={}", Name, shellQuote(Mask->second));
      if (Left.empty())
        Found.push_back(
            {"mask",
             fmt::format("{} leaves no {} device", Setting, nameOf(Api)),
             fmt::format(
                 "unset {}, or name devices that exist, counting from 0",
                 Name)});
      else
        Found.push_back(
            {"mask",
             fmt::format("{} renumbers the {} devices from 0, so '{}' names "
                         "none; it leaves {}",
                         Setting, nameOf(Api), spell(*Unmatched),
                         titlesOf(Left)),
             fmt::format("select by those labels, or unset {}", Name)});
    }
  }
}

Finding unlistedFinding(const std::string &Reason, const Devices &List) {
  std::string Cause = titlesOf(List) + ": " + Reason;
  if (Reason.starts_with("not in"))
    return {"allowlist", Cause,
            variable("SYCL_DEVICE_ALLOWLIST")
                ? "unset SYCL_DEVICE_ALLOWLIST, or set it to '' to allow every "
                  "device"
                : "export SYCL_DEVICE_ALLOWLIST='' to allow every device"};
  if (List[0]->Api == Backend::OpenCL)
    return {"platform", Cause,
            "reach the GPU through DPC++'s cuda or hip back end"};
  return {
      "adapter", Cause,
      fmt::format(
          "install the {} plugin for this DPC++, or use a DPC++ built with it",
          nameOf(List[0]->Api))};
}

void examineUnlisted(const Inventory &Machine, Findings &Found) {
  for (const std::string &Warning : Machine.Warnings)
    Found.push_back(
        {"allowlist", Warning,
         "write it as BackendName:opencl,DeviceType:gpu|BackendName:level_zero",
         /*IsFault=*/true, /*AlreadyTold=*/true});
  std::set<std::string> Reachable;
  std::map<std::string, Devices> ByReason;
  for (const Device &Root : Machine.Devices)
    if (Root.Unlisted.empty())
      Reachable.insert(Root.Id);
    else if (!Machine.seemsUnreachable(Root))
      ByReason[Root.Unlisted].push_back(&Root);
  for (const auto &[Reason, List] : ByReason) {
    Found.push_back(unlistedFinding(Reason, List));
    // Nothing is lost while another driver reaches the same hardware.
    Found.back().IsFault = std::ranges::any_of(List, [&](const Device *Root) {
      return !Reachable.contains(Root->Id);
    });
  }
}

/// Names the user's setting that hid devices which the program could take.
void blameSettings(const Plan &Decision, const std::set<DeviceType> &Types,
                   const std::string &What, Findings &Found) {
  std::map<Step, Devices> Hidden;
  std::map<Step, std::string> FirstReason;
  for (const Verdict &Entry : Decision.Verdicts)
    if (Entry.HiddenBy &&
        (Types.empty() || Types.contains(Entry.Target->Type))) {
      Hidden[*Entry.HiddenBy].push_back(Entry.Target);
      FirstReason.emplace(*Entry.HiddenBy,
                          Entry.Target->title() + ": " + Entry.Reason);
    }
  bool Told = Types.empty();
  if (Hidden.contains(Step::Kernels))
    Found.push_back({"strict",
                     fmt::format("no {} can run every kernel; {}", What,
                                 FirstReason[Step::Kernels]),
                     "unset SYCLECT_POLICY", true, Told});
  else if (Hidden.contains(Step::Requirement))
    Found.push_back({"requirement",
                     fmt::format("no {} meets the declared requirements; {}",
                                 What, FirstReason[Step::Requirement]),
                     "relax SYCLECT_REQUIRE or the program's declaration; "
                     "'syclect explain' shows each device",
                     true, Told});
  else if (Hidden.contains(Step::Selector)) {
    std::string Name =
        variable("ONEAPI_DEVICE_SELECTOR") || !variable("SYCL_DEVICE_FILTER")
            ? "ONEAPI_DEVICE_SELECTOR"
            : "SYCL_DEVICE_FILTER";
    std::string Setting = variable(Name)
                              ? Name + "=" + shellQuote(*variable(Name))
                              : "a settings file's selector '" +
                                    spell(Decision.Chosen.Terms) + "'";
    Found.push_back(
        {"selector", fmt::format("{} excludes every {}", Setting, What),
         "unset it, or choose among " + titlesOf(Hidden[Step::Selector]), true,
         Told});
  }
}

void examinePlan(const Plan &Decision, const Workload &Work, Findings &Found) {
  if (Decision.Refused)
    return Found.push_back(
        {"malformed",
         std::string(split(Decision.Messages.back(), '\n').front()),
         "correct it; 'syclect explain' points at the place", true, true});
  if (!isStranded(Work, Decision))
    return;
  if (Decision.kept().empty())
    return blameSettings(Decision, {}, "device", Found);
  if (Devices Usable = acceptableDevices(Work, Decision); !Usable.empty())
    return Found.push_back(
        {"device-code",
         fmt::format("the program has code for {} only, and none for {}",
                     describe(Work.Targets), titlesOf(Usable)),
         fmt::format("add {} to -fsycl-targets and rebuild it",
                     syclTargetFor(*Usable[0])),
         /*IsFault=*/true,
         // The planner warns of code for another chip of the same vendor.
         /*AlreadyTold=*/!Decision.Risks.empty() &&
             seemsToHaveCodeFor(*Usable[0], Work.Targets)});

  std::string Type(nameOf(*Work.SelectedTypes.begin()));
  size_t Before = Found.size();
  blameSettings(Decision, Work.SelectedTypes, Type, Found);
  if (Found.size() == Before)
    Found.push_back(
        {"device-type",
         fmt::format(
             "the program asks for a device of type {}, and there is only {}",
             Type, titlesOf(Decision.kept())),
         "run it where there is one, or have it use sycl::default_selector_v"});
}

} // namespace

void examineChoices(const Inventory &Machine, const Plan &Decision,
                    const Workload &Work, Findings &Found) {
  examineMasks(Machine, Decision, Found);
  examineUnlisted(Machine, Found);
  examinePlan(Decision, Work, Found);
  for (const std::string &Problem : Decision.Problems)
    Found.push_back({"setting", std::string(split(Problem, '\n').front()),
                     "correct it, or remove it", /*IsFault=*/false,
                     /*AlreadyTold=*/true});
  if (std::optional<std::string> Idle = describeIdleGpu(Work, Decision))
    Found.push_back(
        {"idle-gpu", *Idle, std::string(IdleGpuFix), /*IsFault=*/false});
  for (const Risk &Each : Decision.Risks)
    if (std::ranges::count(Found, "device-code", &Finding::Name) == 0)
      Found.push_back(
          {"device-feature", Each.Target->title() + ": " + Each.Cause,
           "run it on another device or driver, or have the program "
           "ask the device first",
           Each.IsCertain, /*AlreadyTold=*/true});
}

} // namespace syclect
