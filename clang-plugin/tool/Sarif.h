// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Findings as a SARIF 2.1.0 log.

#ifndef SYCLECT_TOOL_SARIF_H
#define SYCLECT_TOOL_SARIF_H

#include "tool/Finding.h"

#include <nlohmann/json_fwd.hpp>

namespace syclect {

/// Reads the files that the findings are in, to count their characters.
nlohmann::ordered_json sarifOf(llvm::ArrayRef<Finding> Findings,
                               llvm::ArrayRef<Skipped> Failures,
                               bool HasBaseline);

} // namespace syclect

#endif
