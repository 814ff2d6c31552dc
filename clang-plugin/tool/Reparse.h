// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The analysis of a file outside its compiler.

#ifndef SYCLECT_TOOL_REPARSE_H
#define SYCLECT_TOOL_REPARSE_H

#include "PluginArguments.h"
#include "checks/SharedValues.h"
#include "record/Record.h"
#include "tool/Frontend.h"

namespace syclect {

struct Reparsed {
  std::vector<Finding> Findings;
  /// Why the analysis is not whole; empty if it is.
  std::string Failure;
  /// Empty after a failure.
  Record Contents;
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
