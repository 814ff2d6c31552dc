// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A compilation database, of any compiler.

#ifndef SYCLECT_TOOL_DATABASE_H
#define SYCLECT_TOOL_DATABASE_H

#include "tool/Invocation.h"

#include "tool/Memo.h"
#include "clang/Tooling/CompilationDatabase.h"

namespace syclect {

std::string realPathOf(const clang::tooling::CompileCommand &Entry);

/// The commands for C++ files at or below Paths, or for all if there are none.
/// A path without commands stands for those that include it. A file that none
/// includes borrows a neighbour's command, and that has a Heuristic.
Expected<std::vector<clang::tooling::CompileCommand>>
readDatabase(const std::string &Database,
             const std::vector<std::string> &Paths);

/// Runs each command's compiler, with -###, to learn what its options mean.
class Drivers {
public:
  /// Safe to call from several threads.
  Expected<Invocation>
  invocationOf(const clang::tooling::CompileCommand &Entry);

private:
  /// By all but the names of the files, so most of a target's commands share
  /// one. Nothing is kept between runs, since a wrapper or a configuration file
  /// can change the answer.
  Memo<Expected<Invocation>> Known;
};

/// Whether a failure to check the file is worth telling, if it may not be SYCL.
bool mentionsSycl(const std::string &Path);

bool isHeader(llvm::StringRef Path);

} // namespace syclect

#endif
