// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Adds the back ends up.

#include "steer/BackendSteering.h"

#include "steer/SelectorTerms.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

bool isSteeredWholeOrNot(const Stack &Software) {
  return Software.Runtime != SyclRuntime::None;
}

/// Whatever else is done, a process does not leave its job's devices.
static Steering withJobMasks(Steering Result, const Resolution &Known) {
  for (const auto &[Name, Mask] : Known.Masks)
    if (!Result.find(Name, ""))
      Result.Assignments.push_back({Name, Mask});
  return Result;
}

Steering combine(const Resolution &Known, const BackendSteerings &All,
                 bool KeepsLevelZeroAdapter) {
  const Stack &Software = Known.Machine.Software;
  auto Unfiltered = [](const std::string &Obstacle) {
    return printable("devices are not filtered, because " + Obstacle);
  };
  auto StandAside = [&](const std::string &Obstacle) {
    return withJobMasks(
        {.StandsAside = true, .Warnings = {Unfiltered(Obstacle)}}, Known);
  };
  Steering Result;
  std::map<Backend, Rewrite> Rewrites;
  for (const auto &[Api, Each] : All) {
    if (!Each.Obstacle.empty() && isSteeredWholeOrNot(Software))
      return StandAside(Each.Obstacle);
    std::ranges::copy(Each.Assignments, std::back_inserter(Result.Assignments));
    std::ranges::copy(Each.Warnings, std::back_inserter(Result.Warnings));
    if (!Each.Obstacle.empty())
      Result.Warnings.push_back(
          fmt::format("{} {}", infoOf(Api).Title, Unfiltered(Each.Obstacle)));
    Rewrites[Api] = Each.Terms;
  }
  if (auto Selector = selectorWith(Rewrites, Known, KeepsLevelZeroAdapter)) {
    if (Software.ReadsRealSelector)
      return StandAside(Software.SteeringObstacle + "; use 'syclect env'");
    Result.Assignments.push_back({SelectorVariable, Selector});
  }
  return withJobMasks(std::move(Result), Known);
}

} // namespace syclect
