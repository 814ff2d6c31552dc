// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which mechanism carries a plan to which stack.

#include "steer/Steering.h"
#include "Scene.h"

#include <cstdlib>

using namespace syclect;

namespace {

struct Mechanism : Scene {
  Mechanism() {
    add("cpu", DeviceType::Cpu);
    for (const char *Name : {"nv0", "nv1"})
      add(Name, DeviceType::Gpu, Backend::Cuda);
    for (const char *Name : {"amd0", "amd1"})
      add(Name, DeviceType::Gpu, Backend::Hip);
    for (const char *Name :
         {"ACPP_VISIBILITY_MASK", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",
          "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"})
      unsetenv(Name);
  }

  Steering steer(std::optional<std::string> Selector) {
    Wishes.Selector = std::move(Selector);
    return steerInProcess(Machine, plan());
  }
};

TEST_F(Mechanism, DpcppGetsAPositiveSelectorAndNoMask) {
  Steering Result = steer("!cuda:0");
  EXPECT_EQ(Result.Selector, "level_zero:*;opencl:*;cuda:1;hip:*");
  EXPECT_TRUE(Result.Masks.empty());
  EXPECT_EQ(steer("!native_cpu:1;native_cpu:*;hip:0").Selector,
            "hip:0;native_cpu:*;!native_cpu:1");
  EXPECT_EQ(steer("bad").Selector, "!*:*");
}

TEST_F(Mechanism, ASelectorThatGivesThePlanIsNotRewritten) {
  for (const char *Selector : {"*:*", "*:gpu", "opencl:cpu", "opencl:0",
                               "cuda:1;hip:*", "*:*;!cuda:*", "level_zero:3"})
    EXPECT_EQ(steer(Selector).Selector, std::nullopt) << Selector;
  Steering Unset = steer(std::nullopt);
  EXPECT_EQ(Unset.Selector, std::nullopt);
  EXPECT_FALSE(Unset.UsesLayer);
  EXPECT_TRUE(Unset.Masks.empty());
  EXPECT_EQ(steer("opencl:CPU").Selector, "opencl:cpu");
}

TEST_F(Mechanism, ABackEndThatWasNotSeenStaysOpen) {
  Wishes.Require = "name~nv1";
  EXPECT_EQ(steer(std::nullopt).Selector, "level_zero:*;opencl:*;cuda:1");
  EXPECT_EQ(steer("level_zero:2;cuda:*").Selector, "level_zero:2;cuda:1");
}

struct BesideAnUnknownDriver : Mechanism {
  BesideAnUnknownDriver() {
    for (const char *Name : {"ze0", "ze1"})
      add(Name, DeviceType::Gpu, Backend::LevelZero);
    Machine.Drivers.push_back(
        {.Api = Backend::LevelZero,
         .Library = "other.so",
         .Fault = DriverFault{DriverFault::LoadFailed, "failed to load"}});
  }
};

TEST_F(BesideAnUnknownDriver, OnlyTheDriverThatWasSeenGetsAMask) {
  Wishes.Require = "name~ze1";
  Steering Result = steer("level_zero:*");
  EXPECT_EQ(Result.Selector, std::nullopt);
  EXPECT_EQ(Result.DriverMasks, (decltype(Result.DriverMasks){{3, "1"}}));
  EXPECT_EQ(said(), "the declared requirements cannot be checked on any device "
                    "of the level_zero driver other.so, which failed to load");
}

TEST_F(BesideAnUnknownDriver, APlanThatNeedsIndicesIsNotAppliedAtAll) {
  Wishes.Require = "name~1";
  Steering Result = steer("level_zero:0,1;cuda:*");
  EXPECT_TRUE(Result.StandsAside);
  EXPECT_EQ(Result.Selector, std::nullopt);
  EXPECT_FALSE(Result.UsesLayer);
  EXPECT_EQ(
      Result.Warnings,
      std::vector<std::string>{
          "devices are not filtered, because the scan may not have seen every "
          "level_zero device, so their indices are not known"});
}

TEST_F(Mechanism, ARanksShareGoesThroughTheMask) {
  Wishes.LocalRank = Rank{1, 2};
  Steering Result = steer("cuda:*");
  EXPECT_EQ(Result.Selector, std::nullopt);
  EXPECT_EQ(Result.Masks, (decltype(Result.Masks){{Backend::Cuda, "1"}}));
}

TEST_F(Mechanism, RocrsMaskNarrowsTheUsers) {
  useRuntime(SyclRuntime::AdaptiveCpp);
  EXPECT_EQ(steer("hip:1").RocrMask, "1");
  setenv("ROCR_VISIBLE_DEVICES", "5,GPU-a1", 1);
  EXPECT_EQ(steer("hip:1").RocrMask, "GPU-a1");
}

TEST_F(Mechanism, BehindHipsOwnMaskDpcppIsGivenTheIndex) {
  setenv("HIP_VISIBLE_DEVICES", "2,3", 1);
  Wishes.LocalRank = Rank{1, 2};
  EXPECT_EQ(steer("hip:*").Selector, "hip:1");
  EXPECT_TRUE(steer("hip:*").Masks.empty());
}

TEST_F(Mechanism, AdaptiveCppsMaskIsOnlyNarrowed) {
  EXPECT_EQ(adaptiveCppMask({.Selector = "*:gpu"}), std::nullopt);
  EXPECT_EQ(adaptiveCppMask({.Selector = "opencl:1;cuda:0"}), "omp;ocl;cuda");
  EXPECT_EQ(adaptiveCppMask({.Selector = "bad"}), "omp");
  setenv("ACPP_VISIBILITY_MASK", "ocl:Intel.*;ze", 1);
  EXPECT_EQ(adaptiveCppMask({.Selector = "opencl:*;cuda:0"}),
            "omp;ocl:Intel.*");
}

} // namespace
