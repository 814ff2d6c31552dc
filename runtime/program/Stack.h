// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The libraries through which a program will reach its devices.

#ifndef SYCLECT_PROGRAM_STACK_H
#define SYCLECT_PROGRAM_STACK_H

#include "elf/Linker.h"
#include "model/Inventory.h"

namespace syclect {

/// Gives the same answer for a file as for its process, at any time from the
/// loading of the SYCL runtime on.
Stack stackIn(const Linker &Program);

} // namespace syclect

#endif
