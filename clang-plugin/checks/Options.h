// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which checks run, and which of them fail the build.

#ifndef SYCLECT_CHECKS_OPTIONS_H
#define SYCLECT_CHECKS_OPTIONS_H

#include "support/Expected.h"

#include <array>
#include <string_view>
#include <vector>

namespace syclect::checks {

enum class Check {
#define CHECK(ID, NAME, SEVERITY, SUMMARY) ID,
#include "checks/Checks.def"
};

inline constexpr std::array AllChecks{
#define CHECK(ID, NAME, SEVERITY, SUMMARY) Check::ID,
#include "checks/Checks.def"
#include <tuple>
};

/// "sub-group-guess".
std::string_view nameOf(Check Which);
/// What the check finds, as a sentence without its period.
std::string_view summaryOf(Check Which);

enum class Severity {
  Off,
  /// Follows -Werror and -w.
  Warning,
  /// Follows -w only, as with -Wno-error=.
  NeverError,
  Error
};

class Options {
public:
  Options();

  /// Takes what follows "-fplugin-arg-syclect-": "disable=LIST", "enable=LIST",
  /// "error=LIST" or "no-error=LIST", where LIST holds checks' names or "all",
  /// between commas. A later argument overrides an earlier one.
  Expected<> apply(std::string_view Argument);

  Severity severity(Check Which) const {
    return Severities[static_cast<size_t>(Which)];
  }

  /// Whether a variable's name alone can be the evidence for a finding.
  /// "by-name" in the list of enable= or disable= sets it, and "all" does not.
  bool JudgesByName = false;

  /// Folders and files in which nothing is reported, without links.
  std::vector<std::string> Excluded;
  bool excludes(const std::string &RealPath) const;

private:
  std::array<Severity, AllChecks.size()> Severities;

public:
  auto fields() { return std::tie(JudgesByName, Excluded, Severities); }
};

} // namespace syclect::checks

#endif
