// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What is worked out once about a file, for the checks and for the record.

#ifndef SYCLECT_AST_ANALYZEDFILE_H
#define SYCLECT_AST_ANALYZEDFILE_H

#include "ast/Conditions.h"
#include "ast/Launch.h"
#include "ast/Writes.h"

namespace syclect::ast {

/// Cheap to copy.
struct AnalyzedFile {
  clang::ASTContext &AST;
  const Index &Code;
  Writes &Written;
  Conditions &Tested;
  /// In the order of the source.
  llvm::ArrayRef<Launch> Launches;
};

} // namespace syclect::ast

#endif
