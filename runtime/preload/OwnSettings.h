// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The settings of this process.

#ifndef SYCLECT_PRELOAD_OWNSETTINGS_H
#define SYCLECT_PRELOAD_OWNSETTINGS_H

#include "settings/Settings.h"

namespace syclect {

/// The first call reads the files. Safe in any thread.
const Settings &ownSettings();

} // namespace syclect

#endif
