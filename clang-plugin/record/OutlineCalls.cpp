// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Outlines calls and constructions.

#include "record/Outliner.h"

#include "ast/Launch.h"
#include "ast/Sycl.h"
#include "record/LibraryCall.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace syclect::requirements {
namespace {

constexpr auto Failure = static_cast<uint32_t>(Outline::Status::Failure);

/// The variable or member that a callee may set through Argument; else null.
const Expr *settableThrough(const Expr *Argument) {
  if (const auto *Address = dyn_cast<UnaryOperator>(Argument->IgnoreParens());
      Address && Address->getOpcode() == UO_AddrOf)
    Argument = Address->getSubExpr();
  QualType Type = Argument->getType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  bool MayHoldAnswer = Type->isIntegralOrEnumerationType() ||
                       (Class && !checks::isUserCode(Class) &&
                        (!checks::isInSycl(Class) ||
                         checks::syclClassOf(Type).ends_with("range")));
  return MayHoldAnswer && Argument->isLValue() && !Type.isConstQualified() &&
                 isa<DeclRefExpr, MemberExpr>(Argument->IgnoreParens())
             ? Argument
             : nullptr;
}

const CXXMethodDecl *virtualCalleeOf(const Expr *Call,
                                     const FunctionDecl *Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Method || !Method->isVirtual() || !objectOf(Call))
    return nullptr;
  const auto *Member =
      dyn_cast<MemberExpr>(cast<CallExpr>(Call)->getCallee()->IgnoreParens());
  return Member && Member->hasQualifier() ? nullptr : Method;
}

} // namespace

uint32_t Outliner::calleeSymbol(const FunctionDecl *Callee) {
  if (const FunctionDecl *Definition = Callee->getDefinition();
      Code.Functions.contains(Definition))
    Wanted.insert(Definition);
  return Out.symbolOf(Callee);
}

void Outliner::operands(const Expr *Call) {
  value(objectOf(Call));
  for (const Expr *Argument : argumentsOf(Call))
    value(Argument);
}

void Outliner::call(const Expr *Call, const FunctionDecl *Callee, bool IsUsed) {
  auto Operands = [&] { operands(Call); };
  if (!Callee)
    return Out.node(Op::Opaque, 0, [&] {
      value(cast<CallExpr>(Call)->getCallee());
      Operands();
    });
  if (auto Kernel = Indices.Kernels.find(Call); Kernel != Indices.Kernels.end())
    return Out.node(Op::Launch, Kernel->second, [&] {
      Operands();
      const CXXRecordDecl *Class = launchOf(cast<CallExpr>(Call))->Class;
      if (Class && !Class->isLambda())
        llvm::for_each(Class->fields(), [&](auto *Field) { read(Field); });
    });
  if (auto Need = Indices.HostNeeds.find(Call);
      Need != Indices.HostNeeds.end()) {
    Out.node(Op::Work, 0, Operands);
    return Out.leaf(Op::HostNeed, Need->second);
  }
  if (onlyPrints(Call, Callee))
    return Out.valueless(Operands);
  if (Callee->isTrivial() || !Code.isFollowed(Callee))
    return libraryCall(Call, Callee, IsUsed);
  userCall(Call, Callee);
  if (Callee->isNoReturn())
    Out.leaf(Op::Exit, Failure);
}

void Outliner::userCall(const Expr *Call, const FunctionDecl *Callee) {
  // An answer that picked the object has picked the function too.
  const CXXMethodDecl *Virtual = virtualCalleeOf(Call, Callee);
  auto Object = [&] { value(objectOf(Call)); };
  if (Virtual)
    Out.nodeIfFilled(Op::Work, 0, Object);
  else
    Out.valueless(Object);

  ArrayRef<const Expr *> Arguments = argumentsOf(Call);
  passTo(Virtual ? Out.dispatchSymbolOf(Virtual) : calleeSymbol(Callee),
         Arguments);
  for (size_t I = 0; I < Arguments.size(); ++I)
    if (const Expr *Output = settableThrough(Arguments[I]))
      Out.valueless([&] {
        assign(Output,
               [&] { Out.leaf(Op::Shared, Out.outputSymbolOf(Callee, I)); });
      });
}

void Outliner::passTo(uint32_t Symbol, ArrayRef<const Expr *> Arguments) {
  Out.node(Op::Call, Symbol, [&] {
    for (const Expr *Argument : Arguments)
      Out.one([&] { value(Argument); });
  });
}

void Outliner::libraryCall(const Expr *Call, const FunctionDecl *Callee,
                           bool IsUsed) {
  auto Operands = [&] { operands(Call); };
  if (const CXXRecordDecl *Class = classMadeBy(Callee);
      Class && checks::isUserCode(Class))
    return construct(Call, Class);
  if (const auto *Plain = dyn_cast<CallExpr>(Call)) {
    if (isLaunch(Plain))
      return Out.node(Op::Opaque, 0, Operands);
    if (const Expr *Aspect = checks::testedAspectOf(Plain)) {
      Out.valueless([&] { value(objectOf(Call)); });
      return value(Aspect);
    }
    StringRef Name = checks::syclCalleeOf(Plain);
    if (Name == "is_compatible" || Name == "has_kernel_bundle")
      askCompatibility(Callee);
  }
  LibraryCall Kind = classify(Call, Callee, IsUsed);
  switch (Kind) {
  case LibraryCall::Exits:
    return exitWith(argumentsOf(Call).empty() ? nullptr : argumentsOf(Call)[0]);
  case LibraryCall::Aborts:
    return Out.leaf(Op::Exit, Failure);
  case LibraryCall::Throws:
    return Out.leaf(Op::Throw);
  case LibraryCall::Stores:
    return assign(objectOf(Call), [&] {
      for (const Expr *Argument : argumentsOf(Call))
        value(Argument);
    });
  case LibraryCall::MayLaunch:
    return Out.node(Op::Opaque, 0, Operands);
  case LibraryCall::Invokes:
    if (!callBack(Call, true))
      Out.node(Op::Opaque, 0, Operands);
    return;
  case LibraryCall::Works:
  case LibraryCall::Computes:
    // A copy or a move of a lambda does not call it.
    if (!Callee->isTrivial() && !Callee->getBuiltinID() &&
        callBack(Call, false))
      return;
    return Kind == LibraryCall::Works ? Out.node(Op::Work, 0, Operands)
                                      : Operands();
  }
}

/// A callback is taken to get all the other operands in each parameter.
bool Outliner::callBack(const Expr *Call, bool IsSure) {
  SmallVector<const FunctionDecl *, 1> Callbacks;
  for (const Expr *Argument : argumentsOf(Call))
    if (!Indices.Kernels.contains(Argument->getType()->getAsCXXRecordDecl()))
      Callbacks.append(callbacksOf(Argument));
  if (Callbacks.empty())
    return false;
  uint32_t Operands = newLocal();
  bool HasValue =
      Out.nodeIfFilled(Op::SetLocal, Operands, [&] { operands(Call); });
  // An answer that picked the queue has decided where the work goes.
  if (HasValue && IsSure &&
      checks::isInSycl(cast<CallExpr>(Call)->getCalleeDecl()))
    Out.node(Op::Work, 0, [&] { Out.leaf(Op::Local, Operands); });
  auto Perform = [&](size_t Index) {
    if (Index == Callbacks.size())
      return;
    Out.node(Op::Call, calleeSymbol(Callbacks[Index]), [&] {
      for (unsigned I = 0; HasValue && I < Callbacks[Index]->getNumParams();
           ++I)
        Out.leaf(Op::Local, Operands);
    });
  };
  if (IsSure && Callbacks.size() == 1)
    Perform(0);
  else
    Out.branch([] {}, Callbacks.size() + !IsSure, Perform);
  return true;
}

/// For std::make_unique, whose body is not outlined.
void Outliner::construct(const Expr *Call, const CXXRecordDecl *Class) {
  ArrayRef<const Expr *> Arguments = argumentsOf(Call);
  SmallVector<const CXXConstructorDecl *, 1> Candidates;
  for (const CXXConstructorDecl *Constructor : Class->ctors())
    if (Constructor->isReferenced() &&
        !Constructor->isCopyOrMoveConstructor() &&
        Constructor->getMinRequiredArguments() <= Arguments.size() &&
        Constructor->getNumParams() >= Arguments.size())
      Candidates.push_back(Constructor);
  if (Candidates.size() != 1)
    return Out.node(Op::Opaque, 0, [&] { operands(Call); });
  if (!Candidates[0]->isTrivial())
    passTo(calleeSymbol(Candidates[0]), Arguments);
}

/// is_compatible<K> asks about all that K needs.
void Outliner::askCompatibility(const FunctionDecl *Callee) {
  const TemplateArgumentList *Given = Callee->getTemplateSpecializationArgs();
  const CXXRecordDecl *Name = nullptr;
  if (Given && Given->get(0).getKind() == TemplateArgument::Type)
    Name = Given->get(0).getAsType()->getAsCXXRecordDecl();
  auto Kernel = Indices.Kernels.find(Name ? Name->getCanonicalDecl() : nullptr);
  if (Kernel == Indices.Kernels.end())
    return Out.ask(Outline::AnyFeature);
  for (const Need &What : Found.Kernels[Kernel->second].Needs)
    Out.ask(What.Feature);
}

} // namespace syclect::requirements
