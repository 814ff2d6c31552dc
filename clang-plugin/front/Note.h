// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A record as an ELF note, in the languages through which it reaches an
/// object. Linkers keep note sections under --gc-sections, and strip keeps
/// allocated ones.

#ifndef SYCLECT_FRONT_NOTE_H
#define SYCLECT_FRONT_NOTE_H

#include "model/Record.h"

namespace syclect {

/// The whole note, header included. Empty for a record that says nothing.
Expected<std::string> noteOf(const Record &Contents, bool TargetIsElf);

/// Assembler directives that leave the current section as it was.
std::string asAssembly(std::string_view Note);

/// A module of LLVM IR that all versions of LLVM read.
std::string asModule(std::string_view Note);

/// The end of a C++ header, for Clang or GCC.
std::string asHeader(std::string_view Note);

/// The one line for a file that gets no record.
std::string noRecordMessage(std::string_view File, std::string_view Cause);

} // namespace syclect

#endif
