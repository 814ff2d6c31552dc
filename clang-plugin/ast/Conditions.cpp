// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Conditions.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace syclect::ast {
namespace {

/// Of nested statements and helpers together.
constexpr unsigned MaxDepth = 32;

bool catchesSyclExceptions(const CXXCatchStmt *Handler) {
  // A class that these headers lack may be one that SYCL has since removed.
  if (!Handler->getExceptionDecl() ||
      Handler->getExceptionDecl()->isInvalidDecl())
    return true;
  const CXXRecordDecl *Class =
      Handler->getCaughtType().getNonReferenceType()->getAsCXXRecordDecl();
  return Class && (isInSycl(Class) || (Class->isInStdNamespace() &&
                                       identifierOf(Class) == "exception"));
}

/// How a handler, or a statement in it, turns out.
enum class Handling {
  /// It has only printed or tidied up, and goes on to what follows.
  Reports,
  Exits,
  Returns,
  Rethrows,
  /// It may do the work in another way.
  Recovers,
};

/// OnReturn is what a return statement amounts to: in main(), it exits.
Handling handlingOf(const Stmt *S, const ASTContext &AST, Handling OnReturn,
                    unsigned Depth = 0);

Handling handlingOfCall(const Expr *S, const ASTContext &AST, unsigned Depth) {
  const CallSite Call(S);
  if (!Call.Callee || endingOf(Call.Callee) == Ending::Throws)
    return Handling::Recovers;
  if (endingOf(Call.Callee) != Ending::Returns)
    return Handling::Exits;
  if (onlyPrints(S))
    return Handling::Reports;
  if (const FunctionDecl *Helper = Call.definition()) {
    // The large step keeps the search to a few levels of helpers.
    const Handling Inside = handlingOf(Helper->getBody(), AST,
                                       Handling::Returns, Depth + MaxDepth / 4);
    return Inside == Handling::Returns ? Handling::Reports : Inside;
  }
  const bool MayWork =
      (isUserCode(Call.Callee) && !Call.Callee->getBuiltinID()) ||
      (Call.isSycl() && syclClassOf(S->getType()) == "event");
  return MayWork ? Handling::Recovers : Handling::Reports;
}

Handling handlingOf(const Stmt *S, const ASTContext &AST, Handling OnReturn,
                    unsigned Depth) {
  // A loop is work, unlike the `do ... while (0)` of a macro.
  const auto *Do = dyn_cast<DoStmt>(S);
  const bool Repeats = Do ? integerOf(Do->getCond(), AST) != 0 : isLoop(S);
  if (Depth > MaxDepth || Repeats || isa<BreakStmt, ContinueStmt, GotoStmt>(S))
    return Handling::Recovers;
  const Branch Fork = branchOf(S);
  // What follows a branch that gives up decides for the other paths.
  std::optional<Handling> OnSomePath;
  unsigned Leaving = 0;
  for (const Stmt *Part : partsOf(S, AST)) {
    const Handling Inside = handlingOf(Part, AST, OnReturn, Depth + 1);
    if (Inside == Handling::Reports)
      continue;
    if (Inside == Handling::Recovers ||
        (Part != Fork.IfTrue && Part != Fork.IfFalse) ||
        Inside == Handling::Returns)
      return Inside;
    OnSomePath = Inside;
    ++Leaving;
  }
  if (Leaving == 2)
    return *OnSomePath;
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(S))
    return Throw->getSubExpr() ? Handling::Recovers : Handling::Rethrows;
  if (isa<ReturnStmt>(S))
    return OnReturn;
  return isa<CallExpr, CXXConstructExpr>(S)
             ? handlingOfCall(cast<Expr>(S), AST, Depth)
             : Handling::Reports;
}

/// The first one that takes SYCL's exceptions.
const CXXCatchStmt *handlerOf(const CXXTryStmt *Try) {
  for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
    if (catchesSyclExceptions(Try->getHandler(I)))
      return Try->getHandler(I);
  return nullptr;
}

/// A message, and so not what a helper is asked to test.
bool isText(const Expr *Argument) {
  const QualType Type = Argument->getType();
  return (Type->isPointerType() && Type->getPointeeType()->isCharType()) ||
         identifierOf(Type->getAsCXXRecordDecl()).starts_with("basic_string");
}

/// The statement of a switch's body that starts the case in which S is.
const Stmt *caseOf(const Stmt *S, const CompoundStmt *Body) {
  const Stmt *Case = nullptr;
  for (const Stmt *Child : Body->body()) {
    if (isa<SwitchCase>(Child))
      Case = Child;
    if (Child == S)
      break;
  }
  return Case;
}

} // namespace

std::vector<Condition> Conditions::at(const Stmt *S) {
  std::vector<Condition> Found;
  for (; const Stmt *Parent = Code.parentOf(S); S = Parent) {
    const Branch Around = branchOf(Parent);
    if (Around.Test && (S == Around.IfTrue || S == Around.IfFalse))
      Found.push_back({Around.Test, S == Around.IfTrue});
    if (const auto *Switch = dyn_cast<SwitchStmt>(Parent);
        Switch && S == Switch->getBody())
      Found.push_back({Switch->getCond(), std::nullopt});
    if (const auto *Case = dyn_cast<CaseStmt>(Parent))
      Found.push_back({Case->getLHS(), std::nullopt});
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent))
      for (const Stmt *Earlier : Block->body()) {
        if (Earlier == S)
          break;
        if (const auto *Case = dyn_cast<CaseStmt>(Earlier);
            Case && Case == caseOf(S, Block))
          Found.push_back({Case->getLHS(), std::nullopt});
        llvm::append_range(Found, after(Earlier));
      }
  }
  return Found;
}

ArrayRef<Condition> Conditions::after(const Stmt *S) {
  const auto [Entry, IsNew] = After.try_emplace(S);
  if (IsNew)
    collectAfter(S, Exit::Block, Entry->second);
  return Entry->second;
}

void Conditions::collectAfter(const Stmt *S, Exit Least,
                              std::vector<Condition> &Found) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (!S || Depth > MaxDepth)
    return;
  if (isa<Expr, DeclStmt>(S))
    return collectWithin(S, Found);
  if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond()) {
    const bool ThenLeaves = mayLeave(If->getThen(), Least);
    const bool ElseLeaves = mayLeave(If->getElse(), Least);
    if (ThenLeaves != ElseLeaves)
      Found.push_back({If->getCond(), ElseLeaves});
    else if (ThenLeaves)
      Found.push_back({If->getCond(), std::nullopt});
  }
  if (isLoop(S) || isa<SwitchStmt>(S))
    Least = Exit::Function;
  for (const Stmt *Child : partsOf(S, Code.AST))
    collectAfter(Child, Least, Found);
}

/// Finds assert(), `Test || fail()`, and the calls of helpers that throw.
void Conditions::collectWithin(const Stmt *Root,
                               std::vector<Condition> &Found) {
  forEachWithin(Root, Code.AST, [&](const Stmt *S) {
    if (const Branch B = branchOf(S); B.Test) {
      const bool FailsIfFalse = mayLeave(B.IfFalse, Exit::Caller);
      if (FailsIfFalse != mayLeave(B.IfTrue, Exit::Caller))
        Found.push_back({B.Test, FailsIfFalse});
    } else if (mayNotReturn(S)) {
      const CallSite Call(S);
      for (const Expr *Argument : Call.Arguments)
        if (!isText(Argument))
          Found.push_back({Argument, std::nullopt});
      if (const FunctionDecl *Helper = Call.definition())
        llvm::append_range(Found, enforcedBy(Helper));
    }
  });
}

ArrayRef<Condition> Conditions::enforcedBy(const FunctionDecl *Function) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth || !mayLeave(Function->getBody(), Exit::Caller))
    return {};
  const auto [Entry, IsNew] = Enforced.try_emplace(Function);
  if (!IsNew)
    return Entry->second;
  // A branch that returns may be the only way past a throw, so the outcomes
  // are not known.
  std::vector<Condition> Found;
  collectAfter(Function->getBody(), Exit::Function, Found);
  llvm::DenseSet<const Expr *> Seen;
  for (const Condition &Each : Found)
    if (Seen.insert(Each.Test).second)
      Entry->second.push_back({Each.Test, std::nullopt});
  return Entry->second;
}

bool Conditions::mayLeave(const Stmt *Root, Exit Least) {
  return anyWithin(Root, Code.AST, [&](const Stmt *S) {
    if (isa<BreakStmt, ContinueStmt>(S))
      return Least == Exit::Block;
    if (isa<ReturnStmt, CoreturnStmt, GotoStmt>(S))
      return Least != Exit::Caller;
    return isa<CXXThrowExpr>(S) || mayNotReturn(S);
  });
}

bool Conditions::mayNotReturn(const Stmt *S) {
  const CallSite Call(S);
  if (!Call.Callee || Call.Callee->isDefaulted())
    return false;
  if (endingOf(Call.Callee) != Ending::Returns)
    return true;
  if (const FunctionDecl *Helper = Call.definition()) {
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth <= MaxDepth && Throws.try_emplace(Helper, false).second) {
      const bool Result = mayLeave(Helper->getBody(), Exit::Caller);
      Throws[Helper] = Result;
    }
    return Throws.lookup(Helper);
  }
  // Another file's fatal() or a test framework's SKIP is seldom [[noreturn]],
  // while the C and C++ libraries mark theirs.
  const bool IsOfC = Call.Callee->getBuiltinID() ||
                     (Call.Callee->isExternC() && !isUserCode(Call.Callee));
  return !IsOfC && !Call.isStd() && !Call.isSycl() &&
         !onlyPrints(cast<Expr>(S));
}

/// Nothing but printing is left to do after Try, which is in main().
bool Conditions::endsMain(const CXXTryStmt *Try) const {
  for (const Stmt *S = Try; const Stmt *Parent = Code.parentOf(S); S = Parent) {
    if (!isa<CompoundStmt>(Parent))
      return false;
    for (const Stmt *Later : Parent->children())
      if (Code.isBefore(S, Later) &&
          handlingOf(Later, Code.AST, Handling::Exits) == Handling::Recovers)
        return false;
  }
  return true;
}

bool Conditions::isCaught(const Stmt *S) const {
  for (; const Stmt *Parent = Code.parentOf(S); S = Parent) {
    const auto *Try = dyn_cast<CXXTryStmt>(Parent);
    const CXXCatchStmt *Handler =
        Try && S == Try->getTryBlock() ? handlerOf(Try) : nullptr;
    if (!Handler)
      continue;
    const FunctionDecl *Function = Code.functionOf(Try);
    const bool IsInMain = Function && Function->isMain();
    const Handling How =
        handlingOf(Handler->getHandlerBlock(), Code.AST,
                   IsInMain ? Handling::Exits : Handling::Returns);
    if (How != Handling::Rethrows)
      return How != Handling::Exits &&
             !(How == Handling::Reports && IsInMain && endsMain(Try));
  }
  return false;
}

bool Conditions::areExclusive(const Stmt *A, const Stmt *B) const {
  const Stmt *Common = Code.parentOf(A);
  for (; Common && !Code.isWithin(B, Common); Common = Code.parentOf(A))
    A = Common;
  if (!Common || B == Common)
    return false;
  while (Code.parentOf(B) != Common)
    B = Code.parentOf(B);
  if (const auto *Body = dyn_cast<CompoundStmt>(Common))
    return caseOf(A, Body) != caseOf(B, Body);
  const Branch Around = branchOf(Common);
  return (A == Around.IfTrue && B == Around.IfFalse) ||
         (B == Around.IfTrue && A == Around.IfFalse);
}

} // namespace syclect::ast
