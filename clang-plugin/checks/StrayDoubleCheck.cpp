// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// stray-double: a kernel that needs fp64 only because of a literal, a named
/// constant, or a maths function that computes in double.

#include "ast/Guard.h"
#include "checks/Folding.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringExtras.h"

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
  Found.note(Kernel.launchedAt(), "the kernel is launched here");
}

void reportCall(CheckContext &File, const Launch &Kernel,
                const CallExpr *Call) {
  const StringRef Name = CallSite(Call).name();
  File.report(Check::StrayDouble, Call->getBeginLoc(),
              "this call of '" + Name + "' computes in double" + Consequence +
                  "call SYCL's own function with 'float' arguments")
      .note(Kernel.launchedAt(), "the kernel is launched here");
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
    Compiler.enter(S);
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
  if (Code.AST.Idents.get("__OPTIMIZE__").hasMacroDefinition())
    llvm::erase_if(Found.Stray,
                   [&](const Expr *E) { return Compiler.isNarrowed(E); });
  return Found;
}

} // namespace

void checkStrayDouble(CheckContext &File) {
  std::map<const FunctionDecl *, Doubles> Known;
  Folding Compiler(File.AST);
  const ExpectedTest HasFp64{
      .Aspects = {"fp64"},
      .OtherQuestions = {"has_extension", "is_compatible"}};
  for (const Launch &Kernel : File.Launches) {
    Doubles All;
    for (const FunctionDecl *Function : Kernel.Functions) {
      const auto [Entry, IsNew] = Known.try_emplace(Function);
      if (IsNew)
        Entry->second = doublesIn(File.Code, Compiler, Function);
      All.AreMeant |= Entry->second.AreMeant;
      llvm::append_range(All.Stray, Entry->second.Stray);
    }
    if (All.AreMeant || All.Stray.empty() ||
        Guard(File, HasFp64).isTestedBefore(Kernel.Call) ||
        (Kernel.UsersCall &&
         Guard(File, HasFp64).isTestedBefore(Kernel.UsersCall)))
      continue;
    for (const Expr *Stray : All.Stray)
      if (const auto *Call = dyn_cast<CallExpr>(Stray))
        reportCall(File, Kernel, Call);
      else
        reportConstant(File, Kernel, Stray);
  }
}

} // namespace syclect::checks
