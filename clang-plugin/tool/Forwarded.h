// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The analysis on behalf of the plugin's front; see front/Verdict.h.

#ifndef SYCLECT_TOOL_FORWARDED_H
#define SYCLECT_TOOL_FORWARDED_H

#include "front/FrontendJob.h"

namespace syclect {

/// Writes the findings to stderr and the verdict to stdout.
void serveFront(const FrontendJob &Job, bool Hastily);

} // namespace syclect

#endif
