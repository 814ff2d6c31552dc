// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Answers of the device that pass from one file to another in a global, a
/// member, a function's result or a parameter. Each file is summarised alone;
/// those that turn out to read another's answer are then analysed again with
/// it.

#ifndef SYCLECT_CHECKS_SHAREDVALUES_H
#define SYCLECT_CHECKS_SHAREDVALUES_H

#include "ast/AnalyzedFile.h"

#include "ast/Answers.h"
#include <map>

namespace syclect::checks {

/// An answer as it is stored. It outlives the AST that it came from.
struct SharedValue {
  const Descriptor *What = nullptr;
  /// As in TrackedValue.
  double Scale = 1;
  double ZeroBelow = 0;
  /// Where the query is. The path is absolute.
  std::string File;
  unsigned Offset = 0;

  bool operator==(const SharedValue &) const = default;
};

/// What one file does with a place that others can name too.
struct SharedUse {
  std::optional<SharedValue> Stored;
  bool StoresOtherValues = false;
  bool Reads = false;
  /// The path of the one definition that a program may have, if this has it.
  std::string DefinedIn;

  auto fields() {
    return std::tie(Stored, StoresOtherValues, Reads, DefinedIn);
  }
};

/// Both by a name for the place that is the same in all files.
using SharedUses = std::map<std::string, SharedUse>;
using SharedValues = std::map<std::string, SharedValue>;

/// What passes between the analysis of a file and that of the others.
struct Exchange {
  SharedValues Given;
  SharedUses Found;
  /// The kernels whose code the file does not wholly have.
  size_t UnanalysedKernels = 0;
};

/// The file's own answers, and its reads of those that other files have given.
std::vector<ast::Answer> allAnswersIn(const ast::AnalyzedFile &File,
                                      const SharedValues &Given);

SharedUses findSharedUses(const ast::AnalyzedFile &File,
                          const SharedValues &Given);

/// For each file, the answers that it reads and only other files store. A
/// variable that any file gives another value is left out.
std::vector<SharedValues> link(llvm::ArrayRef<SharedUses> Files);

} // namespace syclect::checks

#endif
