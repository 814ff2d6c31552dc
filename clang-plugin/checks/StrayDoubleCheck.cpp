// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// stray-double: a kernel that needs fp64 only because of a literal, a named
/// constant, or a maths function that computes in double.

#include "ast/Guard.h"
#include "checks/CheckContext.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringExtras.h"

#include <cfloat>
#include <cmath>

using namespace clang;

namespace syclect::checks {
namespace {

constexpr StringRef Consequence =
    ", which makes a kernel without double data need fp64; ";

bool hasDoubleLiteral(const Stmt *Root, const ASTContext &AST) {
  return anyWithin(Root, AST, [](const Stmt *S) {
    return isa<FloatingLiteral>(S) && isDouble(cast<Expr>(S)->getType());
  });
}

bool fitsFloat(double Value) {
  return Value == 0 ||
         (std::abs(Value) >= FLT_MIN && std::abs(Value) <= FLT_MAX);
}

/// Names a `constexpr double`, or a global `const double` that is as good as
/// one. Behind a typedef or a template's parameter, the type is a choice.
bool isNamedConstant(const Expr *E, const ASTContext &AST) {
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || !Variable->getType().isConstQualified() ||
      !isa<BuiltinType, AutoType>(Variable->getType()))
    return false;
  const auto Value = constantOf(E, AST);
  return Value && fitsFloat(*Value) &&
         (Variable->hasGlobalStorage() ||
          (Variable->isConstexpr() && Name->isNonOdrUse()));
}

/// A library's function from numbers to a double, whose arguments choose it.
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

/// It would compute in double even if no argument were one: an integer
/// promotes the others, or there is only C's function.
bool promotes(const CallExpr *Call) {
  const bool TakesInteger = isOneOf(
      CallSite(Call).name(), {"ldexp", "scalbn", "scalbln", "pown", "rootn"});
  const auto *Name =
      cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts());
  return (Call->getDirectCallee()->isExternC() &&
          !Name->hadMultipleCandidates()) ||
         llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
           return !TakesInteger &&
                  Argument->IgnoreImpCasts()->getType()->isIntegerType();
         });
}

/// E is a double because its author asked for one.
bool isMeant(const Index &Code, const Expr *E) {
  if (E->getType().isNull())
    return false;
  if (isDouble(typeArgumentOf(E->getType())))
    return true;
  if (!isDouble(E->getType()) || isNamedConstant(E, Code.AST) || isMathCall(E))
    return false;
  if (const auto *Literal = dyn_cast<FloatingLiteral>(E))
    return !fitsFloat(Literal->getValueAsApproximateDouble());
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return !isLocal(Name->getDecl()) || isa<ParmVarDecl>(Name->getDecl()) ||
           !Name->getDecl()->getType()->getContainedAutoType() ||
           Name->refersToEnclosingVariableOrCapture();
  // A library's overload for double may have been picked by a literal.
  if (const CallSite Call(E); Call.Callee)
    return !hasDoubleLiteral(E, Code.AST) || isUserCode(Call.Callee) ||
           Call.Callee->isExternC();
  if (const Stmt *Parent = Code.parentOf(E); isa<ImplicitCastExpr>(E))
    return CallSite(Parent).Callee && !isMathCall(Parent) &&
           !hasDoubleLiteral(Parent, Code.AST);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Deref;
  return !isa<BinaryOperator, ParenExpr, ConditionalOperator, FullExpr,
              MaterializeTemporaryExpr>(E);
}

/// Which doubles the compiler works out. Generated code has sums of thousands
/// of terms, so each part is judged once.
class Folding {
public:
  explicit Folding(const Index &Code) : Code(Code) {}

  /// Also `1 / std::sqrt(2.0)`, which only the optimiser works out.
  bool isConstant(const Expr *E);
  /// E never reaches the device, as in `float Third = 1.0 / 3`.
  bool isFolded(const Expr *E);

private:
  const Index &Code;
  llvm::DenseMap<const Expr *, bool> Constants;
};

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
    Result = constantOf(E, Code.AST).has_value();
  return Constants[E] = Result;
}

bool Folding::isFolded(const Expr *E) {
  if (!isConstant(E))
    return false;
  while (E && isDouble(E->getType())) {
    E = dyn_cast_or_null<Expr>(Code.parentOf(E));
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

bool isFloat(const Expr *E) {
  return E->getType()->isSpecificBuiltinType(BuiltinType::Float);
}

/// The optimiser computes in float where that gives the same bits: for one
/// operation between a float and a number that a float holds, as in `X *= 0.5`.
bool isNarrowedByOptimiser(const Index &Code, Folding &Compiler,
                           const Expr *Stray) {
  const auto EndsAsFloat = [&](const Expr *E) {
    return isFloat(Code.useOf(E).Operand);
  };
  if (const CallSite Call(Stray); Call.Callee)
    return Call.name() == "pow" && Call.Arguments.size() == 2 &&
           isFloat(Call.Arguments[0]->IgnoreParenImpCasts()) &&
           constantOf(Call.Arguments[1], Code.AST) == 2.0 && EndsAsFloat(Stray);

  Use U = Code.useOf(Stray);
  while (Compiler.isConstant(dyn_cast_or_null<Expr>(U.By)))
    U = Code.useOf(cast<Expr>(U.By));
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(U.By)) {
    const Expr *Other = U.Operand == Choice->getTrueExpr()
                            ? Choice->getFalseExpr()
                            : Choice->getTrueExpr();
    return isFloat(Other->IgnoreParenImpCasts()) && EndsAsFloat(Choice);
  }
  const Operation Op(U.By);
  const auto Value = constantOf(U.Operand, Code.AST);
  if (!Op.Left || !Value || !fitsFloat(*Value) ||
      *Value != static_cast<float>(*Value))
    return false;
  const Expr *Other = Op.operandBeside(U.Operand)->IgnoreParenImpCasts();
  return Op.isComparison() ? !isDouble(Other->getType())
                           : isFloat(Other) && EndsAsFloat(cast<Expr>(U.By));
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

void reportConstant(CheckContext &File, const Launch &Kernel,
                    const Expr *Constant) {
  const SourceManager &Sources = File.AST.getSourceManager();
  const StringRef Text = File.Edit.textOf(Constant->getSourceRange());
  const bool IsLiteral = isa<FloatingLiteral>(Constant);
  const bool IsGeneric = isGeneric(File.Code.functionOf(Constant), Kernel);
  const bool IsNumber =
      !Text.empty() && (llvm::isDigit(Text.front()) || Text.front() == '.');
  const std::string Fixed =
      IsNumber ? (Text + "f").str() : ("float(" + Text + ")").str();
  std::string Advice = "write '" + Fixed + "'";
  if (IsGeneric)
    Advice = "convert it to the type that the template computes in";
  else if (Text.empty())
    Advice = IsLiteral ? "give it the suffix 'f'" : "convert it to 'float'";
  Finding &Found =
      File.report(Check::StrayDouble,
                  Text.empty() ? Constant->getBeginLoc()
                               : Sources.getFileLoc(Constant->getBeginLoc()),
                  Twine(IsLiteral ? "this literal" : "this constant") +
                      " is a double" + Consequence + Advice);
  // Another instantiation may need all of its digits.
  if (!IsGeneric)
    Found.fix(File.Edit.replace(Constant->getSourceRange(), Fixed));
  Found.note(Kernel.Call->getExprLoc(), "the kernel is launched here");
}

void reportCall(CheckContext &File, const Launch &Kernel,
                const CallExpr *Call) {
  const StringRef Name = CallSite(Call).name();
  File.report(Check::StrayDouble, Call->getBeginLoc(),
              "this call of '" + Name + "' computes in double" + Consequence +
                  "call SYCL's own function with 'float' arguments")
      .note(Kernel.Call->getExprLoc(), "the kernel is launched here");
}

struct Doubles {
  bool AreMeant = false;
  /// Literals, named constants and calls.
  std::vector<const Expr *> Stray;
};

Doubles doublesIn(const Index &Code, Folding &Compiler,
                  const FunctionDecl *Function) {
  Doubles Found;
  forEachOnDevice(Function, [&](const Stmt *S) {
    const auto *E = dyn_cast<Expr>(S);
    if (!E || Found.AreMeant)
      return;
    const bool IsDouble = isDouble(E->getType());
    if (IsDouble && Compiler.isFolded(E))
      return;
    if (IsDouble && (isa<FloatingLiteral>(E) || isNamedConstant(E, Code.AST) ||
                     (isMathCall(E) && promotes(cast<CallExpr>(E)))))
      Found.Stray.push_back(E);
    Found.AreMeant = isMeant(Code, E);
  });
  return Found;
}

} // namespace

void checkStrayDouble(CheckContext &File) {
  std::map<const FunctionDecl *, Doubles> Known;
  Folding Compiler(File.Code);
  const ExpectedTest HasFp64{
      .Aspects = {"fp64"},
      .OtherQuestions = {"has_extension", "is_compatible"}};
  const bool IsOptimised =
      File.AST.Idents.get("__OPTIMIZE__").hasMacroDefinition();
  const auto IsHarmless = [&](const Expr *Stray) {
    return IsOptimised && isNarrowedByOptimiser(File.Code, Compiler, Stray);
  };
  for (const Launch &Kernel : File.Launches) {
    Doubles All;
    for (const FunctionDecl *Function : Kernel.Functions) {
      const auto [Entry, IsNew] = Known.try_emplace(Function);
      if (IsNew)
        Entry->second = doublesIn(File.Code, Compiler, Function);
      All.AreMeant |= Entry->second.AreMeant;
      llvm::append_range(All.Stray, Entry->second.Stray);
    }
    if (All.AreMeant || llvm::all_of(All.Stray, IsHarmless) ||
        Guard(File, HasFp64).isTestedBefore(Kernel.Call))
      continue;
    for (const Expr *Stray : All.Stray)
      if (const auto *Call = dyn_cast<CallExpr>(Stray))
        reportCall(File, Kernel, Call);
      else
        reportConstant(File, Kernel, Stray);
  }
}

} // namespace syclect::checks
