// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which chips a device image runs on.

#include "stacks/DeviceCode.h"

#include <gtest/gtest.h>

using namespace syclect;

namespace {

/// Those of the chips on which the code runs.
std::string hostsOf(const CodeTarget &Code, Backend Api,
                    std::initializer_list<const char *> Chips) {
  std::string Found;
  for (const char *Chip : Chips) {
    Device Target;
    Target.Api = Api;
    Target.Type = DeviceType::Gpu;
    Target.Architecture = Chip;
    if (runsOn(Code, Target))
      Found += "[" + Target.Architecture + "]";
  }
  return Found;
}

TEST(DeviceCode, PtxRunsOnLaterChipsAndCubinsWithinTheirGeneration) {
  auto Hosts = [](const char *Architecture, bool IsPtx) {
    return hostsOf({"nvptx64", Architecture, IsPtx}, Backend::Cuda,
                   {"sm_80", "sm_86", "sm_90", "sm_100", "sm_103", "sm_120"});
  };
  EXPECT_EQ(Hosts("sm_86", true), "[sm_86][sm_90][sm_100][sm_103][sm_120]");
  EXPECT_EQ(Hosts("sm_80", false), "[sm_80][sm_86]");
  EXPECT_EQ(Hosts("sm_86", false), "[sm_86]");
  EXPECT_EQ(Hosts("sm_90a", true), "[sm_90]");
  EXPECT_EQ(Hosts("sm_100f", true), "[sm_100][sm_103]");
}

TEST(DeviceCode, OtherVendorsCodeIsForOneChip) {
  EXPECT_EQ(hostsOf({"amdgcn", "gfx90a"}, Backend::Hip, {"gfx90a", "gfx942"}),
            "[gfx90a]");
  EXPECT_EQ(hostsOf({"spir64_gen", "intel_gpu_pvc"}, Backend::LevelZero,
                    {"intel_gpu_pvc", "intel_gpu_bmg_g21"}),
            "[intel_gpu_pvc]");
}

TEST(DeviceCode, UnknownOnEitherSideRulesNothingOut) {
  EXPECT_EQ(hostsOf({"spir64_gen", "intel_gpu_pvc"}, Backend::LevelZero,
                    {"", "intel_gpu_40_1_0"}),
            "[][intel_gpu_40_1_0]");
  EXPECT_EQ(hostsOf({"nvptx64"}, Backend::Cuda, {"sm_50"}), "[sm_50]");
}

} // namespace
