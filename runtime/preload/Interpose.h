// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The functions of libc that we stand in front of.

#ifndef SYCLECT_PRELOAD_INTERPOSE_H
#define SYCLECT_PRELOAD_INTERPOSE_H

#include "support/Expected.h"

namespace syclect {

/// False if this library came after libc (dlopened, or needed by a library
/// only), or after a getenv that does not pass its calls on.
bool answersGetenv();

/// Mends that, for the runtimes, loaders and drivers that have not yet started.
/// It must not be called if answersGetenv.
Expected<> interposeLate();

} // namespace syclect

#endif
