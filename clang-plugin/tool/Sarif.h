// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Findings as a SARIF 2.1.0 log.

#ifndef SYCLECT_TOOL_SARIF_H
#define SYCLECT_TOOL_SARIF_H

#include "tool/Finding.h"

#include "llvm/Support/JSON.h"

namespace syclect {

inline constexpr const char *SarifToolName = "syclect";

/// Relative for a file below the current folder, so that the log holds for any
/// checkout. Path is absolute and without links.
std::string uriOf(llvm::StringRef Path);

/// Reads the files that the findings are in, to count their characters.
llvm::json::Value sarifOf(llvm::ArrayRef<Finding> Findings,
                          llvm::ArrayRef<Skipped> Failures, bool HasBaseline);

/// JSON must be UTF-8, which a path or a quoted source need not be.
inline std::string asUtf8(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

} // namespace syclect

#endif
