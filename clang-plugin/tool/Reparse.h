// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The analysis of a file outside its compiler.

#ifndef SYCLECT_TOOL_REPARSE_H
#define SYCLECT_TOOL_REPARSE_H

#include "PluginArguments.h"
#include "checks/SharedValues.h"
#include "record/Record.h"
#include "tool/Frontend.h"
#include "tool/Stamp.h"

namespace syclect {

/// The files that a result depends on.
struct Inputs {
  Stamps Files;
  /// Each precompiled header that stood for more files, by its name, with the
  /// user's folders that had none of the files that it sought.
  std::map<std::string, std::vector<std::string>> Headers;

  auto fields() { return std::tie(Files, Headers); }
};

struct Reparsed {
  std::vector<Finding> Findings;
  /// Why the analysis is not whole; empty if it is.
  std::string Failure;
  /// Empty after a failure.
  Record Contents;
  /// Absent for a file on its own, and after a failure that may not recur.
  std::optional<Inputs> Read;
};

/// Takes system headers from the cache where that gives the same result.
/// Unless told to work hastily, it makes sure that a failure is not the cache's
/// fault. Others is null for a file on its own. Safe to call from several
/// threads.
Reparsed reparse(const Invocation &What, const PluginArguments &Chosen,
                 bool Hastily = false, checks::Exchange *Others = nullptr);

/// "2 warnings and 1 error".
std::string tally(const std::vector<Finding> &Findings);

} // namespace syclect

#endif
