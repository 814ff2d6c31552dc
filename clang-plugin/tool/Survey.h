// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The checks over several commands, for `syclect check` and `syclect lsp`.

#ifndef SYCLECT_TOOL_SURVEY_H
#define SYCLECT_TOOL_SURVEY_H

#include "support/Expected.h"
#include "tool/Finding.h"

#include "clang/Tooling/CompilationDatabase.h"

#include <functional>

namespace syclect {

/// As readDatabase(), without the files that their project excludes.
Expected<std::vector<clang::tooling::CompileCommand>>
commandsToCheck(const std::string &Database,
                const std::vector<std::string> &Paths);

struct SurveyOptions {
  /// As in CheckOptions.
  std::vector<std::string> PluginOptions;
  unsigned Jobs = 0;
  /// For the findings' Text.
  bool Colors = false;
  /// Both are called in the order of the commands, as results come.
  std::function<void(const Finding &)> OnFinding = [](auto &) {};
  std::function<void(const std::string &)> OnMessage = [](auto &) {};
};

struct Survey {
  size_t Files = 0;
  size_t UnanalysedKernels = 0;
  /// A header's findings count once.
  std::vector<Finding> Findings;
  std::vector<Skipped> Failures;
};

Survey survey(llvm::ArrayRef<clang::tooling::CompileCommand> Entries,
              const SurveyOptions &Options);

} // namespace syclect

#endif
