// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Who calls a function of a binary, and with which constants.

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

/// The addresses of the instructions that call or jump to one of the targets.
/// Absent for the same binaries as above.
std::optional<std::vector<uint64_t>> callsOf(const Elf &Binary,
                                             const std::set<uint64_t> &Targets);

/// What the function may call or jump to: an address or, for an import, its
/// slot. Bytes that only look like a call count too. Reads x86-64 only.
std::vector<uint64_t> calleesOf(const Elf &Binary, const Elf::Function &Caller);

} // namespace syclect

#endif
