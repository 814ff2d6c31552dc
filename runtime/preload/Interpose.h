// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The functions of libc that we stand in front of.

#ifndef SYCLECT_PRELOAD_INTERPOSE_H
#define SYCLECT_PRELOAD_INTERPOSE_H

namespace syclect {

/// False if this library came after libc (dlopened, or needed by a library
/// only), or after a getenv that does not pass its calls on.
bool answersGetenv();

} // namespace syclect

#endif
