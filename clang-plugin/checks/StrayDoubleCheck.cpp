// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// stray-double: a kernel that needs fp64 only because of a literal.

#include "ast/Guard.h"
#include "checks/CheckContext.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringExtras.h"

#include <cfloat>
#include <cmath>

using namespace clang;

namespace syclect::checks {
namespace {

bool hasDoubleLiteral(const Stmt *Root, const ASTContext &AST) {
  return anyWithin(Root, AST, [](const Stmt *S) {
    return isa<FloatingLiteral>(S) && isDouble(cast<Expr>(S)->getType());
  });
}

/// E is a double because its author asked for one, not by a literal's doing.
bool isMeant(const Index &Code, const Expr *E) {
  if (E->getType().isNull())
    return false;
  if (isDouble(typeArgumentOf(E->getType())))
    return true;
  if (!isDouble(E->getType()))
    return false;
  if (const auto *Literal = dyn_cast<FloatingLiteral>(E)) {
    const double Value = Literal->getValueAsApproximateDouble();
    return Value > FLT_MAX || (Value != 0 && Value < FLT_MIN);
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return !isLocal(Name->getDecl()) || isa<ParmVarDecl>(Name->getDecl()) ||
           !Name->getDecl()->getType()->getContainedAutoType() ||
           Name->refersToEnclosingVariableOrCapture();
  // A library's overload for double may have been picked by a literal.
  if (const CallSite Call(E); Call.Callee)
    return !hasDoubleLiteral(E, Code.AST) || isUserCode(Call.Callee) ||
           Call.Callee->isExternC();
  if (isa<ImplicitCastExpr>(E))
    return CallSite(Code.parentOf(E)).Callee &&
           !hasDoubleLiteral(Code.parentOf(E), Code.AST);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Deref;
  return !isa<BinaryOperator, ParenExpr, ConditionalOperator, FullExpr,
              MaterializeTemporaryExpr>(E);
}

/// The compiler works it out, as in `float Third = 1.0 / 3`.
bool isFolded(const Index &Code, const Expr *E) {
  while (E && isDouble(E->getType())) {
    E = dyn_cast_or_null<Expr>(Code.parentOf(E));
    const auto *Choice = dyn_cast_or_null<ConditionalOperator>(E);
    const bool IsConstant =
        Choice ? constantOf(Choice->getTrueExpr(), Code.AST) &&
                     constantOf(Choice->getFalseExpr(), Code.AST)
               : isa_and_nonnull<CastExpr, ParenExpr>(E) ||
                     constantOf(E, Code.AST);
    if (!IsConstant)
      return false;
  }
  return true;
}

/// In a template, other than a kernel that is generic only in its work-item.
bool isGeneric(const DeclContext *Scope, const Launch &Kernel) {
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
      if (Function->isTemplateInstantiation() &&
          !(Function == Kernel.Entry && isLambdaCallOperator(Scope)))
        return true;
  return false;
}

void reportLiteral(CheckContext &File, const Launch &Kernel,
                   const FloatingLiteral *Literal) {
  const SourceManager &Sources = File.AST.getSourceManager();
  const StringRef Text = File.Edit.textOf(Literal->getSourceRange());
  const bool IsGeneric = isGeneric(File.Code.functionOf(Literal), Kernel);
  const bool IsNumber =
      !Text.empty() && (llvm::isDigit(Text.front()) || Text.front() == '.');
  const std::string Fixed =
      IsNumber ? (Text + "f").str() : ("float(" + Text + ")").str();
  std::string Advice = "write '" + Fixed + "'";
  if (IsGeneric)
    Advice = "convert it to the type that the template computes in";
  else if (Text.empty())
    Advice = "give it the suffix 'f'";
  Finding &Found = File.report(
      Check::StrayDouble,
      Text.empty() ? Literal->getLocation()
                   : Sources.getFileLoc(Literal->getLocation()),
      "this literal is a double, and nothing but literals makes the kernel "
      "need fp64; " +
          Advice);
  // Another instantiation may need all of its digits.
  if (!IsGeneric)
    Found.fix(File.Edit.replace(Literal->getSourceRange(), Fixed));
  Found.note(Kernel.Call->getExprLoc(), "the kernel is launched here");
}

struct Doubles {
  bool AreMeant = false;
  std::vector<const FloatingLiteral *> Literals;
};

Doubles doublesIn(const Index &Code, const FunctionDecl *Function) {
  Doubles Found;
  forEachOnDevice(Function, [&](const Stmt *S) {
    const auto *E = dyn_cast<Expr>(S);
    if (!E || Found.AreMeant)
      return;
    // A constant that is converted at once never reaches the device.
    if (isDouble(E->getType()) && constantOf(E, Code.AST) && isFolded(Code, E))
      return;
    if (isa<FloatingLiteral>(E) && isDouble(E->getType()))
      Found.Literals.push_back(cast<FloatingLiteral>(E));
    Found.AreMeant = isMeant(Code, E);
  });
  return Found;
}

} // namespace

void checkStrayDouble(CheckContext &File) {
  std::map<const FunctionDecl *, Doubles> Known;
  const auto DoublesIn = [&](const FunctionDecl *Function) -> const Doubles & {
    if (!Known.contains(Function))
      Known[Function] = doublesIn(File.Code, Function);
    return Known[Function];
  };
  const ExpectedTest HasFp64{
      .Aspects = {"fp64"},
      .OtherQuestions = {"has_extension", "is_compatible"}};
  for (const Launch &Kernel : File.Launches) {
    const auto Means = [&](const auto *F) { return DoublesIn(F).AreMeant; };
    const auto HasNone = [&](const auto *F) {
      return DoublesIn(F).Literals.empty();
    };
    if (llvm::any_of(Kernel.Functions, Means) ||
        llvm::all_of(Kernel.Functions, HasNone) ||
        Guard(File, HasFp64).isTestedBefore(Kernel.Call))
      continue;
    for (const FunctionDecl *Function : Kernel.Functions)
      for (const FloatingLiteral *Literal : DoublesIn(Function).Literals)
        reportLiteral(File, Kernel, Literal);
  }
}

} // namespace syclect::checks
