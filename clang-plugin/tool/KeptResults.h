// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The results of earlier runs, in the user's cache.

#ifndef SYCLECT_TOOL_KEPTRESULTS_H
#define SYCLECT_TOOL_KEPTRESULTS_H

#include "tool/Memo.h"
#include "tool/PrecompiledHeader.h"
#include "tool/Reparse.h"

namespace syclect {

struct FileResult {
  std::vector<Finding> Findings;
  /// As in Reparsed.
  std::string Failure;
  /// As in checks::Exchange.
  checks::SharedUses Uses;
  size_t UnanalysedKernels = 0;

  auto fields() { return std::tie(Findings, Failure, Uses, UnanalysedKernels); }
};

/// For one run, since it looks at each precompiled header only once.
class KeptResults {
public:
  /// Parses the file unless nothing has changed that its kept result depends
  /// on. Safe to call from several threads.
  FileResult get(const Invocation &What, const PluginArguments &Chosen,
                 const checks::SharedValues &Given);

private:
  bool isCurrent(const Inputs &Read);

  Memo<std::optional<PrecompiledHeader>> Headers;
  /// By a header's name and a folder.
  Memo<bool> Shadowed;
};

} // namespace syclect

#endif
