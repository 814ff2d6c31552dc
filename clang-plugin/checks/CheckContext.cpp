// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/CheckContext.h"

using namespace clang;

namespace syclect::checks {
namespace {

bool takesAsTemplateArgument(const FunctionDecl *Function,
                             const NamedDecl *Class) {
  const auto *Arguments =
      Function ? Function->getTemplateSpecializationArgs() : nullptr;
  for (unsigned I = 0; Arguments && I < Arguments->size(); ++I)
    if (const QualType Type = typeArgumentOf(Function, I); !Type.isNull())
      if (declaresSameEntity(Type->getAsCXXRecordDecl(), Class))
        return true;
  return false;
}

} // namespace

Finding &CheckContext::report(Check Which, SourceLocation Where,
                              const Twine &Message) {
  return Findings.emplace_back(Finding{Which, {Where, Message.str()}});
}

Finding &CheckContext::report(Check Which, const Query &Asked,
                              const Twine &Message) {
  Finding &Found = report(Which, blameFor(Asked), Message);
  if (Found.Main.Where != Asked.MemberLocation)
    Found.note(Asked.MemberLocation, "the query is here");
  return Found;
}

SourceLocation CheckContext::blameFor(const Query &Asked) const {
  if (Asked.InFailedTemplate && Asked.Declaration)
    if (const auto Use =
            Code.FailedUses.find(Asked.Declaration->getCanonicalDecl());
        Use != Code.FailedUses.end())
      return Use->second;
  SourceLocation Where = Asked.MemberLocation;
  llvm::SmallPtrSet<const FunctionDecl *, 4> Passed;
  const FunctionDecl *Function = Code.functionOf(Asked.Call);
  while (takesAsTemplateArgument(Function, Asked.Declaration) &&
         !Code.callsOf(Function).empty() && Passed.insert(Function).second) {
    const Expr *Call = Code.callsOf(Function).front();
    Where = Call->getExprLoc();
    Function = Code.functionOf(Call);
  }
  return Where;
}

bool CheckContext::isWrittenOut(const Query &Asked) const {
  const auto *Member = dyn_cast_or_null<MemberExpr>(
      isa<CallExpr>(Asked.Call) ? cast<CallExpr>(Asked.Call)->getCallee()
                                : nullptr);
  const FunctionDecl *Function = Code.functionOf(Asked.Call);
  const bool MaySayTemplate =
      Member ? Member->hasTemplateKeyword()
             : Function && Function->isTemplateInstantiation();
  return !MaySayTemplate && Edit.textOf(Asked.Written->getSourceRange())
                                .contains(identifierOf(Asked.Declaration));
}

std::string quotedName(const Query &Asked) {
  std::string Name = identifierOf(Asked.Declaration).str();
  if (const auto Dimensions = Asked.dimensions())
    Name += "<" + std::to_string(*Dimensions) + ">";
  return "'" + Name + "'";
}

} // namespace syclect::checks
