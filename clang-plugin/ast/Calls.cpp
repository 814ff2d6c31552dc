// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Small questions about statements, calls and types.

#include "ast/Calls.h"

#include "ast/Sycl.h"
#include "ast/Syntax.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace syclect::requirements {

void appendParts(const Stmt *S, const ASTContext &AST,
                 SmallVectorImpl<const Stmt *> &Parts) {
  auto Add = [&](const Stmt *Part) {
    if (Part)
      Parts.push_back(Part);
  };
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(S))
    return;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    llvm::for_each(Lambda->capture_inits(), Add);
  } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S)) {
    if (checks::isUserCode(Default->getParam()))
      Add(Default->getExpr());
  } else if (const auto *Init = dyn_cast<CXXDefaultInitExpr>(S)) {
    Add(Init->getExpr());
  } else if (const auto *Region = dyn_cast<CapturedStmt>(S)) {
    Add(Region->getCapturedStmt());
  } else if (const auto *If = dyn_cast<IfStmt>(S);
             If && If->isConstexpr() && !If->getCond()->isValueDependent()) {
    Add(If->getInit());
    Add(If->getNondiscardedCase(AST).value_or(nullptr));
  } else {
    llvm::for_each(S->children(), Add);
  }
}

void forEachPart(const Stmt *S, const ASTContext &AST,
                 llvm::function_ref<void(const Stmt *)> Visit) {
  SmallVector<const Stmt *, 64> Stack(S ? 1 : 0, S);
  while (!Stack.empty()) {
    const Stmt *Next = Stack.pop_back_val();
    Visit(Next);
    size_t Older = Stack.size();
    appendParts(Next, AST, Stack);
    std::reverse(Stack.begin() + Older, Stack.end());
  }
}

ArrayRef<const Expr *> argumentsOf(const Expr *E) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
    return {Construction->getArgs(), Construction->getNumArgs()};
  const auto *Call = cast<CallExpr>(E);
  bool HasObject = isa<CXXOperatorCallExpr>(Call) && objectOf(Call);
  return ArrayRef(Call->getArgs(), Call->getNumArgs()).drop_front(HasObject);
}

const Expr *objectOf(const Expr *Call) {
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
    return Member->getImplicitObjectArgument();
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
  return Operator && isa_and_nonnull<CXXMethodDecl>(Operator->getDirectCallee())
             ? Operator->getArg(0)
             : nullptr;
}

SmallVector<const FunctionDecl *, 1>
callOperatorsOf(const CXXRecordDecl *Class) {
  SmallVector<const FunctionDecl *, 1> Operators;
  Class = Class ? Class->getDefinition() : nullptr;
  if (!Class)
    return Operators;
  auto Name =
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  for (const NamedDecl *Found : Class->lookup(Name)) {
    Found = Found->getUnderlyingDecl();
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Found))
      llvm::copy_if(Template->specializations(), std::back_inserter(Operators),
                    [](const FunctionDecl *F) { return F->hasBody(); });
    else if (const auto *Operator = dyn_cast<FunctionDecl>(Found))
      Operators.push_back(Operator);
  }
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (Operators.empty())
      Operators = callOperatorsOf(Base.getType()->getAsCXXRecordDecl());
  return Operators;
}

SmallVector<const FunctionDecl *, 1> callbacksOf(const Expr *Argument) {
  Argument = Argument->IgnoreParenImpCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Argument);
      Address && Address->getOpcode() == UO_AddrOf)
    Argument = Address->getSubExpr()->IgnoreParens();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Argument))
    if (const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
        Function && checks::isUserCode(Function))
      return {Function};
  const CXXRecordDecl *Class = Argument->getType()->getAsCXXRecordDecl();
  if (!Class || checks::isInSycl(Class) ||
      !(Class->isLambda() || checks::isUserCode(Class)))
    return {};
  return callOperatorsOf(Class);
}

bool isInNamespace(const Decl *D, StringRef Name) {
  for (const auto *Scope = D->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope);
        Namespace && Namespace->getName() == Name)
      return true;
  return false;
}

QualType firstTemplateType(QualType Type) {
  return checks::typeArgumentOf(Type->getAsCXXRecordDecl());
}

StringRef enumeratorOf(const TemplateArgument &Argument) {
  if (Argument.getKind() != TemplateArgument::Integral)
    return {};
  return enumeratorOf(Argument.getIntegralType(),
                      Argument.getAsIntegral().tryExtValue().value_or(-1));
}

StringRef enumeratorOf(QualType Enum, int64_t Value) {
  if (const auto *Names = dyn_cast_or_null<EnumDecl>(Enum->getAsTagDecl()))
    for (const EnumConstantDecl *Name : Names->enumerators())
      if (Name->getInitVal().tryExtValue() == Value)
        return Name->getName();
  return {};
}

} // namespace syclect::requirements
