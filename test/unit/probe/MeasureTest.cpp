// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which kernels are run, and how their results are held against the claims.

#include "probe/Measure.h"

#include <csignal>
#include <gmock/gmock.h>

using namespace syclect;
using testing::ElementsAre;

namespace {

using Sizes = std::vector<uint64_t>;

Outcome answer(std::vector<Reading> Rows) {
  return {Outcome::Answered, toWire(ProbeReport{"SPIR-V", std::move(Rows)})};
}

Outcome measured(std::string_view Name, DescriptorValue Value) {
  return answer({{std::string(Name), std::move(Value), Origin::Measured}});
}

Outcome subGroupsOf(uint64_t Size) {
  return measured(reading::SubGroupSize, Size);
}

struct Measure : testing::Test {
  Device Gpu{.Aspects = {{"fp64", true}, {"fp16", true}},
             .SubGroupSizes = Sizes{8, 16},
             .MaxWorkGroupSize = 64};
  std::map<std::string, Outcome, std::less<>> Script{
      {"add", measured(reading::WorkGroupSize, uint64_t{64})},
      {"sub_group", subGroupsOf(16)},
      {"sub_group_8", subGroupsOf(8)},
      {"sub_group_16", subGroupsOf(16)},
      {"fp64", measured(reading::Fp64, true)},
      {"fp16", measured(reading::Fp16, true)}};
  std::vector<std::string> Ran;

  ProbeReport run() {
    return measure(Gpu, [&](std::string_view Image) {
      return Script.at(Ran.emplace_back(Image));
    });
  }
  Reading row(std::string_view Name) { return *run().find(Name); }
};

TEST_F(Measure, AnHonestDriverIsNotContradicted) {
  ProbeReport Report = run();
  EXPECT_THAT(Ran, ElementsAre("add", "sub_group", "sub_group_8",
                               "sub_group_16", "fp64", "fp16"));
  EXPECT_EQ(Report.Failure, "");
  for (const Reading &Row : Report.Readings)
    EXPECT_FALSE(Row.ContradictsDriver) << Row.Name;
  EXPECT_EQ(Report.find("sub_group_sizes")->Value,
            DescriptorValue(Sizes{8, 16}));
}

TEST_F(Measure, ASizeThatIsIgnoredDoesNotWork) {
  Script["sub_group_8"] = subGroupsOf(16);
  Reading Row = row("sub_group_sizes");
  EXPECT_EQ(Row.Value, DescriptorValue(Sizes{16}));
  EXPECT_EQ(Row.Note, "8 is advertised, but it runs as 16");
  EXPECT_TRUE(Row.ContradictsDriver);
}

TEST_F(Measure, ASizeThatCannotBeTriedIsNoContradiction) {
  Gpu.SubGroupSizes = {16, 24, 128};
  Reading Row = row("sub_group_sizes");
  EXPECT_EQ(Row.Note, "24 was not tried; 128 was not tried");
  EXPECT_FALSE(Row.ContradictsDriver);
}

TEST_F(Measure, TheOnlySizeNeedsNoSecondKernel) {
  Gpu.SubGroupSizes = Sizes{16};
  EXPECT_EQ(row("sub_group_sizes").Source, Origin::Measured);
  EXPECT_THAT(Ran, ElementsAre("add", "sub_group", "fp64", "fp16"));
}

TEST_F(Measure, ASizeInUseThatIsNotAdvertisedIsAContradiction) {
  Script["sub_group"] = subGroupsOf(32);
  EXPECT_TRUE(row("sub_group_size").ContradictsDriver);
}

TEST_F(Measure, ArithmeticContradictsEitherWayButNotAnUnknownClaim) {
  Gpu.Aspects["fp16"] = false;
  EXPECT_EQ(row("fp16").Note, "it is not claimed");
  Script["fp16"] = answer({{.Note = "it does not build"}});
  EXPECT_EQ(row("fp16").Value, DescriptorValue(false));
  EXPECT_FALSE(row("fp16").ContradictsDriver);
  Gpu.Aspects["fp16"] = true;
  EXPECT_EQ(row("fp16").Note, "it is claimed, but it does not build");
  Gpu.Aspects.erase("fp16");
  EXPECT_FALSE(row("fp16").ContradictsDriver);
}

TEST_F(Measure, ACrashCostsOneReading) {
  Script["fp64"] = {.What = Outcome::Crashed,
                    .Message = "crashed (SIGSEGV)",
                    .Code = SIGSEGV};
  ProbeReport Report = run();
  EXPECT_EQ(Report.Failure, "");
  EXPECT_EQ(Report.find("fp64")->Note,
            "it is claimed, but the driver crashed (SIGSEGV)");
  EXPECT_EQ(Report.find("fp16")->Source, Origin::Measured);
}

TEST_F(Measure, ADeviceThatIsBusyLeavesClaimsAndNoVerdict) {
  Script["fp64"] = {.What = Outcome::Failed, .Message = "no context"};
  ProbeReport Report = run();
  EXPECT_EQ(Report.Failure, "no context on kernel 'fp64'");
  EXPECT_EQ(Report.find("sub_group_size")->Source, Origin::Measured);
  EXPECT_EQ(Report.find("fp64")->Source, Origin::Reported);
  EXPECT_EQ(Ran.back(), "fp64");
}

TEST(Report, ADamagedAnswerIsAFailure) {
  std::string Whole = toWire(ProbeReport{"PTX", {{"fp64", true}}});
  EXPECT_EQ(reportOf({Outcome::Answered, Whole}).Failure, "");
  for (const std::string &Bytes : {Whole.substr(1), Whole + "x", std::string()})
    EXPECT_EQ(reportOf({Outcome::Answered, Bytes}).Failure,
              "the helper's answer is garbled");
}

} // namespace
