// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A finding as it outlives the parse that made it.

#ifndef SYCLECT_TOOL_FINDING_H
#define SYCLECT_TOOL_FINDING_H

#include "clang/Tooling/Core/Replacement.h"

#include <string>
#include <tuple>
#include <vector>

namespace syclect {

/// Bytes of a file.
struct Span {
  /// Empty for text that is in no file.
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;

  auto fields() { return std::tie(File, Offset, Length); }
};

/// What a finding and its notes have in common. Paths are absolute.
struct Remark {
  /// As the compiler names the place, which heeds #line.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  Span Token;
  std::string Message;
  /// A finding's own are safe. A note's need a person's judgement.
  std::vector<clang::tooling::Replacement> Fixes;

  auto fields() { return std::tie(File, Line, Column, Token, Message, Fixes); }
};

/// Hashes that tell a finding again after its line has moved.
struct Fingerprints {
  /// Of the check and the text of the line, without white space.
  std::string OfLine;
  /// Likewise, with the lines on both sides.
  std::string OfContext;
};

struct Finding : Remark {
  /// "narrowing".
  std::string Check;
  bool IsError = false;
  std::vector<Remark> Notes;
  Fingerprints Hashes;
  /// As the compiler would print it, with its notes.
  std::string Text;
  /// False if the baseline has it.
  bool IsNew = true;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  auto fields() {
    return std::tuple_cat(
        Remark::fields(),
        std::tie(Check, IsError, Notes, Hashes.OfLine, Hashes.OfContext, Text));
  }
};

/// A file that is not fully checked.
struct Skipped {
  std::string File;
  std::string Cause;
};

} // namespace syclect

#endif
