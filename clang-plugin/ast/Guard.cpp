// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Guard.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace syclect::ast {
namespace {

/// Past these, a guard is assumed.
constexpr unsigned MaxGuardDepth = 64;
constexpr unsigned MaxSteps = 20000;

bool holdsSyclObjects(QualType Type) {
  return !syclClassOf(Type).empty() ||
         !syclClassOf(typeArgumentOf(Type)).empty();
}

} // namespace

bool Guard::protects(const Stmt *S) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxGuardDepth || protectsInFunction(S))
    return true;
  const FunctionDecl *Function = Code.functionOf(S);
  if (!Function)
    return false;
  if (!Entered.insert(Function).second || isClassInvariant(Function))
    return true;
  const Index::Exprs Calls = Code.callsOf(Function);
  if (Calls.empty())
    return isLambdaCallOperator(Function) && protectsCallback(S);
  return llvm::all_of(Calls, [&](const Expr *Call) { return protects(Call); });
}

bool Guard::isTestedBefore(const Stmt *S) {
  return llvm::any_of(File.Tested.at(S), [&](const Condition &Known) {
    return influences(Known.Test);
  });
}

bool Guard::protectsInFunction(const Stmt *S) {
  return (Wanted.OrCatch && File.Tested.isCaught(S)) ||
         isEnsuredBy(File.Tested.at(S));
}

/// For a lambda that only libraries, or a std::function, call.
bool Guard::protectsCallback(const Stmt *S) {
  while (S && !isa<LambdaExpr>(S))
    S = Code.parentOf(S);
  if (!S)
    return false;
  const auto *Lambda = cast<LambdaExpr>(S);
  const CallSite Receiver(Code.useOf(Lambda).By);
  const bool RunsAtOnce = (Receiver.isStd() || Receiver.isSycl()) &&
                          !isa<CXXConstructorDecl>(Receiver.Callee);
  return !RunsAtOnce || protects(Lambda);
}

bool Guard::isClassInvariant(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Method || isa<CXXConstructorDecl>(Method) || Method->isStatic())
    return false;
  return llvm::any_of(Method->getParent()->ctors(), [&](const auto *Maker) {
    const FunctionDecl *Definition = nullptr;
    return Maker->getBody(Definition) &&
           isEnsuredBy(File.Tested.enforcedBy(Definition));
  });
}

bool Guard::isEnsuredBy(ArrayRef<Condition> Known) {
  return llvm::any_of(Known, [&](const Condition &Each) {
    return Each.Outcome ? implies(Each.Test, *Each.Outcome)
                        : influences(Each.Test);
  });
}

bool Guard::implies(const Expr *Test, bool Outcome) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxGuardDepth || ++Steps > MaxSteps || Test->containsErrors())
    return true;
  // Code that cannot be reached needs no guard.
  if (const auto Constant = constantOf(Test, File.AST))
    return (*Constant != 0) != Outcome;
  Test = unwrap(Test);
  if (const auto *Not = dyn_cast<UnaryOperator>(Test);
      Not && Not->getOpcode() == UO_LNot)
    return implies(Not->getSubExpr(), !Outcome);
  const Operation Op(Test);
  if (Op.Kind == (Outcome ? BO_LAnd : BO_LOr))
    return implies(Op.Left, Outcome) || implies(Op.Right, Outcome);
  if (Op.Kind == (Outcome ? BO_LOr : BO_LAnd))
    return implies(Op.Left, Outcome) && implies(Op.Right, Outcome);
  if (BinaryOperator::isEqualityOp(Op.Kind) &&
      unwrap(Op.Left)->getType()->isBooleanType())
    if (const auto Constant = constantOf(Op.Right, File.AST))
      return implies(Op.Left,
                     ((*Constant != 0) == (Op.Kind == BO_EQ)) == Outcome);
  if (!Test->getType()->isBooleanType())
    return influences(Test);
  if (variableOf(Test))
    return flagImplies(Test, Outcome);
  const auto *Call = dyn_cast<CallExpr>(Test);
  return Call ? callImplies(Call, Outcome) : influences(Test);
}

/// A flag is a guard if it is derived from the test, or if code that we do not
/// see sets it.
bool Guard::flagImplies(const Expr *Flag, bool Outcome) {
  const ValueDecl *Variable = variableOf(Flag);
  const Expr *Value = File.Written.soleValueOf(Variable);
  if (Value && !constantOf(Value, File.AST))
    return implies(Value, Outcome);
  if (!Writes::areAllVisible(Variable) || influences(Flag))
    return true;
  const ArrayRef<Write> All = File.Written.of(Variable);
  const auto IsFlag = [&](const Stmt *S) {
    return isa<Expr>(S) && variableOf(cast<Expr>(S)) == Variable;
  };
  const auto Implies = [&](const Write &W) {
    // Neither `Has = false` nor `Has = Has && N` tells where its truth is from.
    return W.Value && (All.size() == 1 || !constantOf(W.Value, File.AST)) &&
           !anyWithin(W.Value, File.AST, IsFlag) && implies(W.Value, Outcome);
  };
  if (!isa<ParmVarDecl>(Variable))
    return All.empty() || llvm::any_of(All, Implies);
  // A constant may be passed on the strength of a test around the call.
  return llvm::all_of(Code.allArgumentsFor(Variable),
                      [&](const Expr *Argument) {
                        return implies(Argument, Outcome) ||
                               isEnsuredBy(File.Tested.at(Argument));
                      });
}

bool Guard::callImplies(const CallExpr *S, bool Outcome) {
  const CallSite Call(S);
  if (const Expr *Aspect = testedAspectOf(S)) {
    if (!Outcome || Wanted.Aspects.empty() || isOtherDevice(Call.Object))
      return false;
    const auto MayBeWanted = [&](const Expr *Given) {
      Given = File.Written.resolve(Given);
      return aspectOf(Given, File.AST).empty() || isEvidence(Given);
    };
    const auto Passed = Code.argumentsFor(variableOf(Aspect));
    return Passed.empty() ? MayBeWanted(Aspect)
                          : llvm::any_of(Passed, MayBeWanted);
  }
  if (Call.isStd() || Call.isSycl())
    return influences(S);
  const auto NamesAspect = [&](const Expr *Argument) {
    return !aspectOf(Argument, File.AST).empty();
  };
  if (llvm::any_of(Call.Arguments, NamesAspect) && !influences(S))
    return false;
  const FunctionDecl *Helper = Call.definition();
  if (!Helper)
    return true;
  const Index::Exprs Results = Code.valuesReturnedBy(Helper);
  return Results.size() == 1 ? implies(Results.front(), Outcome)
                             : influences(S);
}

bool Guard::isEvidence(const Stmt *S) const {
  if (isa<DeclRefExpr, SubstNonTypeTemplateParmExpr>(S))
    return llvm::is_contained(Wanted.Aspects,
                              aspectOf(cast<Expr>(S), File.AST));
  if (const auto Asked = queryOf(S))
    return llvm::is_contained(Wanted.OtherQuestions,
                              identifierOf(Asked->Declaration)) ||
           (Asked->What && llvm::is_contained(Wanted.Aspects,
                                              StringRef(Asked->What->Feature)));
  const auto *Call = dyn_cast<CallExpr>(S);
  if (!Call || syclCalleeOf(Call).empty())
    return false;
  // aspect_selector<aspect::fp64>() has no operand to find.
  if (const auto *Name =
          dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts()))
    for (const TemplateArgumentLoc &Argument : Name->template_arguments())
      if (Argument.getArgument().getKind() == TemplateArgument::Expression &&
          isEvidence(unwrap(Argument.getSourceExpression())))
        return true;
  return llvm::is_contained(Wanted.OtherQuestions, syclCalleeOf(Call));
}

/// Only two parameters, or two objects that were each selected anew, are
/// clearly different.
bool Guard::isOtherDevice(const Expr *Tested) {
  if (!Wanted.Device || !Tested ||
      Code.functionOf(Tested) != Code.functionOf(Wanted.Device))
    return false;
  const auto RootOf = [&](const Expr *E) {
    E = File.Written.resolve(E);
    const CallSite Call(E);
    return Call.name() == "get_device" && Call.Object
               ? File.Written.resolve(Call.Object)
               : E;
  };
  const Expr *A = RootOf(Tested);
  const Expr *B = RootOf(Wanted.Device);
  if (syclClassOf(A->getType()) != syclClassOf(B->getType()))
    return false;
  const auto *First = dyn_cast_or_null<ParmVarDecl>(variableOf(A));
  const auto *Second = dyn_cast_or_null<ParmVarDecl>(variableOf(B));
  if (First && Second)
    return First != Second;
  const auto SelectorOf = [](const Expr *E) {
    const CallSite Made(dyn_cast<CXXConstructExpr>(E));
    const auto *Name = Made.Arguments.empty()
                           ? nullptr
                           : dyn_cast<DeclRefExpr>(unwrap(Made.Arguments[0]));
    return Name && isInSycl(Name->getDecl()) ? Name->getDecl() : nullptr;
  };
  return SelectorOf(A) && SelectorOf(B) && SelectorOf(A) != SelectorOf(B);
}

void Guard::appendSources(const ValueDecl *Variable,
                          SmallVectorImpl<const Stmt *> &Sources) {
  for (const Write &W : File.Written.of(Variable)) {
    Sources.push_back(W.isInitial() ? W.Value : Code.fullExpressionOf(W.Where));
    if (!W.isInitial())
      for (const Condition &Known : File.Tested.at(W.Where))
        Sources.push_back(Known.Test);
  }
  // An aspect or a flag differs from call to call, and is judged there.
  if (holdsSyclObjects(Variable->getType()))
    llvm::append_range(Sources, Code.argumentsFor(Variable));
}

bool Guard::influences(const Expr *Root) {
  SmallVector<const Stmt *, 16> Pending{Root};
  const auto AppendBody = [&](const FunctionDecl *Function) {
    if (Function && isFollowed(Function))
      Pending.push_back(Function->getBody());
  };
  const auto Visit = [&](const Stmt *S) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    AppendBody(Name ? Name->getDecl()->getAsFunction() : CallSite(S).Callee);
    // A selector, or the predicate of an algorithm.
    for (const Expr *Argument : CallSite(S).Arguments)
      llvm::for_each(callbacksOf(Argument), AppendBody);
    if (isa<DeclRefExpr, MemberExpr>(S))
      if (const ValueDecl *Variable = variableOf(cast<Expr>(S)))
        if (Searched.insert(Variable).second)
          appendSources(Variable, Pending);
    return isEvidence(S);
  };
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (Next && Searched.insert(Next).second &&
        anyWithin(Next, File.AST, Visit)) {
      Searched.clear();
      return true;
    }
  }
  return false;
}

} // namespace syclect::ast
