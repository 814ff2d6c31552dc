// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The constants that a binary passes to a function that it imports.

#ifndef SYCLECT_ELF_CALLSITES_H
#define SYCLECT_ELF_CALLSITES_H

#include "elf/Elf.h"

#include <set>

namespace syclect {

/// The second argument of every call through the reference, or nothing if any
/// use is not plainly a call with a constant. Reads x86-64 only, and gives up
/// on more than 8 MiB of code, which would delay the program's start.
std::optional<std::set<uint32_t>>
constantSecondArguments(const Elf &Binary, const Elf::Reference &Function);

} // namespace syclect

#endif
