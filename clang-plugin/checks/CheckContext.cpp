// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/CheckContext.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace syclect::checks {
namespace {

bool takesAsTemplateArgument(const FunctionDecl *Function,
                             const NamedDecl *Class) {
  return llvm::any_of(templateArgumentsOf(Function), [&](const auto &Argument) {
    return declaresSameEntity(declarationOf(Argument), Class);
  });
}

SourceLocation blameFor(const Query &Asked, const Index &Code) {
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

} // namespace

void runChecks(const AnalyzedFile &File, const Spellings &Spelled,
               const Options &Chosen, const SharedValues &FromOtherFiles) {
  CheckContext Context{File, Spelled, Chosen.JudgesByName};
  Context.Answers = allAnswersIn(File, FromOtherFiles);
#define CHECK(ID, NAME, SEVERITY, SUMMARY) check##ID(Context);
#include "checks/Checks.def"
  emit(std::move(Context.Findings), Chosen, File.AST);
}

Finding &CheckContext::report(Check Which, SourceLocation Where,
                              const Twine &Message) {
  return Findings.emplace_back(Finding{Which, {Where, Message.str()}});
}

Finding &CheckContext::report(Check Which, const Query &Asked,
                              const Twine &Message) {
  Finding &Found = report(Which, blameFor(Asked, Code), Message);
  if (Found.Main.Where != Asked.MemberLocation)
    Found.note(Asked.MemberLocation, "the query is here");
  return Found;
}

Finding &CheckContext::report(Check Which, const Answer &Given,
                              const TrackedValue &Used, const Twine &Message) {
  const Expr *Blamed = Used.Calls.empty() ? Used.Value : Used.Calls.front();
  Finding &Found = report(Which, Blamed->getExprLoc(), Message);
  if (Blamed != Used.Value)
    Found.note(Used.Value->getExprLoc(), "the value is used here");
  const Expr *Source = Given.Source.Value;
  if (!queryOf(Source) || !Code.isWithin(Source, Blamed))
    Found.note(Given.AskedAt, "the value comes from this query");
  return Found;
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

} // namespace syclect::checks
