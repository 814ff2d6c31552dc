// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Planning must not overflow the stack of whichever thread asks first.

#ifndef SYCLECT_PRELOAD_STACKSWITCH_H
#define SYCLECT_PRELOAD_STACKSWITCH_H

#include <functional>

namespace syclect {

/// Whether the calling thread has room for any plan.
bool hasAmpleStack();

/// Runs Action in this thread, but on a stack of its own.
void runOnNewStack(const std::function<void()> &Action);

} // namespace syclect

#endif
