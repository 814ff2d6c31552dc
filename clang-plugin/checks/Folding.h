// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which doubles never reach the device. test/checks/images.test
/// holds this against icpx's images.

#ifndef SYCLECT_CHECKS_FOLDING_H
#define SYCLECT_CHECKS_FOLDING_H

#include "checks/CheckContext.h"

namespace syclect::checks {

/// It is within the range of float, though perhaps with fewer digits.
bool fitsFloat(double Value);

/// A library's function from numbers to a double, whose arguments choose it.
bool isMathCall(const clang::Stmt *S);

/// Generated code has sums of thousands of terms, so each part is judged once.
class Folding {
public:
  explicit Folding(const clang::ASTContext &AST) : AST(AST) {}

  /// Takes each statement before its parts are judged. The index will not do
  /// for their parents, since all instances of a template share its constants.
  void enter(const clang::Stmt *S);

  /// The compiler works it out, as in `float Third = 1.0 / 3`.
  bool isFolded(const clang::Expr *E);
  /// The optimiser computes in float where that gives the same bits, as for
  /// `X *= 0.5` or `floor(X)`.
  bool isNarrowed(const clang::Expr *E);

private:
  /// Also `1 / std::sqrt(2.0)`, which only the optimiser works out.
  bool isConstant(const clang::Expr *E);
  /// A float holds its value exactly, or after one rounding if that is allowed.
  bool isAsGoodAsFloat(const clang::Expr *E, bool MayRound, unsigned Depth = 0);

  const clang::ASTContext &AST;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  llvm::DenseMap<const clang::Expr *, bool> Constants;
};

} // namespace syclect::checks

#endif
