// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect run --retry.

#ifndef SYCLECT_TOOL_RETRY_H
#define SYCLECT_TOOL_RETRY_H

#include "support/Expected.h"

namespace syclect::tool {

/// Forks, and returns in the child, which is to become the command. The parent
/// ends as the child does, unless that failed and learnt of a better device:
/// then it returns too.
Expected<> forkFirstTry();

} // namespace syclect::tool

#endif
