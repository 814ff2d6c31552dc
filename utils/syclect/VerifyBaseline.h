// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What `syclect verify --on NAME --json` has printed before.

#ifndef SYCLECT_TOOL_VERIFYBASELINE_H
#define SYCLECT_TOOL_VERIFYBASELINE_H

#include "support/Expected.h"

#include <map>
#include <set>
#include <string>
#include <tuple>

namespace syclect::tool {

/// A GPU, a kernel and a problem. A kernel is known by its name, since its
/// symbol and its line change with the code around it. One more kernel of that
/// name is new.
using KnownProblems =
    std::multiset<std::tuple<std::string, std::string, std::string>>;

class VerifyBaseline {
public:
  static Expected<VerifyBaseline> read(const std::string &Path);

  /// A program is known by its file's name. If the baseline and this run are
  /// both of one program, that may have any name.
  KnownProblems of(const std::string &Program, bool IsOnlyProgram) const;

private:
  std::map<std::string, KnownProblems> ByProgram;
};

} // namespace syclect::tool

#endif
