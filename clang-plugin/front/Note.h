// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A record as an ELF note, in the languages through which it reaches an
/// object. Linkers keep note sections under --gc-sections, and strip keeps
/// allocated ones.

#ifndef SYCLECT_FRONT_NOTE_H
#define SYCLECT_FRONT_NOTE_H

#include "record/Record.h"

namespace syclect {

/// The whole note, header included. Empty for a record that says nothing.
Expected<std::string> noteOf(const Record &Contents, bool TargetIsElf);

/// Assembler directives that leave the current section as it was.
std::string asAssembly(std::string_view Note);

/// A module of LLVM IR that all versions of LLVM read.
std::string asModule(std::string_view Note);

/// The end of a C++ header, for Clang or GCC. Even if Note is empty, and even
/// once it is preprocessed, it holds HeaderSign.
std::string asHeader(std::string_view Note);
inline constexpr std::string_view HeaderSign = "__syclect_has_analysed";

/// The one line for a file that gets no record.
std::string noRecordMessage(std::string_view File, std::string_view Cause);

} // namespace syclect

#endif
