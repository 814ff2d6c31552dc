// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Each rank's share.

#include "Scene.h"

using namespace syclect;

namespace {

struct Ranks : Scene {
  std::string mapOf(unsigned Count) {
    std::vector<std::string> Shares;
    for (unsigned Index = 0; Index < Count; ++Index) {
      Wanted.LocalRank = Rank{Index, Count};
      Shares.push_back(kept());
    }
    return join(Shares, ", ");
  }
};

TEST_F(Ranks, TheCpuJoinsOnlyWhenNamed) {
  add("cpu", DeviceType::Cpu);
  add("a");
  add("b");
  EXPECT_EQ(mapOf(3), "a, b, a");
  wish("selector", "opencl:gpu,cpu");
  EXPECT_EQ(mapOf(3), "cpu, a, b");
}

TEST_F(Ranks, AProgramKeepsTheCpuThatItAsksFor) {
  add("a");
  add("b");
  add("cpu", DeviceType::Cpu);
  Work.SelectedTypes = {DeviceType::Cpu, DeviceType::Gpu};
  EXPECT_EQ(mapOf(2), "a cpu, b cpu");
  Work = {.SelectedTypes = {DeviceType::Cpu}, .UsesDefaultSelector = false};
  EXPECT_EQ(mapOf(2), "cpu, cpu");
}

TEST_F(Ranks, AProgramThatListsDevicesGetsAGpuBesideItsCpu) {
  add("a");
  add("b");
  add("cpu", DeviceType::Cpu);
  Work = {.PicksDevices = true,
          .SelectedTypes = {DeviceType::Cpu},
          .UsesDefaultSelector = false};
  EXPECT_EQ(mapOf(2), "a cpu, b cpu");
}

TEST_F(Ranks, NoSiliconIsCountedTwice) {
  add("tile0", DeviceType::Gpu, Backend::LevelZero).Pci = "0000:18:00.0";
  add("tile1", DeviceType::Gpu, Backend::LevelZero).Pci = "0000:18:00.0";
  add("card").Pci = "0000:18:00.0";
  partition(add("b"), 2);
  wish("selector", "*:*,*.*");
  EXPECT_EQ(mapOf(5), "tile0, tile1, b.0, b.1, tile0");
}

/// Two NUMA nodes of 32 cores with two threads each, and every usual binding.
TEST_F(Ranks, PropertySharesAreEvenAndNear) {
  enum Layout { Unbound, Packed, Blocks, InTurn, InTurnByNode };
  for (unsigned Cpu = 0; Cpu < 128; ++Cpu)
    Machine.NumaCpus[Cpu % 64 / 32].push_back(Cpu);
  for (unsigned Gpus : {2, 4, 6, 12}) {
    Machine.Devices.clear();
    for (unsigned I = 0; I < Gpus; ++I)
      add(std::to_string(I)).NumaNode = 1 - I % 2;
    for (unsigned Count = 1; Count <= 24; ++Count) {
      for (Layout How : {Unbound, Packed, Blocks, InTurn, InTurnByNode}) {
        SCOPED_TRACE(testing::Message() << Gpus << " GPUs, " << Count
                                        << " ranks, layout " << int(How));
        std::vector<unsigned> Load(Gpus);
        for (unsigned I = 0; I < Count; ++I) {
          unsigned Core = How == Packed   ? I
                          : How == Blocks ? I * 64 / Count
                                          : I % 2 * 32 + I / 2;
          Wanted.LocalRank = Rank{I, Count, {Core, Core + 64}};
          if (How == Unbound)
            Wanted.LocalRank->Cpus = {0, 32};
          if (How == InTurnByNode)
            Wanted.LocalRank->Cpus = Machine.NumaCpus[I % 2];
          const Device *Own = plan().RankDevice;
          ++Load[Own->Path[0]];
          if (How >= Blocks) {
            ASSERT_EQ(Own->NumaNode, Core / 32) << "rank " << I;
          }
        }
        auto [Least, Most] = std::ranges::minmax(Load);
        ASSERT_LE(Most - Least, 1U);
      }
    }
  }
}

} // namespace
