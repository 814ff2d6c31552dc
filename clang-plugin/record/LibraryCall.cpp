// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a call into a library means for the outline, judged from outside.

#include "record/LibraryCall.h"

#include "ast/Calls.h"
#include "ast/Sycl.h"
#include "ast/Syntax.h"

using namespace clang;

namespace syclect::requirements {
namespace {

using checks::isOneOf;

bool isOutputStream(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         isOneOf(checks::identifierOf(Class),
                 {"basic_ostream", "basic_ofstream", "basic_ostringstream",
                  "basic_stringstream", "basic_ios", "ios_base",
                  "ostream_iterator"});
}

LibraryCall classifySycl(StringRef Name, bool IsResultUsed) {
  if (Name.starts_with("submit") || Name == "host_task")
    return LibraryCall::Invokes;
  bool TidiesUp = Name == "free" || Name.starts_with("wait");
  return IsResultUsed || TidiesUp ? LibraryCall::Computes : LibraryCall::Works;
}

} // namespace

bool onlyPrints(const Expr *Call, const FunctionDecl *Callee) {
  if (isInNamespace(Callee, "fmt") || isInNamespace(Callee, "spdlog"))
    return true;
  if (checks::isUserCode(Callee) && !Callee->getBuiltinID())
    return Callee->getOverloadedOperator() == OO_LessLess &&
           isOutputStream(Call->getType());
  StringRef Name = checks::identifierOf(Callee);
  const Expr *Object = objectOf(Call);
  return Name.contains("printf") ||
         isOneOf(Name, {"puts", "fputs", "putchar", "putc", "fputc", "perror",
                        "fflush", "print", "println", "syslog"}) ||
         (Object && isOutputStream(Object->getType())) ||
         (isa<CallExpr>(Call) && isOutputStream(Call->getType()));
}

LibraryCall classify(const Expr *Call, const FunctionDecl *Callee,
                     bool IsResultUsed) {
  StringRef Name = checks::identifierOf(Callee);
  if (isOneOf(Name, {"exit", "_exit", "_Exit", "quick_exit"}))
    return LibraryCall::Exits;
  if (Callee->isNoReturn() || Name == "MPI_Abort")
    return Name.contains("throw") ? LibraryCall::Throws : LibraryCall::Aborts;
  if (isa<CXXConstructExpr>(Call))
    return LibraryCall::Computes;
  if (objectOf(Call) &&
      (CXXOperatorCallExpr::isAssignmentOp(Callee->getOverloadedOperator()) ||
       Name.starts_with("push") || Name.starts_with("emplace") ||
       isOneOf(Name, {"insert", "append", "assign", "reset", "store"})))
    return LibraryCall::Stores;
  if (checks::isInSycl(Callee))
    return classifySycl(Name, IsResultUsed);

  bool IsStandard = isInNamespace(Callee, "std");
  if (IsStandard && isOneOf(Name, {"invoke", "apply"}))
    return LibraryCall::Invokes;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (IsStandard && Method && Method->getOverloadedOperator() == OO_Call &&
      checks::identifierOf(Method->getParent()) == "function")
    return LibraryCall::MayLaunch;
  if (!IsStandard && llvm::any_of(argumentsOf(Call), [](const Expr *Argument) {
        return checks::syclClassOf(Argument->getType()) == "queue";
      }))
    return LibraryCall::MayLaunch;
  // An iterator's ++ and a vector's order matter only to what reads them.
  bool Rearranges = Callee->isOverloadedOperator() ||
                    isOneOf(Name, {"sort", "reverse", "free"});
  return IsResultUsed || Rearranges ? LibraryCall::Computes
                                    : LibraryCall::Works;
}

const CXXRecordDecl *classMadeBy(const FunctionDecl *Callee) {
  if (!Callee->isInStdNamespace() ||
      !isOneOf(checks::identifierOf(Callee), {"make_unique", "make_shared"}))
    return nullptr;
  QualType Made = firstTemplateType(Callee->getReturnType());
  const CXXRecordDecl *Class =
      Made.isNull() ? nullptr : Made->getAsCXXRecordDecl();
  return Class ? Class->getDefinition() : nullptr;
}

} // namespace syclect::requirements
