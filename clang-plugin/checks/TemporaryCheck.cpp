// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// temporary: iterators into the results of two separate queries.

#include "checks/CheckContext.h"

using namespace clang;

namespace syclect::checks {
namespace {

/// The iterator that meets Iterator in a comparison, a difference or a range.
const Expr *partnerOf(const Index &Code, const Expr *Iterator) {
  const auto [By, Operand] = Code.useOf(Iterator);
  const Expr *Partner = nullptr;
  const CallSite Call(By);
  const auto Position = Call.positionOf(Operand);
  if (const Operation Op(By); Op.isComparison() || Op.Kind == BO_Sub)
    Partner = Op.operandBeside(Operand);
  else if (Position && CallSite(Iterator).isEnd() && *Position > 0)
    Partner = Call.Arguments[*Position - 1];
  else if (Position && *Position + 1 < Call.Arguments.size() &&
           CallSite(unwrap(Call.Arguments[*Position + 1])).isEnd())
    Partner = Call.Arguments[*Position + 1];
  if (!Partner || Partner->getType().isNull())
    return nullptr;
  const auto KindOf = [](const Expr *E) {
    return identifierOf(E->getType()->getAsCXXRecordDecl());
  };
  const bool IsIterator = Operand->getType()->isPointerType()
                              ? Partner->getType()->isPointerType()
                              : KindOf(Partner) == KindOf(Operand);
  return IsIterator ? Partner : nullptr;
}

} // namespace

void checkTemporary(CheckContext &File) {
  llvm::DenseSet<const Stmt *> Reported;
  for (const Query &Asked : File.Code.Queries) {
    if (!Asked.Call->getType()->isRecordType())
      continue;
    // A helper that returns the result by value makes a temporary too.
    for (const TrackedValue &Result : follow(File, {Asked.Call})) {
      const Stmt *By = File.Code.useOf(Result.Value).By;
      if (!Result.Value->isPRValue() ||
          !(CallSite(By).isBegin() || CallSite(By).isEnd()))
        continue;
      const auto *Iterator = cast<Expr>(By);
      const Expr *Partner = partnerOf(File.Code, Iterator);
      if ((!Partner && !destinationOf(File.Code, Iterator)) ||
          Reported.contains(Iterator))
        continue;
      Reported.insert(unwrap(Partner));
      File.report(Check::Temporary, Iterator->getExprLoc(),
                  "each query of " + quotedName(Asked) +
                      " returns a new container, so this iterator " +
                      (Partner ? "does not belong with the other" : "dangles") +
                      "; keep the result in a variable");
    }
  }
}

} // namespace syclect::checks
