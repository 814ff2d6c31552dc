// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Holds the scan's list against that of the program's own SYCL runtime.

#ifndef SYCLECT_SCAN_SURVEY_STACKCHECK_H
#define SYCLECT_SCAN_SURVEY_STACKCHECK_H

#include "model/Inventory.h"
#include "support/Expected.h"

namespace syclect {

/// Adds to Machine.StackFaults, and marks as unlisted the back ends that the
/// runtime cannot reach. Unless Always, the runtime is asked only about a back
/// end for which its files look wrong.
void checkStack(Inventory &Machine, bool Always);

/// The helper's job "runtime", which does the asking.
Expected<std::string> askRuntime(const std::string &Input);

} // namespace syclect

#endif
