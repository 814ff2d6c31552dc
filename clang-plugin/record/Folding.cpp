// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What compilers do with floating-point expressions.

#include "record/Folding.h"

#include "ast/Calls.h"
#include "ast/Sycl.h"

using namespace clang;

namespace syclect::requirements {

std::optional<llvm::APFloat> foldFloat(const Expr *E, const ASTContext &AST) {
  llvm::APFloat Result(0.0);
  if (E->isValueDependent() || E->containsErrors() ||
      !E->getType()->isRealFloatingType() || !E->EvaluateAsFloat(Result, AST))
    return std::nullopt;
  return Result;
}

bool isPlainConstant(const Expr *E, const ASTContext &AST) {
  if (!foldFloat(E, AST))
    return false;
  bool IsPlain = true;
  forEachPart(E, AST, [&](const Stmt *S) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    IsPlain &= !isa<CallExpr, ArraySubscriptExpr>(S) &&
               !(Name && Name->refersToEnclosingVariableOrCapture());
  });
  return IsPlain;
}

bool needsFullPrecision(const FunctionDecl *Function) {
  StringRef Name = checks::identifierOf(Function);
  if (Name.ends_with("sqrt") || Name.starts_with("pow"))
    return checks::isInSycl(Function);
  Name.consume_front("a");
  for (StringRef Family : {"sin", "cos", "tan", "exp", "log", "erf", "cbrt"})
    if (Name.starts_with(Family))
      return true;
  return false;
}

bool mayMerge(const BinaryOperator *Outer, const Expr *Inner,
              const Expr *Factor, const ASTContext &AST) {
  std::optional<llvm::APFloat> Number = foldFloat(Factor, AST);
  const auto *Before = dyn_cast<BinaryOperator>(Inner->IgnoreParens());
  return !Number || Number->isZero() ||
         (Number->isExactlyValue(1.0) && !Outer->isAdditiveOp()) ||
         (Before && Before->isAdditiveOp() == Outer->isAdditiveOp());
}

bool fitsFloat(const Expr *E, const ASTContext &AST) {
  bool Loses = false;
  if (std::optional<llvm::APFloat> Number = foldFloat(E, AST))
    Number->convert(llvm::APFloat::IEEEsingle(),
                    llvm::APFloat::rmNearestTiesToEven, &Loses);
  return !Loses;
}

} // namespace syclect::requirements
