// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The rank that a launcher gave this process.

#ifndef SYCLECT_SETTINGS_LAUNCHERS_H
#define SYCLECT_SETTINGS_LAUNCHERS_H

#include "settings/Wishes.h"

namespace syclect {

/// That of the innermost launcher.
Expected<Rank> localRank();

} // namespace syclect

#endif
