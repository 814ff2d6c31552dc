// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The selector and declared requirements, on a machine.

#include "Scene.h"

#include <random>

using namespace syclect;

namespace {

struct Selection : Scene {
  Selection() {
    partition(add("cpu", DeviceType::Cpu), 2);
    partition(add("a"), 3);
    for (Device &Tile : Machine.Devices.back().Parts)
      partition(Tile, 2);
    add("b");
    add("other").Unlisted = "not in the allowlist";
  }

  std::string select(const std::string &Text) {
    wish("selector", Text);
    return kept();
  }
};

TEST_F(Selection, TypeAndIndexNeedOneReading) {
  EXPECT_EQ(select("opencl:cpu:0"), "cpu");
  EXPECT_EQ(select("opencl:gpu:0"), "a");
  EXPECT_EQ(select("opencl:gpu:2"), "b");
  EXPECT_EQ(select("opencl:gpu:1"), "");
  EXPECT_EQ(said(), "ONEAPI_DEVICE_SELECTOR is refused, so no device is "
                    "visible: 'opencl:gpu:1' has two readings\n"
                    "    write 'opencl:1' for a, as an old sycl-ls counted\n"
                    "    write 'opencl:2' for b, as dpctl counts");
}

TEST_F(Selection, UnlistedDevicesAreLeftOut) {
  EXPECT_EQ(select("opencl:3"), "");
  Machine.Devices[3].Unlisted.clear();
  EXPECT_EQ(select("opencl:3"), "other");
}

TEST_F(Selection, RequirementsAreHardButUnknownIsNotMissing) {
  Machine.Devices[0].GlobalMemory = 4ULL << 30;
  Machine.Devices[1].GlobalMemory = 8ULL << 30;
  wish("require", "memory>=8GiB");
  EXPECT_EQ(select("opencl:0,1,2"), "a b");
  EXPECT_EQ(select("opencl:0"), "");
  EXPECT_EQ(said(), "no device is left:\n    opencl:0 (cpu): SYCLECT_REQUIRE "
                    "asks for memory>=8GiB, and it has 4 GiB");
}

TEST_F(Selection, AnUnknownIdentityDoesNotMatch) {
  Machine.Devices[2].Pci = "0000:03:00.0";
  wish("require", "pci=03:00.0");
  EXPECT_EQ(kept(), "b");
}

TEST_F(Selection, DeclarationsAddUp) {
  Machine.Devices[1].Integrated = true;
  Wanted.Mode = Policy::Selector;
  wish("require", "gpu");
  Work.Declarations = {{"discrete", {"src/main.cpp", 3}}};
  EXPECT_EQ(kept(), "b");
  EXPECT_EQ(describe(plan().Verdicts[1]),
            "the declaration at main.cpp:3 asks for discrete");
  Work.Declarations.push_back({"fp46"});
  EXPECT_TRUE(plan().Refused);
  EXPECT_EQ(kept(), "");
}

/// Holds random selectors against the rules, restated on sets of names.
TEST_F(Selection, PropertyNegativeTermsRemoveTheirLineAndNothingElse) {
  std::mt19937 Random(2); // NOLINT(bugprone-random-generator-seed)
  const std::vector<std::string> Devices{
      "*", "0",   "1",   "2",   "gpu",   "cpu",   "*.*",  "gpu.*",
      "7", "0.1", "1.*", "1.2", "1.0.1", "1.1.*", "*.*.*"};
  auto RandomTerm = [&] {
    return "opencl:" + Devices[Random() % Devices.size()];
  };
  auto Names = [&](const std::string &Text) {
    wish("selector", Text);
    std::multiset<std::string> Result;
    for (const Device *Each : plan().kept())
      Result.insert(Each->Name + ".");
    return Result;
  };
  for (int Round = 0; Round < 500; ++Round) {
    std::vector<std::string> Terms{RandomTerm(), RandomTerm(), RandomTerm()};
    std::set<std::string> Wanted;
    for (const std::string &Each : Terms)
      Wanted.merge(Names(Each));
    std::string Negated = RandomTerm();
    for (const std::string &Gone : Names(Negated))
      std::erase_if(Wanted, [&](const std::string &Name) {
        return Name.starts_with(Gone) || Gone.starts_with(Name);
      });
    Terms.push_back("!" + Negated);
    std::ranges::shuffle(Terms, Random);
    ASSERT_EQ(Names(join(Terms, ";")),
              std::multiset(Wanted.begin(), Wanted.end()))
        << join(Terms, ";");
    ASSERT_TRUE(std::ranges::is_sorted(
        plan().kept(), {}, [](const Device *Each) { return Each->Path[0]; }));
  }
}

} // namespace
