// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Everything in the file that sets or may change a variable.

#ifndef SYCLECT_AST_WRITES_H
#define SYCLECT_AST_WRITES_H

#include "ast/Index.h"

#include <map>

namespace syclect::ast {

struct Write {
  /// The initialiser, or the reference that is written through.
  const clang::Expr *Where = nullptr;
  /// Null for a change in place, such as `N /= 2`, `R[0] = 1` or `f(&N)`.
  const clang::Expr *Value = nullptr;

  bool isInitial() const { return Where == Value; }
};

/// A use that exposes a variable in a way that is not understood counts as a
/// change, since the record takes a variable without any for a constant.
class Writes {
public:
  explicit Writes(const Index &Code) : Code(Code) {}

  /// A member is one variable, whatever object it belongs to.
  llvm::ArrayRef<Write> of(const clang::ValueDecl *Variable);

  /// Nothing in this file but its initialiser sets it.
  bool isNeverChanged(const clang::ValueDecl *Variable) {
    return llvm::all_of(of(Variable), std::mem_fn(&Write::isInitial));
  }
  /// The one value that Variable is ever given, placeholders aside; else null.
  const clang::Expr *soleValueOf(const clang::ValueDecl *Variable);
  /// Unwraps E, and replaces a variable by its sole value, as far as that goes.
  const clang::Expr *resolve(const clang::Expr *E);

  /// The Value of `Table[...] = Value`, if that is what W is; else null.
  const clang::Expr *elementAssignedBy(const Write &W) const;
  /// An initialiser that only fills the variable until it gets its value:
  /// zero, null or a default construction.
  bool isPlaceholder(const Write &W) const;
  /// No other file can write to it.
  static bool areAllVisible(const clang::ValueDecl *Variable);

private:
  bool changes(const clang::Expr *Reference);
  bool changesThrough(const clang::ValueDecl *Alias);
  bool changesInCall(const Use &Argument);

  const Index &Code;
  std::map<const clang::ValueDecl *, std::vector<Write>> Known;
  unsigned Depth = 0;
};

} // namespace syclect::ast

#endif
