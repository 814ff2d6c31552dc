// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The checks of the kernels' results, on a device that errs to order.

#include "probe/helper/Experiments.h"

#include <gtest/gtest.h>

using namespace syclect;

namespace {

template <class T> std::span<T> view(std::span<std::byte> Bytes) {
  return {reinterpret_cast<T *>(Bytes.data()), Bytes.size() / sizeof(T)};
}

struct FakeDevice : Runner {
  KernelLimits Claims{.PreferredMultiple = 32, .WorkGroupSize = 256};
  /// Larger work-groups are refused, or else cut short in silence.
  size_t Widest = 256;
  bool CutsShort = false;
  bool ComputesInFloat = false;
  uint32_t ToldSize = 16;
  uint32_t RealSize = 16;
  std::string_view Entry;

  std::string_view build(const KernelImage &Image) override {
    Entry = Image.Entry;
    return "SPIR-V";
  }
  KernelLimits limits() override { return Claims; }

  void run(size_t Groups, size_t GroupSize, const Buffers &Data) override {
    if (GroupSize > Widest && !CutsShort)
      throw KernelFault("it is refused");
    for (size_t I = 0; I < Groups * std::min(GroupSize, Widest); ++I) {
      auto Word = [&](size_t Buffer) -> uint32_t & {
        return view<uint32_t>(Data[Buffer])[I];
      };
      if (Entry == "add") {
        Word(2) = Word(0) + Word(1);
      } else if (Entry == "sub_group") {
        Word(0) = ToldSize;
        Word(1) = I % RealSize;
        Word(2) = RealSize;
      } else if (Entry == "fp64") {
        double A = view<double>(Data[0])[I];
        double Exact = A * view<double>(Data[1])[I] + A;
        view<double>(Data[2])[I] = ComputesInFloat ? float(Exact) : Exact;
      }
    }
  }

  Owned<void *> allocate(size_t) override { throw KernelFault("not timed"); }
  void read(void *, std::span<std::byte>) override {}
  std::chrono::nanoseconds time(TimedLaunch) override { return {}; }

  Reading take(std::string_view Kernel, uint64_t DeviceLimit = 256) {
    return runExperiment(*this, {Kernel, Kernel}, DeviceLimit)->Readings.back();
  }
};

DescriptorValue number(uint64_t Value) { return Value; }

TEST(Experiments, ATrueLimitIsMeasuredAndTheMultipleOnlyReported) {
  FakeDevice Device;
  std::vector<Reading> Rows =
      runExperiment(Device, {"add", "add"}, 1024)->Readings;
  EXPECT_EQ(Rows[0].Value, number(32));
  EXPECT_EQ(Rows[0].Source, Origin::Reported);
  EXPECT_EQ(Rows[1].Value, number(256));
  EXPECT_EQ(Rows[1].Source, Origin::Measured);
  EXPECT_FALSE(Rows[1].ContradictsDriver);
}

TEST(Experiments, TheRealLimitIsFoundBelowAFalseOne) {
  for (bool CutsShort : {false, true})
    for (size_t Widest : {1, 2, 100, 255}) {
      FakeDevice Device;
      Device.Widest = Widest;
      Device.CutsShort = CutsShort;
      Reading Largest = Device.take("add");
      EXPECT_EQ(Largest.Value, number(Widest));
      EXPECT_TRUE(Largest.ContradictsDriver);
      EXPECT_EQ(Largest.Note, CutsShort
                                  ? "256 is reported, but it computes wrong "
                                    "results"
                                  : "256 is reported, but it is refused");
    }
}

TEST(Experiments, TheDevicesLimitIsTriedAboveTheKernels) {
  FakeDevice Device;
  Device.Widest = 1024;
  Reading Largest = Device.take("add", 1024);
  EXPECT_EQ(Largest.Value, number(1024));
  EXPECT_EQ(Largest.Note, "only 256 is reported for this kernel");
}

TEST(Experiments, AbsurdAnswersAreNotFollowed) {
  FakeDevice Device;
  Device.Claims = {.PreferredMultiple = 0, .WorkGroupSize = UINT64_MAX};
  std::vector<Reading> Rows =
      runExperiment(Device, {"add", "add"}, 0)->Readings;
  EXPECT_EQ(Rows[0].Source, Origin::Unknown);
  EXPECT_EQ(Rows[1].Value, number(256));
}

TEST(Experiments, ADeviceThatCannotAddFails) {
  FakeDevice Device;
  Device.Widest = 0;
  EXPECT_EQ(runExperiment(Device, {"add", "add"}, 256).error().Message,
            "kernel 'add': it is refused");
}

TEST(Experiments, ASubGroupSizeMustMatchTheLanesAndPeers) {
  FakeDevice Device;
  EXPECT_EQ(Device.take("sub_group").Value, number(16));
  for (uint32_t Told : {0, 8, 32}) {
    Device.ToldSize = Told;
    Reading Size = Device.take("sub_group");
    EXPECT_EQ(Size.Value, std::nullopt);
    EXPECT_EQ(Size.Note, "its work-items disagree about their sub-groups");
  }
}

TEST(Experiments, FloatDoesNotPassForDouble) {
  FakeDevice Device;
  EXPECT_EQ(Device.take("fp64").Value, DescriptorValue(true));
  Device.ComputesInFloat = true;
  EXPECT_EQ(Device.take("fp64").Note, "it computes wrong results");
}

TEST(Experiments, AKernelThatWritesNothingDoesNotPass) {
  EXPECT_EQ(FakeDevice().take("fp16").Note, "it computes wrong results");
}

} // namespace
