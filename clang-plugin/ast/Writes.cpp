// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Writes.h"

#include "ast/Syntax.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace syclect::checks {
namespace {

constexpr unsigned MaxWriteDepth = 16;

bool allowsChange(QualType Type) {
  return (Type->isLValueReferenceType() || Type->isPointerType()) &&
         !Type->getPointeeType().isConstQualified();
}

/// The use yields an element or a member of the operand.
bool selectsPart(const Use &U) {
  const CallSite Call(U.By);
  return isa_and_nonnull<ArraySubscriptExpr, MemberExpr>(U.By) ||
         (Call.Callee && Call.Object == U.Operand &&
          (Call.Callee->getOverloadedOperator() == OO_Subscript ||
           isOneOf(Call.name(), {"at", "front", "back"})));
}

bool changesObject(const CallSite &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
  // SYCL's objects are handles, which stay what they are when they are used.
  return Method && !Method->isConst() && !isInSycl(Method) &&
         !isOneOf(Call.name(), {"begin", "end", "rbegin", "rend", "data",
                                "reserve", "clear"});
}

} // namespace

ArrayRef<Write> Writes::of(const ValueDecl *Variable) {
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
  while (U.Operand->isGLValue() && selectsPart(U))
    U = Code.useOf(cast<Expr>(U.By));
  if (!U.Operand->isGLValue() && !U.Operand->getType()->isPointerType())
    return false;
  if (const Operation Op(U.By); BinaryOperator::isAssignmentOp(Op.Kind))
    return Op.Left == U.Operand || allowsChange(U.Operand->getType());
  if (const auto *Unary = dyn_cast_or_null<UnaryOperator>(U.By))
    return Unary->isIncrementDecrementOp();
  if (const ValueDecl *Alias = Code.initialisedBy(U.Operand))
    return changesThrough(Alias);
  if (isa_and_nonnull<ReturnStmt>(U.By)) {
    const FunctionDecl *Function = Code.functionOf(U.By);
    return Function && allowsChange(Function->getReturnType());
  }
  // Nothing tells what a call that Clang rejected would have done.
  return isa_and_nonnull<RecoveryExpr>(U.By) || changesAsArgument(U);
}

bool Writes::changesThrough(const ValueDecl *Alias) {
  if (!allowsChange(Alias->getType()))
    return false;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  return Depth > MaxWriteDepth ||
         llvm::any_of(of(Alias), [](Write W) { return !W.isInitial(); });
}

bool Writes::changesAsArgument(const Use &Argument) {
  const CallSite Call(Argument.By);
  if (Call.Callee && Call.Object == Argument.Operand)
    return changesObject(Call);
  const auto Position = Call.positionOf(Argument.Operand);
  if (!Position)
    return false;
  if (const ParmVarDecl *Parameter = Call.parameterFor(Argument.Operand))
    return changesThrough(Parameter);
  if (Call.Callee &&
      (isInSycl(Call.Callee) || Call.name().starts_with("make_") ||
       Call.name().starts_with("emplace")))
    return false;
  const QualType Type = Argument.Operand->getType();
  return Argument.Operand->isGLValue() ? !Type.isConstQualified()
                                       : allowsChange(Type);
}

bool Writes::isPlaceholder(const Write &W) const {
  if (!W.isInitial())
    return false;
  const Expr *Value = unwrap(W.Value);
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

} // namespace syclect::checks
