// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Starts a helper without the host program noticing.

#ifndef SYCLECT_SUPPORT_SPAWN_H
#define SYCLECT_SUPPORT_SPAWN_H

#include "support/Process.h"

#include <sys/types.h>

namespace syclect {

/// The helper has Channel as its JobChannel, and /dev/null as its standard
/// streams. Inside a host program it is orphaned at once, and the returned id
/// may be zero for unknown.
Expected<pid_t> spawnHelper(const Job &Task, int Channel);

} // namespace syclect

#endif
