// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How the front and libexec/syclect-check talk. The front runs
///
///     syclect-check --forwarded COMPILER -cc1 ...
///
/// and gets the findings, as the compiler would print them, on stderr, and the
/// verdict on stdout.

#ifndef SYCLECT_FRONT_VERDICT_H
#define SYCLECT_FRONT_VERDICT_H

#include "support/Wire.h"

namespace syclect {

inline constexpr std::string_view ForwardedFlag = "--forwarded";
/// The same, but an error does not lead to a second parse without the cache.
/// That takes longer than the compiler needs to reject the file.
inline constexpr std::string_view HastyFlag = "--forwarded-hastily";

struct Verdict {
  /// One of the findings is an error.
  bool Rejects = false;
  /// Why the file could not be analysed in full; empty if it could.
  std::string Failure;
  /// After a failure it holds the declarations only.
  std::string Note;

  auto fields() { return std::tie(Rejects, Failure, Note); }
};

} // namespace syclect

#endif
