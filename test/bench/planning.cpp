// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Times the planner on 10,000 kernels and 256 devices, and on a tenth of each.

#include "plan/Plan.h"

#include <algorithm>
#include <chrono>
#include <cstdio>

using namespace syclect;

/// The best of many runs, in microseconds.
static double timePlanning(unsigned Kernels, unsigned Devices) {
  Inventory Machine;
  for (unsigned I = 0; I < Devices; ++I) {
    Device &Added = Machine.Devices.emplace_back();
    Added.Name = Added.Id = "GPU" + std::to_string(I);
    Added.Path = {I};
    Added.Aspects["fp64"] = I % 2 == 1;
    Added.SubGroupSizes = {8, 16, 32};
    Added.MaxWorkGroupSize = 1024;
    Added.LocalMemory = 65536;
  }
  // No two kernels need the same, so nothing is saved by merging them.
  Workload Work;
  for (unsigned I = 0; I < Kernels; ++I) {
    std::vector<Need> Needs{{"sub_group", 8U << I % 3},
                            {"work_group", 1 + I % 1024, {1 + I % 1024}},
                            {"local_memory", I}};
    if (I % 7 == 0)
      Needs.push_back({"fp64"});
    Work.Kernels.push_back({"k" + std::to_string(I), {"k.cpp", I}, Needs});
  }
  Wishes Wanted{.LocalRank = Rank{1, 4}};
  (void)Wanted.set("selector", {"*:gpu;!*:3"});

  using Clock = std::chrono::steady_clock;
  Clock::duration Best = Clock::duration::max();
  for (int Run = 0; Run < 300; ++Run) {
    Clock::time_point Start = Clock::now();
    makePlan(Machine, Wanted, Work);
    Best = std::min(Best, Clock::now() - Start);
  }
  return std::chrono::duration<double, std::micro>(Best).count();
}

int main() {
  double Small = timePlanning(1000, 26), Large = timePlanning(10000, 256);
  std::printf("== planning (target: at most 10 times as long)\n"
              "1,000 kernels, 26 devices: %.0f us; 10,000 and 256: %.0f us; "
              "%.1f times\n",
              Small, Large, Large / Small);
}
