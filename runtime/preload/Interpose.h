// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The functions of libc that we stand in front of.

#ifndef SYCLECT_PRELOAD_INTERPOSE_H
#define SYCLECT_PRELOAD_INTERPOSE_H

#include "support/Expected.h"

#include <functional>
#include <string>
#include <vector>

namespace syclect {

/// False if this library came after libc (dlopened, or needed by a library
/// only), or after a getenv that does not pass its calls on.
bool answersGetenv();

/// Mends that, for the runtimes, loaders and drivers that have not yet started.
/// It must not be called if answersGetenv.
Expected<> interposeLate();

/// Runs Action, and gives the names that this thread passed to getenv
/// meanwhile.
std::vector<std::string>
variablesReadDuring(const std::function<void()> &Action);

} // namespace syclect

#endif
