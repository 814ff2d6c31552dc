// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The checks of a file's SYCL queries, as the plugin and the tool run them.

#ifndef SYCLECT_CHECKS_CHECKS_H
#define SYCLECT_CHECKS_CHECKS_H

#include "checks/Options.h"
#include "checks/Spellings.h"
#include "model/Descriptors.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

#include <vector>

namespace syclect::checks {

/// What the walk for the requirements record found of one launch.
struct KernelCode {
  const clang::CallExpr *Launch = nullptr;
  /// The kernel's call operator, then each function of the user's that it
  /// reaches.
  std::vector<const clang::FunctionDecl *> Functions;
  /// It needs fp64, certainly or possibly.
  bool UsesFp64 = false;
  /// An attribute or a property sets its sub-group size.
  bool FixesSubGroupSize = false;
};

/// A vendor's query that throws on a device without What->Aspect.
struct UnguardedQuery {
  const Descriptor *What = nullptr;
  clang::SourceLocation Where;
};

class Checker {
public:
  /// Must come before parsing.
  Checker(clang::Preprocessor &Source, const Options &Chosen);

  /// Takes each token as it is parsed, since the names that Clang rejects leave
  /// no trace in the AST. Without it, no check runs.
  void observe(const clang::Token &Next) { Spelled.see(Next); }

  /// Reports through the AST's diagnostics engine. The AST may have errors.
  /// The result does not depend on which checks are turned on.
  std::vector<UnguardedQuery> run(clang::ASTContext &AST,
                                  llvm::ArrayRef<KernelCode> Kernels) const;

private:
  Options Chosen;
  Spellings Spelled;
};

} // namespace syclect::checks

#endif
