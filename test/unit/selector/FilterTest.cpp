// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// dpctl's filter strings.

#include "selector/Filter.h"

#include <gtest/gtest.h>

using namespace syclect;

namespace {

using enum Backend;
using enum DeviceType;

constexpr DeviceKind Visible[]{
    {OpenCL, Cpu},    {OpenCL, Gpu},    {OpenCL, Gpu}, {OpenCL, Accelerator},
    {LevelZero, Gpu}, {OpenCL, Custom}, {{}, Gpu}};

std::optional<size_t> pick(std::string_view Text) {
  return pickDevice(*parseFilters(Text), Visible);
}

TEST(Filter, AnIndexCountsTheDevicesThatMatchTheOtherFields) {
  EXPECT_EQ(pick("0"), 0U);
  EXPECT_EQ(pick("4"), 4U);
  EXPECT_EQ(pick("gpu:0"), 1U);
  EXPECT_EQ(pick("gpu:2"), 4U);
  EXPECT_EQ(pick("opencl:3"), 3U);
  EXPECT_EQ(pick("opencl:gpu:1"), 2U);
  EXPECT_EQ(pick("opencl:gpu:2"), std::nullopt);
}

TEST(Filter, WithoutAnIndexTheDefaultSelectorsChoiceWins) {
  EXPECT_EQ(pick("opencl"), 1U);
  EXPECT_EQ(pick("gpu"), 4U);
  EXPECT_EQ(pick("accelerator"), 3U);
}

TEST(Filter, TheFirstFilterThatMatchesWins) {
  EXPECT_EQ(pick("cpu,level_zero:gpu"), 0U);
  EXPECT_EQ(pick("level_zero:gpu,cpu"), 4U);
  EXPECT_EQ(pick("cuda:gpu,gpu:9,cpu"), 0U);
  EXPECT_EQ(pick("cuda:cpu:0"), std::nullopt);
}

TEST(Filter, CaseBlanksAndOtherSpellingsChangeNothing) {
  for (const char *Text : {"OpenCL:GPU:1", " opencl : gpu : 1\r\n",
                           "'ocl:gpu:1'", ",opencl:gpu:1,", "gpu:opencl:1"})
    EXPECT_EQ(pick(Text), 2U) << Text;
  EXPECT_EQ(pick("opencl::2"), 2U);
}

TEST(Filter, MalformedStringsAreRefused) {
  for (const char *Text :
       {"", " , ", ":", "-1", "abc", "opencl:gpu:-1", "gpu:cpu", "0:1",
        "gpu:0x1", "opencl:0.1", "!cpu", "gpu;cpu", "cpu,abc", "4294967296"})
    EXPECT_FALSE(parseFilters(Text)) << Text;
  EXPECT_FALSE(parseFilters(std::string(1 << 20, '0')));
}

TEST(Filter, EachDevicesStringPicksIt) {
  EXPECT_EQ(spellFilter(Visible, 2), "opencl:gpu:1");
  EXPECT_EQ(spellFilter(Visible, 3), "opencl:accelerator:0");
  for (size_t I = 0; I < std::size(Visible); ++I)
    EXPECT_EQ(pick(spellFilter(Visible, I)), I);
}

} // namespace
