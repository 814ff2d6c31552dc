// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which devices the kernels' needs hide.

#include "plan/KernelPolicy.h"
#include "Scene.h"
#include "plan/Fit.h"

#include <random>

using namespace syclect;

namespace {

struct KernelPolicy : Scene {
  KernelPolicy() {
    add("iGPU").Aspects["fp64"] = false;
    add("dGPU").Aspects["fp64"] = true;
    add("CPU", DeviceType::Cpu).Aspects = {{"fp64", true}, {"fp16", false}};
  }

  Kernel &kernel(std::vector<Need> Needs) {
    Work.Kernels.push_back({"step", {"src/nbody.cpp", 41}, std::move(Needs)});
    return Work.Kernels.back();
  }

  const Need Fp64{"fp64"};
};

TEST_F(KernelPolicy, SaysWhatItSkipped) {
  kernel({Fp64});
  EXPECT_EQ(kept(), "dGPU CPU");
  EXPECT_EQ(said(), "skipping opencl:0 (iGPU): kernel 'step' (nbody.cpp:41) "
                    "needs fp64; using opencl:1 (dGPU)");
}

TEST_F(KernelPolicy, IsSilentWhenTheOutcomeStands) {
  kernel({{"fp16"}});
  EXPECT_EQ(kept(), "iGPU dGPU");
  EXPECT_EQ(said(), "");
}

TEST_F(KernelPolicy, PossibleAndAdaptedNeedsHideNothing) {
  kernel({Fp64}).Needs[0].Certain = false;
  EXPECT_EQ(kept() + said(), "iGPU dGPU CPU");
  kernel({Fp64});
  Work.AdaptsTo = {"fp64"};
  EXPECT_EQ(kept() + said(), "iGPU dGPU CPU");
}

TEST_F(KernelPolicy, OnlyAHopelessGpuGivesWayToTheCpu) {
  wish("selector", "!opencl:1");
  kernel({Fp64});
  EXPECT_EQ(kept(), "CPU");
  kernel({});
  EXPECT_EQ(kept(), "iGPU CPU");
  EXPECT_EQ(said(),
            "warning: opencl:0 (iGPU) may fail: kernel 'step' "
            "(nbody.cpp:41) needs fp64; kept because no other gpu fits");
  Work.OnEveryPath = {Fp64};
  EXPECT_EQ(kept(), "CPU");
  Work.SelectedTypes = {DeviceType::Gpu};
  EXPECT_EQ(kept(), "iGPU CPU");
}

TEST_F(KernelPolicy, AdaptiveCppPrefersItsHostDeviceToACpu) {
  useRuntime(SyclRuntime::AdaptiveCpp);
  kernel({Fp64});
  wish("selector", "!opencl:1");
  EXPECT_TRUE(said().ends_with("needs fp64; using the host device"));
  wish("selector", "cuda:*");
  EXPECT_TRUE(said().starts_with("only the host device is left:"));
  Machine.Devices.clear();
  EXPECT_EQ(said(), "");
}

TEST_F(KernelPolicy, NeverSendsAProgramWhereItHasNoCode) {
  wish("selector", "!opencl:1");
  kernel({Fp64});
  Work.Targets = {{.Triple = "spir64_gen"}};
  EXPECT_EQ(kept(), "iGPU CPU");
}

TEST_F(KernelPolicy, KeepsADeviceNamedByIndex) {
  kernel({Fp64});
  wish("selector", "opencl:0,1");
  EXPECT_EQ(kept(), "iGPU dGPU");
  EXPECT_TRUE(said().ends_with("kept because the selector names it by index"));
}

TEST_F(KernelPolicy, LibrariesAndPickersLoseADeviceOnlyToEveryKernel) {
  kernel({Fp64}).InOpaqueLibrary = true;
  Work.PicksDevices = true;
  EXPECT_EQ(kept(), "dGPU CPU");
  kernel({});
  EXPECT_EQ(kept() + said(), "iGPU dGPU CPU");
  Work.PicksDevices = false;
  EXPECT_EQ(kept() + said(), "iGPU dGPU CPU");
  Wanted.Mode = Policy::Strict;
  EXPECT_EQ(kept(), "dGPU CPU");
}

TEST_F(KernelPolicy, OneKernelsQuestionDoesNotExcuseAnothersSize) {
  Machine.Devices[0].MaxWorkGroupSize = 512;
  kernel({{"work_group", 768}});
  Work.AdaptsTo = {"work_group"};
  EXPECT_EQ(kept(), "iGPU dGPU CPU");
  Work.OnlySizesLaunchesBy = Work.AdaptsTo;
  EXPECT_EQ(kept(), "dGPU CPU");
  Work.Kernels[0].Needs[0].Certain = false;
  EXPECT_EQ(kept(), "iGPU dGPU CPU");
  EXPECT_TRUE(said().ends_with("768, unless its size stays smaller"));
}

TEST_F(KernelPolicy, ManyDevicesAreNotAllNamed) {
  while (Machine.Devices.size() < 128)
    add("iGPU").Aspects["fp64"] = false;
  kernel({Fp64});
  Work.PicksDevices = true;
  EXPECT_EQ(kept(), "dGPU CPU");
  EXPECT_THAT(said(), testing::HasSubstr("and 122 more: kernel 'step'"));
  EXPECT_LT(said().size(), 250U);
}

TEST_F(KernelPolicy, JudgesEachDimensionOfAWorkGroup) {
  Machine.Devices[0].MaxWorkGroupSize = 1024;
  Machine.Devices[0].MaxWorkItemSizes = {64, 1024, 1024};
  kernel({{"work_group", 1024, {1024}}});
  EXPECT_EQ(kept(), "iGPU dGPU CPU");
  kernel({{"work_group", 128, {128, 1, 1}}});
  EXPECT_EQ(kept(), "dGPU CPU");
}

TEST_F(KernelPolicy, AHostNeedThatNobodyMeetsDecidesNothing) {
  for (Device &Each : Machine.Devices)
    Each.Aspects["usm_shared_allocations"] = false;
  Work.OnEveryPath = Work.HostNeeds = {{"usm_shared_allocations"}};
  kernel({Fp64});
  EXPECT_EQ(kept(), "dGPU CPU");
}

TEST_F(KernelPolicy, PropertyNeverLeavesAProgramWorseOff) {
  std::mt19937 Random(3); // NOLINT(bugprone-random-generator-seed)
  auto OneIn = [&](unsigned N) { return Random() % N == 0; };
  auto Runs = [&](const Device &Target, bool WithLibraries) {
    for (const Kernel &Each : Work.Kernels)
      for (const Need &What : Each.Needs)
        if ((WithLibraries || !Each.InOpaqueLibrary) && lacks(Target, What))
          return false;
    return true;
  };
  unsigned Hidden = 0;
  for (int Round = 0; Round < 2000; ++Round) {
    Machine = {};
    for (unsigned N = 1 + Random() % 4; N; --N) {
      Device &Added = add(std::to_string(N), DeviceType(Random() % 2));
      Added.Aspects["fp64"] = OneIn(2);
      Added.SubGroupSizes = {16, 8U << Random() % 3};
      Added.LocalMemory = Random() % 8;
    }
    Work = {.PicksDevices = OneIn(4)};
    if (OneIn(3))
      Work.SelectedTypes = {Machine.Devices[0].Type};
    for (unsigned N = Random() % 4; N; --N) {
      std::vector<Need> Needs{Fp64,
                              {"sub_group", 8U << Random() % 3},
                              {"local_memory", Random() % 8}};
      std::erase_if(Needs, [&](const Need &) { return OneIn(2); });
      kernel(Needs).InOpaqueLibrary = OneIn(4);
    }

    Wanted.Mode = Policy::Auto;
    Plan Decision = plan();
    for (const Verdict &Each : Decision.Verdicts) {
      if (Each.isKept())
        continue;
      ++Hidden;
      ASSERT_FALSE(Runs(*Each.Target, true)) << Round;
      ASSERT_TRUE(std::ranges::any_of(Decision.kept(), [&](const Device *Left) {
        return Runs(*Left, false) &&
               (Left->Type == Each.Target->Type ||
                !Work.SelectedTypes.contains(Each.Target->Type));
      })) << Round;
    }
    Wanted.Mode = Policy::Strict;
    for (const Verdict &Each : plan().Verdicts)
      ASSERT_EQ(Each.isKept(), Runs(*Each.Target, true)) << Round;
  }
  EXPECT_GT(Hidden, 200U);
}

} // namespace
