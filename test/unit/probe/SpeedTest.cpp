// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How speeds are sized, checked, timed and written. No clock here is real.

#include "probe/helper/LaunchSeries.h"
#include "probe/helper/SpeedExperiments.h"

#include <cmath>
#include <cstring>
#include <gtest/gtest.h>

using namespace syclect;
using namespace std::chrono;

namespace {

constexpr uint64_t Mebi = 1 << 20, Gibi = 1 << 30;

/// Computes as the kernels do, step by step, at 1 operation or byte per ns.
struct TimedDevice : Runner {
  Device Claims{.MaxWorkGroupSize = 4,
                .GlobalMemory = 128 * Mebi,
                .Descriptors = {{"max_compute_units", uint64_t{1}}}};
  HostCpus Host;
  bool ComputesInFloat = false;
  bool RunsOnlyOnce = false;
  bool RefusesBuffer = false;
  uint32_t SkippedWords = 0;
  std::optional<nanoseconds> MadeUpTime;

  std::string Built;
  size_t LargestBuffer = 0;
  double MostWork = 0;
  std::vector<uint32_t> Sums;

  std::string_view build(const KernelImage &Image) override {
    Built = Image.Name;
    return "SPIR-V";
  }
  KernelLimits limits() override { return {}; }
  void run(size_t, size_t, const Buffers &) override {}

  Owned<void *> allocate(size_t Bytes) override {
    LargestBuffer = std::max(LargestBuffer, Bytes);
    return {};
  }

  void read(void *, std::span<std::byte> To) override {
    std::memcpy(To.data(), Sums.data(), To.size());
  }

  template <class Real> void multiplyAdd(const TimedLaunch &Launch) {
    auto [Rounds, Seed, Factor] = Launch.Numbers;
    Real Two = Factor, Half = Two / 4;
    for (size_t Item = 0; Item < Sums.size(); ++Item)
      for (int Chain = 0; Chain < 12; ++Chain) {
        Real Value = Real(Seed + Item % 1024) + Chain;
        for (uint32_t Step = 0; Step < 8 * Rounds; ++Step)
          Value = (Value * Two + Two) * Half + Half;
        Sums[Item] += uint32_t(Value);
      }
  }

  nanoseconds time(TimedLaunch Launch) override {
    if (RefusesBuffer)
      throw KernelFault("it is refused");
    if (RunsOnlyOnce && !Sums.empty())
      return 1ms;
    Sums.assign(Launch.Groups * Launch.GroupSize, 0);
    double Work = double(Sums.size()) * Launch.Numbers[0];
    if (Built.starts_with("memory")) {
      Work *= 16;
      std::ranges::fill(Sums, Launch.Numbers[1]);
      for (uint32_t Word = SkippedWords; Word < Work / 4; ++Word)
        Sums[0] += Word * Word * 0x9e3779b1U;
    } else {
      Work *= 12 * 16 * 2;
      if (Built.starts_with("fp32") || ComputesInFloat)
        multiplyAdd<float>(Launch);
      else
        multiplyAdd<double>(Launch);
    }
    MostWork = std::max(MostWork, Work);
    return MadeUpTime.value_or(nanoseconds(std::llround(Work)));
  }

  Reading take(SpeedKind Kind) { return timeKernel(*this, Claims, Host, Kind); }

  uint64_t bufferSize() {
    RefusesBuffer = true;
    LargestBuffer = 0;
    take(SpeedKind::Memory);
    return LargestBuffer;
  }
};

TEST(Speed, IsTheWorkOverTheDevicesTime) {
  for (SpeedKind Kind : SpeedKinds) {
    Reading Row = TimedDevice().take(Kind);
    EXPECT_EQ(Row.Name, reading::of(Kind));
    EXPECT_EQ(Row.Value, DescriptorValue(uint64_t{1000000000})) << Row.Note;
  }
}

TEST(Speed, ResultsOfAnEarlierLaunchDoNotPass) {
  for (SpeedKind Kind : SpeedKinds) {
    TimedDevice Fake;
    Fake.RunsOnlyOnce = true;
    EXPECT_EQ(Fake.take(Kind).Note, "it computes wrong results");
  }
}

TEST(Speed, FloatDoesNotPassForDouble) {
  TimedDevice Fake;
  Fake.ComputesInFloat = true;
  EXPECT_EQ(Fake.take(SpeedKind::Fp64).Note, "it computes wrong results");
}

TEST(Speed, EveryWordMustBeRead) {
  TimedDevice Fake;
  Fake.SkippedWords = 2;
  EXPECT_EQ(Fake.take(SpeedKind::Memory).Note, "it computes wrong results");
}

TEST(Speed, LaunchesStayShortOnASlowDevice) {
  TimedDevice Fake;
  Fake.take(SpeedKind::Fp32);
  EXPECT_LE(Fake.MostWork, 2e6);
}

TEST(Speed, AMadeUpTimeGivesNoFigure) {
  for (nanoseconds Time : {0ns, 1ns, -5000ns}) {
    TimedDevice Fake;
    Fake.MadeUpTime = Time;
    EXPECT_EQ(Fake.take(SpeedKind::Memory).Note,
              "the device's clock gives no usable time");
  }
}

TEST(Speed, ACpuGetsVectorsOfItsOwnWidth) {
  TimedDevice Fake;
  Fake.RefusesBuffer = true;
  auto Variants = [&](uint64_t Floats) {
    Fake.Claims.Descriptors["native_vector_width_float"] = Floats;
    std::string Widths;
    for (SpeedKind Kind : SpeedKinds) {
      Fake.take(Kind);
      Widths += Fake.Built.substr(reading::of(Kind).size());
    }
    return Widths;
  };
  EXPECT_EQ(Variants(4), "_1_1_4");
  Fake.Claims.Type = DeviceType::Cpu;
  EXPECT_EQ(Variants(0), "_1_1_4");
  EXPECT_EQ(Variants(2), "_4_2_4");
  EXPECT_EQ(Variants(12), "_8_4_8");
  EXPECT_EQ(Variants(64), "_16_8_16");
}

TEST(Speed, TheBufferExceedsTheCacheAndSparesTheMemory) {
  TimedDevice Fake;
  Fake.Host.LastLevelCache = 96 * Mebi;
  Fake.Claims.GlobalMemory = 128 * Gibi;
  EXPECT_EQ(Fake.bufferSize(), 2 * Gibi);
  Fake.Claims.Integrated = true;
  EXPECT_EQ(Fake.bufferSize(), 768 * Mebi);
  Fake.Claims.GlobalMemory = 4 * Gibi;
  EXPECT_EQ(Fake.bufferSize(), 512 * Mebi);
  Fake.Claims.Descriptors["max_mem_alloc_size"] = 200 * Mebi + 4096;
  EXPECT_EQ(Fake.bufferSize(), 200 * Mebi);
  Fake.Claims.Descriptors["max_mem_alloc_size"] = 128 * Mebi;
  EXPECT_EQ(Fake.take(SpeedKind::Memory).Note,
            "a buffer of 128 MiB would be read from the cache");
}

TEST(Speed, AbsurdClaimsAreNotFollowed) {
  TimedDevice Fake;
  Fake.Claims.GlobalMemory = Fake.Claims.MaxWorkGroupSize = UINT64_MAX;
  Fake.Claims.Descriptors = {{"max_compute_units", UINT64_MAX},
                             {"global_mem_cache_size", Gibi}};
  EXPECT_EQ(Fake.bufferSize(), 4095 * Mebi);
  Fake.LargestBuffer = 0;
  Fake.take(SpeedKind::Fp32);
  EXPECT_EQ(Fake.LargestBuffer, 8 * Mebi);
}

/// Adds launches of 2 ms, the Nth at the rate RateOf(N), and counts them.
template <class Function>
int launchesOf(LaunchSeries &Series, Function RateOf, nanoseconds OnCpus = {}) {
  int Count = 0;
  while (!Series.isComplete())
    Series.add(RateOf(Count++) / 500, {2ms, 2ms, OnCpus});
  return Count;
}

TEST(LaunchSeries, WaitsForARisingFrequency) {
  LaunchSeries Series(10ms, 0);
  // It takes a step every 8 ms.
  auto Rising = [](int N) {
    return std::min(300.0 + 100 * int(N / 4), 1000.0);
  };
  EXPECT_EQ(launchesOf(Series, Rising), 34);
  EXPECT_EQ(Series.best(), 1000U);
}

TEST(LaunchSeries, EndsWithoutConfirmationOnceTheTimeIsUp) {
  LaunchSeries Series(10ms, 0);
  EXPECT_EQ(launchesOf(Series, [](int N) { return N == 1 ? 1000.0 : 500; }),
            60);
  EXPECT_EQ(Series.best(), 1000U);
}

TEST(LaunchSeries, TriesLongerOnABusyCpu) {
  auto Steady = [](int) { return 1000.0; };
  LaunchSeries Idle(10ms, 4), Busy(10ms, 4);
  EXPECT_EQ(launchesOf(Idle, Steady, 8ms), 6);
  EXPECT_EQ(launchesOf(Busy, Steady, 4ms), 125);
}

TEST(LaunchSeries, TellsWhetherMostLaunchesSharedTheCpu) {
  LaunchSeries Series(10ms, 4);
  LaunchTimes Alone{2ms, 3ms, 8ms}, Shared{2ms, 3ms, 4ms};
  Series.add(1, Alone);
  Series.add(1, Shared);
  EXPECT_FALSE(Series.sharedTheCpu());
  Series.add(1, Shared);
  EXPECT_TRUE(Series.sharedTheCpu());
}

TEST(Speed, IsWrittenToThreeDigits) {
  EXPECT_EQ(describeSpeed(SpeedKind::Fp32, 12340000000000), "12.3 TFLOP/s");
  EXPECT_EQ(describeSpeed(SpeedKind::Memory, 450000000000), "450 GB/s");
  EXPECT_EQ(describeSpeed(SpeedKind::Fp64, 999600000000), "1 TFLOP/s");
  EXPECT_EQ(describeSpeed(SpeedKind::Memory, 0), "0 B/s");
  EXPECT_EQ(describeSpeed(SpeedKind::Memory, UINT64_MAX), "18.4 EB/s");
}

} // namespace
