// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Findings, their fix-its, and how they become Clang's diagnostics.

#ifndef SYCLECT_CHECKS_FINDINGS_H
#define SYCLECT_CHECKS_FINDINGS_H

#include "checks/Options.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/Diagnostic.h"

#include <string>
#include <vector>

namespace syclect::checks {

struct Remark {
  clang::SourceLocation Where;
  std::string Message;
  /// All are dropped if one of them is null.
  std::vector<clang::FixItHint> Fixes;
};

/// Tools apply the fix-its of Main unasked, so those must be safe. One that
/// needs a person's judgement goes on a note.
struct Finding {
  Check Which;
  Remark Main;
  std::vector<Remark> Notes;

  Finding &fix(const clang::FixItHint &Fix);
  Finding &note(clang::SourceLocation Where, const llvm::Twine &Message,
                std::vector<clang::FixItHint> Fixes = {});
};

/// Makes fix-its. They are null for text that is part of a macro's body.
class Editor {
public:
  explicit Editor(const clang::ASTContext &AST) : AST(AST) {}

  llvm::StringRef textOf(clang::SourceRange Tokens) const;
  clang::FixItHint replace(clang::SourceRange Tokens,
                           const llvm::Twine &Text) const;
  clang::FixItHint surround(const llvm::Twine &Before,
                            clang::SourceRange Tokens,
                            const llvm::Twine &After) const;

private:
  clang::CharSourceRange inFile(clang::SourceRange Tokens) const;

  const clang::ASTContext &AST;
};

/// Emits, in the order of the source and once each, the findings that neither
/// the options nor a NOLINT comment silence.
void emit(std::vector<Finding> Findings, const Options &Chosen,
          clang::ASTContext &AST);

} // namespace syclect::checks

#endif
