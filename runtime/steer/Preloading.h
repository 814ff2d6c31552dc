// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The variables under which other processes load the library.

#ifndef SYCLECT_STEER_PRELOADING_H
#define SYCLECT_STEER_PRELOADING_H

#include "support/Expected.h"

#include <map>

namespace syclect {

Expected<std::map<std::string, std::string>> preloadingVariables();

} // namespace syclect

#endif
