// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The selector's syntax.

#include "selector/Selector.h"
#include "selector/Mistake.h"

#include <gtest/gtest.h>
#include <random>

using namespace syclect;

namespace {

std::string read(std::string_view Text) {
  Expected<Selector> Parsed = parseSelector(Text);
  if (!Parsed)
    return Parsed.error().Message;
  return spell(Parsed->Terms) + (Parsed->Forgiven ? " (forgiven)" : "");
}

std::string faultIn(std::string_view Text) {
  return read(Text).substr(0, read(Text).find('\n'));
}

TEST(Selector, CaseAndEmptyItemsNeedNoNote) {
  EXPECT_EQ(read(";OpenCL:,GPU,,01;;!*:Cpu;"), "opencl:gpu,1;!*:cpu");
  EXPECT_EQ(read("level_zero:0.*.*;host:host"), "level_zero:0.*.*;host:host");
}

TEST(Selector, ForgivesCommonSpellings) {
  EXPECT_EQ(read(" '! ocl : acc , 0 . 1'\r\n"), "!opencl:fpga,0.1 (forgiven)");
  EXPECT_EQ(read("Level-Zero:0;level0:1"), "level_zero:0,1 (forgiven)");
  EXPECT_EQ(read("ext_oneapi_cuda:gpu:1"), "cuda:gpu:1 (forgiven)");
  EXPECT_EQ(read("hip;gpu"), "hip:*;*:gpu (forgiven)");
  EXPECT_EQ(read("opencl:gpu.*"), "opencl:gpu.* (forgiven)");
}

TEST(Selector, PointsAtTheMistake) {
  EXPECT_EQ(read("cuda:0;\topencl:gpus"), "unknown device 'gpus'\n"
                                          "    cuda:0;\\topencl:gpus\n"
                                          "                    ^\n"
                                          "    did you mean 'gpu'?");
}

TEST(Selector, NamesTheCause) {
  EXPECT_EQ(faultIn("\"\""), "it is empty");
  EXPECT_EQ(faultIn("0"), "expected backend:device");
  EXPECT_EQ(faultIn("gpu:0"), "'gpu' is a type of device, not a back end");
  EXPECT_EQ(faultIn("[opencl:0]"), "brackets are not part of a label");
  EXPECT_EQ(faultIn("opencl:,"), "no device follows the colon");
  EXPECT_EQ(faultIn("opencl:0-2"), "'0-2' is not an index");
  EXPECT_EQ(faultIn("opencl:2147483648"),
            "the index '2147483648' is too large");
  EXPECT_EQ(faultIn("opencl:0.*.0"), "only * may follow a type or a *");
  EXPECT_EQ(faultIn("opencl:0.0.0.0"), "devices are partitioned at most twice");
  EXPECT_EQ(faultIn("opencl:cpu,cuda:0"),
            "a comma separates devices, not terms");
  EXPECT_EQ(faultIn(std::string(MaxTextSize + 1, ';')),
            "it has 16385 bytes; the limit is 16384");
}

TEST(Selector, KeepsTheMessageShortForALongValue) {
  EXPECT_LT(
      read("opencl:" + std::string(9000, ',') + std::string(5000, 'x')).size(),
      400U);
}

TEST(Selector, KnowsWhichBackendsItCanReach) {
  EXPECT_TRUE(parseSelector("!cuda:0")->mayReach(Backend::Cuda));
  EXPECT_TRUE(parseSelector("!cuda:*")->mayReach(Backend::Hip));
  EXPECT_FALSE(parseSelector("*:*;!cuda:*")->mayReach(Backend::Cuda));
  EXPECT_FALSE(parseSelector("opencl:0;!hip:0")->mayReach(Backend::Hip));
}

TEST(Selector, ReadsAFilterList) {
  EXPECT_EQ(spell(parseFilterList("level_zero:gpu:1, CPU,2")->Terms),
            "level_zero:gpu:1;*:cpu,2");
  EXPECT_FALSE(parseFilterList("gpu:cpu"));
}

/// Whatever soup of tokens is accepted has a spelling that means the same, and
/// means the same again in capitals and with blanks around its separators.
TEST(SelectorProperty, SpellingRoundTrips) {
  const std::vector<std::string> Heads{
      "opencl:", "!cuda:", "*:", "level0:", ""};
  const std::vector<std::string> Tokens{"0", "1", "*",  "gpu", "acc",  ".",
                                        ",", ";", ":",  " ",   "!",    ".*",
                                        "x", "-", ".1", ",2",  ";hip:"};
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  unsigned Accepted = 0;
  for (int Round = 0; Round < 20000; ++Round) {
    std::string Text = Heads[Random() % Heads.size()];
    for (unsigned Count = 1 + Random() % 5; Count; --Count)
      Text += Tokens[Random() % Tokens.size()];
    std::string Noisy;
    for (char C : Text)
      Noisy += C == ',' || C == ';' || C == ':'
                   ? std::string{' ', C, '\t'}
                   : std::string(1, char(std::toupper(C)));
    Expected<Selector> Parsed = parseSelector(Text);
    ASSERT_EQ(bool(Parsed), bool(parseSelector(Noisy))) << Text;
    if (!Parsed) {
      ASSERT_NE(Parsed.error().Message.find("^\n"), std::string::npos) << Text;
      continue;
    }
    ++Accepted;
    ASSERT_EQ(parseSelector(spell(Parsed->Terms))->Terms, Parsed->Terms)
        << Text;
    ASSERT_EQ(parseSelector(Noisy)->Terms, Parsed->Terms) << Text;
  }
  EXPECT_GT(Accepted, 1000U);
}

} // namespace
