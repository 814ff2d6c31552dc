// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What every check is given, and the checks' entry points.

#ifndef SYCLECT_CHECKS_CHECKCONTEXT_H
#define SYCLECT_CHECKS_CHECKCONTEXT_H

#include "ast/Answers.h"
#include "checks/Findings.h"
#include "checks/SharedValues.h"
#include "checks/Spellings.h"

namespace syclect::checks {

using namespace ast;

/// Reports through the AST's diagnostics engine. The AST may have errors.
void runChecks(const AnalyzedFile &File, const Spellings &Spelled,
               const Options &Chosen, const SharedValues &FromOtherFiles);

struct CheckContext : AnalyzedFile {
  const Spellings &Spelled;
  /// The name of a variable may be all the evidence for a finding.
  const bool JudgesByName;
  const Editor Edit{AST};

  /// The file's own, and those that other files have stored.
  std::vector<Answer> Answers;
  /// Checks add to them even when they are turned off.
  std::vector<Finding> Findings;

  /// The result is valid until the next call.
  Finding &report(Check Which, clang::SourceLocation Where,
                  const llvm::Twine &Message);
  /// Reports at the query, or where a template was given its descriptor.
  Finding &report(Check Which, const Query &Asked, const llvm::Twine &Message);
  /// Reports a wrong use of a query's result. That is at the use, unless this
  /// is in a helper that was handed the value: then the caller is at fault.
  Finding &report(Check Which, const Answer &Given, const TrackedValue &Used,
                  const llvm::Twine &Message);
  Finding &report(Check Which, const Query &Asked, const TrackedValue &Used,
                  const llvm::Twine &Message) {
    return report(Which, Answer::to(Asked), Used, Message);
  }
  /// The call names its descriptor itself and serves no other, so that a
  /// fix-it may rewrite it.
  bool isWrittenOut(const Query &Asked) const;
};

#define CHECK(ID, NAME, SEVERITY, SUMMARY) void check##ID(CheckContext &);
#include "checks/Checks.def"

} // namespace syclect::checks

#endif
