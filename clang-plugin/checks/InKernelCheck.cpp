// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// in-kernel: a query in code that runs on the device.

#include "checks/CheckContext.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace syclect::checks {
namespace {

/// We see the file as the host pass does. What the device pass may leave out
/// must not fail the build.
bool mayBeHostOnly(CheckContext &File, const Expr *E,
                   const KernelCode &Kernel) {
  const SourceManager &Sources = File.AST.getSourceManager();
  if (File.Spelled.isConditional(E->getExprLoc(), Kernel.Launch->getExprLoc()))
    return true;
  for (SourceLocation Where = E->getExprLoc(); Where.isMacroID();
       Where = Sources.getImmediateMacroCallerLoc(Where))
    if (Lexer::getImmediateMacroName(Where, Sources, File.AST.getLangOpts())
            .contains("if_target"))
      return true;
  const auto AsksForPass = [](const Stmt *S) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    return Name && identifierOf(Name->getDecl()).contains("_sscp_is_");
  };
  return llvm::any_of(File.Tested.at(E), [&](const Condition &Known) {
    return Known.Outcome &&
           File.Code.functionOf(Known.Test) == File.Code.functionOf(E) &&
           (constantOf(Known.Test, File.AST) ||
            anyWithin(Known.Test, AsksForPass));
  });
}

/// Searches back from the query, through the calls that the kernel makes.
bool isReached(CheckContext &File, const Expr *Query,
               const KernelCode &Kernel) {
  llvm::SmallPtrSet<const FunctionDecl *, 8> Entered;
  SmallVector<const Expr *> Pending{Query};
  while (!Pending.empty()) {
    const Expr *Next = Pending.pop_back_val();
    const FunctionDecl *Function = File.Code.functionOf(Next);
    const auto IsIt = [&](const FunctionDecl *Reached) {
      return declaresSameEntity(Reached, Function);
    };
    if (llvm::none_of(Kernel.Functions, IsIt) ||
        mayBeHostOnly(File, Next, Kernel))
      continue;
    if (IsIt(Kernel.Functions.front()))
      return true;
    if (Entered.insert(Function).second)
      llvm::append_range(Pending, File.Code.callsOf(Function));
  }
  return false;
}

} // namespace

void checkInKernel(CheckContext &File) {
  llvm::DenseMap<const Decl *, SmallVector<const KernelCode *, 1>> Reaching;
  for (const KernelCode &Kernel : File.Kernels)
    for (const FunctionDecl *Function : Kernel.Functions)
      Reaching[Function->getCanonicalDecl()].push_back(&Kernel);
  for (const Query &Asked : File.Code.Queries) {
    const FunctionDecl *Function = File.Code.functionOf(Asked.Call);
    if (!Function)
      continue;
    for (const KernelCode *Kernel :
         Reaching.lookup(Function->getCanonicalDecl()))
      if (isReached(File, Asked.Call, *Kernel)) {
        File.report(Check::InKernel, Asked.MemberLocation,
                    "'" + Asked.Member +
                        "' cannot be called in a kernel; ask "
                        "for " +
                        quotedName(Asked) +
                        " before the launch, and capture the result")
            .note(Kernel->Launch->getExprLoc(), "the kernel is launched here");
        break;
      }
  }
}

} // namespace syclect::checks
