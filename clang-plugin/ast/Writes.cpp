// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Writes.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace syclect::ast {
namespace {

constexpr unsigned MaxWriteDepth = 16;

bool allowsChange(QualType Type) {
  return (Type->isLValueReferenceType() || Type->isPointerType()) &&
         !Type->getPointeeType().isConstQualified();
}

/// The use yields the operand itself, or an element or a member of it.
bool selectsPart(const Use &U) {
  const CallSite Call(U.By);
  return isa_and_nonnull<ArraySubscriptExpr, MemberExpr, ConditionalOperator>(
             U.By) ||
         (Call.isElementAccess() && Call.Object == U.Operand);
}

/// Whoever is given Operand can write through it.
bool isWritable(const Expr *Operand) {
  const QualType Type = Operand->getType();
  return !Type.isNull() &&
         (Operand->isGLValue() ? !Type.isConstQualified() : allowsChange(Type));
}

/// Most of SYCL's objects are handles, which stay what they are when SYCL uses
/// them.
bool isHandle(QualType Type) {
  return !isOneOf(syclClassOf(Type), {"", "range", "id"});
}

} // namespace

ArrayRef<Write> Writes::of(const ValueDecl *Variable) {
  Variable = cast<ValueDecl>(Variable->getCanonicalDecl());
  // The entry stands while it is worked out, which ends a recursion.
  const auto [Entry, IsNew] = Known.try_emplace(Variable);
  if (!IsNew)
    return Entry->second;
  std::vector<Write> Found;
  for (const Expr *Initialiser : Code.initialisersOf(Variable))
    Found.push_back({Initialiser, Initialiser});
  for (const Expr *Reference : Code.referencesTo(Variable)) {
    const auto [By, Operand] = Code.useOf(Reference);
    const Operation Assignment(By);
    if (Assignment.Kind == BO_Assign && Assignment.Left == Operand)
      Found.push_back({Reference, Assignment.Right});
    else if (changes(Reference))
      Found.push_back({Reference, nullptr});
  }
  return Entry->second = std::move(Found);
}

bool Writes::changes(const Expr *Reference) {
  Use U = Code.useOf(Reference);
  while (isWritable(U.Operand) && selectsPart(U))
    U = Code.useOf(cast<Expr>(U.By));
  if (!isWritable(U.Operand))
    return false;
  if (const ValueDecl *Alias = Code.initialisedBy(U.Operand))
    return changesThrough(Alias);
  if (isa_and_nonnull<ReturnStmt>(U.By)) {
    const FunctionDecl *Function = Code.functionOf(U.By);
    return Function && allowsChange(Function->getReturnType());
  }
  const Operation Op(U.By);
  if (BinaryOperator::isAssignmentOp(Op.Kind))
    return Op.Left == U.Operand || allowsChange(U.Operand->getType());
  if (CallSite(U.By).Callee)
    return changesInCall(U);
  // What a lambda does with a capture is seen in its body.
  return isa_and_nonnull<Expr, AsmStmt>(U.By) && !Op.isComparison() &&
         !isa<LambdaExpr, CXXDeleteExpr>(U.By);
}

bool Writes::changesThrough(const ValueDecl *Alias) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  return allowsChange(Alias->getType()) &&
         (Depth > MaxWriteDepth || !areAllVisible(Alias) ||
          !isNeverChanged(Alias));
}

bool Writes::changesInCall(const Use &Argument) {
  const CallSite Call(Argument.By);
  if (Call.isSycl() && isHandle(Argument.Operand->getType()))
    return false;
  if (Call.Object == Argument.Operand)
    return !cast<CXXMethodDecl>(Call.Callee)->isConst() && !Call.isBegin() &&
           !Call.isEnd() && !isOneOf(Call.name(), {"data", "reserve", "clear"});
  if (const ParmVarDecl *Parameter = Call.parameterFor(Argument.Operand);
      Parameter && !isVirtual(Call.Callee))
    return changesThrough(Parameter);
  // These take by reference only to forward.
  return !Call.isStd() || !Argument.Operand->isGLValue() ||
         !(Call.name().starts_with("make_") ||
           Call.name().starts_with("emplace"));
}

const Expr *Writes::elementAssignedBy(const Write &W) const {
  const Expr *Element = W.Value ? nullptr : Code.subscriptOn(W.Where);
  if (!Element)
    return nullptr;
  const auto [By, Operand] = Code.useOf(Element);
  const Operation Op(By);
  return Op.Kind == BO_Assign && Op.Left == Operand ? Op.Right : nullptr;
}

bool Writes::isPlaceholder(const Write &W) const {
  if (!W.isInitial())
    return false;
  const Expr *Value = unwrap(W.Value);
  if (const auto *List = dyn_cast<InitListExpr>(Value);
      List && !List->getType().isNull() && List->getType()->isArrayType())
    return llvm::all_of(List->inits(), [&](const Expr *Element) {
      return Element && isPlaceholder({Element, Element});
    });
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Value))
    return llvm::all_of(Construction->arguments(),
                        llvm::IsaPred<CXXDefaultArgExpr>);
  return isa<ImplicitValueInitExpr, CXXNullPtrLiteralExpr, GNUNullExpr>(
             Value) ||
         constantOf(Value, Code.AST) == 0.0;
}

const Expr *Writes::soleValueOf(const ValueDecl *Variable) {
  if (!Variable || isa<ParmVarDecl>(Variable))
    return nullptr;
  const ArrayRef<Write> All = of(Variable);
  if (All.size() == 1)
    return All.front().Value;
  const auto IsValue = [&](const Write &W) { return !isPlaceholder(W); };
  return llvm::count_if(All, IsValue) == 1 ? llvm::find_if(All, IsValue)->Value
                                           : nullptr;
}

const Expr *Writes::resolve(const Expr *E) {
  for (unsigned Step = 0; Step < MaxWriteDepth; ++Step)
    if (const Expr *Value = soleValueOf(variableOf(E)))
      E = Value;
  return unwrap(E);
}

bool Writes::areAllVisible(const ValueDecl *Variable) {
  if (isLocal(Variable) || Variable->getType().isConstQualified())
    return true;
  // What the main file declares first, no other file is meant to name.
  const bool IsHere = Variable->getASTContext().getSourceManager().isInMainFile(
      Variable->getLocation());
  const auto *Class = dyn_cast<CXXRecordDecl>(Variable->getDeclContext());
  if (!Class)
    return IsHere || !Variable->isExternallyVisible();
  const auto IsDefined = [&](const Decl *Member) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Member);
    if (!Method)
      return IsHere || !isa<FunctionTemplateDecl, FriendDecl>(Member);
    return !Method->isUserProvided() || Method->isPureVirtual() ||
           Method->isDefined() || (IsHere && Method->isTemplateInstantiation());
  };
  return (IsHere || Variable->getAccess() == AS_private) &&
         llvm::all_of(Class->decls(), IsDefined);
}

} // namespace syclect::ast
