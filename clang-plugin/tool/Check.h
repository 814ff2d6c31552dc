// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect check: the checks over a compilation database.

#ifndef SYCLECT_TOOL_CHECK_H
#define SYCLECT_TOOL_CHECK_H

#include <optional>
#include <string>
#include <vector>

namespace syclect {

struct CheckOptions {
  /// compile_commands.json, or its folder.
  std::string Database = ".";
  /// Files and folders; empty for all.
  std::vector<std::string> Paths;
  /// As for -fplugin-arg-syclect-. They override those in the database.
  std::vector<std::string> PluginOptions;
  /// Zero for one on each processor.
  unsigned Jobs = 0;
  bool Fix = false;
  bool Json = false;
  bool Sarif = false;
  /// The SARIF file of an earlier run, whose findings do not fail this one.
  std::optional<std::string> Baseline;
};

/// Returns the exit status.
int check(const CheckOptions &Options);

} // namespace syclect

#endif
