// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a file does before it includes the SYCL header. A precompiled header
/// comes first of all, so this is what could make it differ from the real one.

#ifndef SYCLECT_TOOL_PROLOGUE_H
#define SYCLECT_TOOL_PROLOGUE_H

#include "tool/Invocation.h"

#include "clang/Lex/Preprocessor.h"

namespace syclect {

struct Prologue {
  struct MacroChange {
    std::string Name;
    /// What follows "#define"; empty for "#undef".
    std::string Definition;
    /// Absolute; empty for the command line.
    std::string File;
    /// It is an "#undef" of one of the compiler's own macros.
    bool RemovesBuiltIn = false;
  };

  /// The SYCL header's absolute path; empty if the file does not include it.
  std::string Header;
  bool HeaderIsSystem = false;
  /// The other libraries' system headers that the file starts with, as they are
  /// named between angle brackets. Only of() fills this in.
  std::vector<std::string> Libraries;
  /// In order.
  std::vector<MacroChange> Macros;
  /// The lines that conditionals skipped in the user's files.
  std::vector<std::string> Skipped;

  /// Fills this in as Source goes on. Both arguments must outlive that.
  void watch(clang::Preprocessor &Source, const Invocation &What);

  /// Preprocesses the file as far as the header.
  static Prologue of(const Invocation &What);
};

} // namespace syclect

#endif
