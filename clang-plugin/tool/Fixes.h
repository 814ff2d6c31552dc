// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Writing the fix-its of findings into the user's files.

#ifndef SYCLECT_TOOL_FIXES_H
#define SYCLECT_TOOL_FIXES_H

#include "support/Expected.h"
#include "tool/Finding.h"

#include "llvm/Support/Chrono.h"

namespace syclect {

struct Fixed {
  /// For each finding, whether its fix is in its file now.
  std::vector<bool> Applied;
  /// One for each file that could not be changed.
  std::vector<Error> Failures;
};

/// A fix is applied whole or not at all, and each file is replaced in one step.
/// Files that were modified after Analysed are left alone, and so are the
/// findings of the baseline.
Fixed applyFixes(const std::vector<Finding> &Findings,
                 llvm::sys::TimePoint<> Analysed);

} // namespace syclect

#endif
