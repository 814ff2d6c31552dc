// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Planning must not overflow the stack of whichever thread asks first.

#ifndef SYCLECT_PRELOAD_STACKSWITCH_H
#define SYCLECT_PRELOAD_STACKSWITCH_H

#include <functional>

namespace syclect {

/// Runs Action in this thread, on a stack of its own if the thread has too
/// little room for a plan.
void runWithAmpleStack(const std::function<void()> &Action);

} // namespace syclect

#endif
