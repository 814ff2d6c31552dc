// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Evaluates sizes through variables and parameters.

#include "ast/Constants.h"

#include "ast/Sycl.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace clang;

namespace syclect::requirements {

std::optional<int64_t> apply(BinaryOperatorKind Operator, int64_t Left,
                             int64_t Right) {
  bool IsNatural = Left >= 0 && Right >= 0;
  switch (Operator) {
  case BO_Add:
    return llvm::checkedAdd(Left, Right);
  case BO_Sub:
    return llvm::checkedSub(Left, Right);
  case BO_Mul:
    return llvm::checkedMul(Left, Right);
  case BO_Div:
  case BO_Rem:
    if (!IsNatural || Right == 0)
      return std::nullopt;
    return Operator == BO_Div ? Left / Right : Left % Right;
  case BO_Shl:
  case BO_Shr:
    if (!IsNatural || Right > 62)
      return std::nullopt;
    return Operator == BO_Shr ? Left >> Right
                              : llvm::checkedMul(Left, int64_t{1} << Right);
  case BO_LT:
    return Left < Right;
  case BO_GT:
    return Left > Right;
  case BO_LE:
    return Left <= Right;
  case BO_GE:
    return Left >= Right;
  case BO_EQ:
    return Left == Right;
  case BO_NE:
    return Left != Right;
  default:
    return std::nullopt;
  }
}

std::optional<int64_t> fold(const Expr *E, const ASTContext &AST) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || E->containsErrors() ||
      !E->getType()->isIntegralOrEnumerationType() ||
      !E->EvaluateAsInt(Result, AST))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

std::optional<Constant> Constants::evaluate(const Expr *E) const {
  unsigned Fuel = 64;
  return evaluate(E, Fuel);
}

std::optional<int64_t> Constants::certainInteger(const Expr *E) const {
  std::optional<Constant> Known = evaluate(E);
  if (!Known || !Known->Certain || Known->Values.size() != 1)
    return std::nullopt;
  return Known->Values[0];
}

SmallVector<const Expr *, 2>
Constants::valuesOf(const VarDecl *Variable) const {
  QualType Type = Variable->getType().getNonReferenceType();
  if (Type.isVolatileQualified() ||
      !Code.isOnlyRead(Variable->getCanonicalDecl()))
    return {};
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(Variable))
    return Code.argumentsFor(Parameter);
  const Expr *Init = Variable->getAnyInitializer();
  bool OthersMayChange = Variable->hasGlobalStorage() &&
                         Variable->isExternallyVisible() &&
                         !Type.isConstQualified();
  if (!Init || OthersMayChange)
    return {};
  return {Init};
}

std::optional<Constant> Constants::evaluate(const Expr *E,
                                            unsigned &Fuel) const {
  if (Fuel == 0)
    return std::nullopt;
  --Fuel;
  if (std::optional<int64_t> Value = fold(E, Code.AST))
    return Constant{{*Value}};
  E = E->IgnoreImplicit()->IgnoreParens();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return evaluate(Default->getExpr(), Fuel);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable ? ofVariable(Variable, Fuel) : std::nullopt;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluate(Cast->getSubExpr(), Fuel);
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getNumInits() == 1)
    return evaluate(List->getInit(0), Fuel);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary)
    return ofClass(E, Fuel);
  std::optional<Constant> Left = evaluate(Binary->getLHS(), Fuel);
  auto Right = Left ? evaluate(Binary->getRHS(), Fuel) : std::nullopt;
  if (!Right)
    return std::nullopt;
  auto Value = apply(Binary->getOpcode(), Left->Values[0], Right->Values[0]);
  // An unsigned result would have wrapped around.
  if (!Value || (*Value < 0 && E->getType()->isUnsignedIntegerType()))
    return std::nullopt;
  return Constant{{*Value}, Left->Certain && Right->Certain};
}

std::optional<Constant> Constants::ofVariable(const VarDecl *Variable,
                                              unsigned &Fuel) const {
  std::optional<Constant> Result;
  for (const Expr *Value : valuesOf(Variable)) {
    std::optional<Constant> One = evaluate(Value, Fuel);
    if (!One || (Result && Result->Values != One->Values))
      return std::nullopt;
    One->Certain &= !Result || Result->Certain;
    Result = One;
  }
  if (Result && isa<ParmVarDecl>(Variable))
    Result->Certain &=
        !Code.isExported(cast<FunctionDecl>(Variable->getDeclContext()));
  return Result;
}

std::optional<Constant> Constants::ofClass(const Expr *E,
                                           unsigned &Fuel) const {
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E))
    if (checks::syclCalleeOf(Call) == "get_local_range" &&
        checks::syclClassOf(objectOf(Call)->getType()) == "nd_range")
      return evaluate(objectOf(Call), Fuel);
  const auto *Construction = dyn_cast<CXXConstructExpr>(E);
  if (!Construction || Construction->getNumArgs() == 0)
    return std::nullopt;
  StringRef Class = checks::syclClassOf(E->getType());
  if (Class == "launch_config" || Class == "nd_range") {
    bool HasLocal = Class == "nd_range" && Construction->getNumArgs() > 1;
    return evaluate(Construction->getArg(HasLocal), Fuel);
  }
  if (Class != "range")
    return std::nullopt;
  Constant Extents;
  for (const Expr *Argument : Construction->arguments()) {
    std::optional<Constant> One = evaluate(Argument, Fuel);
    if (!One)
      return std::nullopt;
    Extents.Values.append(One->Values);
    Extents.Certain &= One->Certain;
  }
  return Extents;
}

} // namespace syclect::requirements
