// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/Folding.h"

#include <cfloat>
#include <cmath>

using namespace clang;

namespace syclect::checks {

static bool isFloatOrHalf(QualType Type) {
  return Type->isSpecificBuiltinType(BuiltinType::Float) ||
         syclClassOf(Type) == "half";
}

bool fitsFloat(double Value) {
  return Value == 0 ||
         (std::abs(Value) >= FLT_MIN && std::abs(Value) <= FLT_MAX);
}

bool isMathCall(const Stmt *S) {
  const auto *Call = dyn_cast_or_null<CallExpr>(S);
  const auto *Name =
      Call ? dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts())
           : nullptr;
  const FunctionDecl *Callee = Name ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() && isDouble(Call->getType()) &&
         Call->isPRValue() && !Name->hasExplicitTemplateArgs() &&
         (Callee->getBuiltinID() || CallSite(S).isStd() ||
          CallSite(S).isSycl()) &&
         Call->getNumArgs() != 0 &&
         llvm::all_of(Call->arguments(), [](const Expr *Argument) {
           return Argument->getType()->isArithmeticType();
         });
}

void Folding::enter(const Stmt *S) {
  for (const Stmt *Part : partsOf(S, AST))
    Parents[Part] = S;
}

bool Folding::isConstant(const Expr *E) {
  if (!E)
    return false;
  if (const auto Known = Constants.find(E); Known != Constants.end())
    return Known->second;
  const auto AreConstant = [&](auto Parts) {
    return llvm::all_of(
        Parts, [&](const Stmt *Part) { return isConstant(cast<Expr>(Part)); });
  };
  const bool IsOperation =
      isDouble(E->getType()) &&
      isa<BinaryOperator, UnaryOperator, ParenExpr, CastExpr>(E);
  bool Result = false;
  if (IsOperation)
    Result = AreConstant(E->children());
  else if (isMathCall(E))
    Result = AreConstant(cast<CallExpr>(E)->arguments());
  // Clang's evaluator would walk the operands again.
  if (!Result && !(IsOperation && isa<BinaryOperator, ParenExpr>(E)))
    Result = constantOf(E, AST).has_value();
  return Constants[E] = Result;
}

bool Folding::isFolded(const Expr *E) {
  if (!isConstant(E))
    return false;
  while (E && isDouble(E->getType())) {
    E = dyn_cast_or_null<Expr>(Parents.lookup(E));
    const auto *Choice = dyn_cast_or_null<ConditionalOperator>(E);
    const bool IsConstant =
        Choice ? isConstant(Choice->getTrueExpr()) &&
                     isConstant(Choice->getFalseExpr())
               : isa_and_nonnull<CastExpr, ParenExpr>(E) || isConstant(E);
    if (!IsConstant)
      return false;
  }
  return true;
}

bool Folding::isAsGoodAsFloat(const Expr *E, bool MayRound, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  const auto Is = [&](const Expr *Part, bool Rounds = false) {
    return isAsGoodAsFloat(Part, Rounds, Depth + 1);
  };
  if (Depth > MaxDepth)
    return false;
  if (const auto Value = constantOf(E, AST))
    return MayRound ||
           (fitsFloat(*Value) && *Value == static_cast<float>(*Value));
  E = E->IgnoreParenImpCasts();
  if (isFloatOrHalf(E->getType()))
    return true;
  if (const auto *Sign = dyn_cast<UnaryOperator>(E))
    return Sign->isArithmeticOp() && Is(Sign->getSubExpr(), MayRound);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return Is(Choice->getTrueExpr(), MayRound) &&
           Is(Choice->getFalseExpr(), MayRound);
  if (const Operation Op(E); Op.Left) {
    for (const Expr *Operand : {Op.Left, Op.Right})
      if (Op.Kind == BO_Mul &&
          std::abs(constantOf(Operand, AST).value_or(0)) == 1)
        return Is(Op.operandBeside(Operand), MayRound);
    return MayRound &&
           llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_Div}, Op.Kind) &&
           Is(Op.Left) && Is(Op.Right);
  }
  if (!isMathCall(E))
    return false;
  const CallSite Call(E);
  const ArrayRef<const Expr *> Arguments = Call.Arguments;
  if (isOneOf(Call.name(), {"fabs", "abs"}))
    return Is(Arguments[0], MayRound);
  if (Call.name() == "sqrt" ||
      (Call.name() == "pow" && constantOf(Arguments.back(), AST) == 2.0))
    return MayRound && Is(Arguments[0]);
  return isOneOf(Call.name(), {"floor", "ceil", "trunc", "round", "rint",
                               "nearbyint", "fmin", "fmax"}) &&
         llvm::all_of(Arguments, [&](const Expr *Each) {
           return !isConstant(Each) && Is(Each);
         });
}

bool Folding::isNarrowed(const Expr *E) {
  const Expr *Above = nullptr;
  while ((Above = dyn_cast_or_null<Expr>(Parents.lookup(E))) &&
         isDouble(Above->getType()))
    E = Above;
  if (!Above)
    return false;
  // Such a constructor is inlined, and converts each operand.
  if (const CallSite Call(Above); isa<CXXConstructExpr>(Above))
    return !isAnalysed(Call.Callee) && isAsGoodAsFloat(E, /*MayRound=*/true);
  const Operation Op(Above);
  if (!Op.Left)
    return isa<CastExpr>(Above) &&
           isAsGoodAsFloat(E, isFloatOrHalf(Above->getType()));
  const Expr *Other = Op.operandBeside(E);
  const bool IsWithInteger =
      Op.isComparison() && isConstant(E) &&
      Other->IgnoreParenImpCasts()->getType()->isIntegerType();
  return isAsGoodAsFloat(E, /*MayRound=*/false) &&
         (IsWithInteger || isAsGoodAsFloat(Other, /*MayRound=*/false));
}

} // namespace syclect::checks
