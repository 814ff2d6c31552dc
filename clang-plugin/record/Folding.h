// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What compilers do with floating-point expressions.

#ifndef SYCLECT_RECORD_FOLDING_H
#define SYCLECT_RECORD_FOLDING_H

#include "clang/AST/Expr.h"

namespace syclect::requirements {

std::optional<llvm::APFloat> foldFloat(const clang::Expr *E,
                                       const clang::ASTContext &AST);

/// Clang itself folds such an expression, even at -O0.
bool isPlainConstant(const clang::Expr *E, const clang::ASTContext &AST);

/// False only of a constant that no float holds exactly.
bool fitsFloat(const clang::Expr *E, const clang::ASTContext &AST);

/// Whether `Inner op Factor` may become one operation: (x * 0.25) * 2.0.
bool mayMerge(const clang::BinaryOperator *Outer, const clang::Expr *Inner,
              const clang::Expr *Factor, const clang::ASTContext &AST);

/// Optimisers put a float's version in place of fabs, floor and their kin, and
/// of the C library's sqrt and pow, but not of these.
bool needsFullPrecision(const clang::FunctionDecl *Function);

} // namespace syclect::requirements

#endif
