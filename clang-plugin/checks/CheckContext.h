// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What every check is given, and the checks' entry points.

#ifndef SYCLECT_CHECKS_CHECKCONTEXT_H
#define SYCLECT_CHECKS_CHECKCONTEXT_H

#include "ast/Conditions.h"
#include "ast/Index.h"
#include "ast/Syntax.h"
#include "ast/Writes.h"
#include "checks/Checks.h"
#include "checks/Findings.h"
#include "checks/Spellings.h"

namespace syclect::checks {

struct CheckContext {
  clang::ASTContext &AST;
  const Spellings &Spelled;
  llvm::ArrayRef<KernelCode> Kernels;

  const Index Code{AST};
  Writes Written{Code};
  Conditions Tested{Code};
  const Editor Edit{AST};

  /// The results. Checks add to them even when they are turned off.
  std::vector<Finding> Findings;
  std::vector<UnguardedQuery> Unguarded;

  /// The result is valid until the next call.
  Finding &report(Check Which, clang::SourceLocation Where,
                  const llvm::Twine &Message);
  /// Reports at the query, or where a template was given its descriptor.
  Finding &report(Check Which, const Query &Asked, const llvm::Twine &Message);
  clang::SourceLocation blameFor(const Query &Asked) const;
  /// The call names its descriptor itself and serves no other, so that a
  /// fix-it may rewrite it.
  bool isWrittenOut(const Query &Asked) const;
};

/// "'max_work_item_sizes<3>'", with the quotes.
std::string quotedName(const Query &Asked);

#define CHECK(ID, NAME, SEVERITY) void check##ID(CheckContext &);
#include "checks/Checks.def"

} // namespace syclect::checks

#endif
