// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A folder and variables that last for one test.

#ifndef SYCLECT_TEST_UNIT_SCAN_SCRATCH_H
#define SYCLECT_TEST_UNIT_SCAN_SCRATCH_H

#include "support/Files.h"

#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <gtest/gtest.h>
#include <map>
#include <optional>

class ScratchTest : public testing::Test {
protected:
  void SetUp() override { ASSERT_TRUE(mkdtemp(Folder.data())); }

  void TearDown() override {
    for (const auto &[Name, Value] : Saved)
      Value ? setenv(Name.c_str(), Value->c_str(), 1) : unsetenv(Name.c_str());
    std::filesystem::remove_all(Folder);
  }

  void set(const char *Name, const std::string &Value) {
    const char *Old = std::getenv(Name);
    Saved.emplace(Name, Old ? std::optional<std::string>(Old) : std::nullopt);
    setenv(Name, Value.c_str(), 1);
  }

  std::string put(const std::string &Name, std::string_view Content) {
    std::string Path = Folder + "/" + Name;
    syclect::FileDescriptor File(creat(Path.c_str(), 0600));
    EXPECT_TRUE(syclect::writeAll(File.get(), Content));
    return Path;
  }

  std::string Folder = testing::TempDir() + "syclect-XXXXXX";

private:
  std::map<std::string, std::optional<std::string>> Saved;
};

#endif
