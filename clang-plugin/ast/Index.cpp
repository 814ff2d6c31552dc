// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Index.h"

#include "ast/Syntax.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace syclect::checks {
namespace {

/// Appends the children of S that can run, last first.
void appendEvaluated(const Stmt *S, const ASTContext &AST,
                     SmallVectorImpl<const Stmt *> &Children) {
  const auto *TypeId = dyn_cast<CXXTypeidExpr>(S);
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, LambdaExpr>(S) ||
      (TypeId && !TypeId->isPotentiallyEvaluated()))
    return;
  const Stmt *Discarded = nullptr;
  if (const auto *If = dyn_cast<IfStmt>(S); If && If->isConstexpr())
    if (const auto Holds = constantOf(If->getCond(), AST))
      Discarded = *Holds != 0 ? If->getElse() : If->getThen();
  for (const Stmt *Child : S->children())
    if (Child && Child != Discarded)
      Children.push_back(Child);
  std::reverse(Children.begin(), Children.end());
}

} // namespace

Index::Index(ASTContext &AST) : AST(AST) {
  for (const Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    addDeclaration(D);
}

void Index::addDeclaration(const Decl *D) {
  if (!D || !isUserCode(D) || !Seen.insert(D).second)
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    addFunction(Function);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    addDeclaration(Template->getTemplatedDecl());
    for (const FunctionDecl *Instance : Template->specializations())
      addDeclaration(Instance);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    addDeclaration(Template->getTemplatedDecl());
    for (const CXXRecordDecl *Instance : Template->specializations())
      addDeclaration(Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    addDeclaration(Friend->getFriendDecl());
  } else if (const auto *Alias = dyn_cast<NamespaceAliasDecl>(D)) {
    NamespaceAliases.push_back(Alias);
  } else if (const auto *Scope = dyn_cast<DeclContext>(D)) {
    // A lambda's class is reached through its expression.
    const auto *Class = dyn_cast<CXXRecordDecl>(D);
    if (!Class || !Class->isLambda())
      for (const Decl *Member : Scope->decls())
        addDeclaration(Member);
  } else if (D->isTemplated()) {
    return;
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    addInitialiser(Variable, Variable->getInit());
    addTree(Variable->getInit(), nullptr, nullptr);
  } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    addInitialiser(Field, Field->getInClassInitializer());
    addTree(Field->getInClassInitializer(), nullptr, nullptr);
  }
}

void Index::addFunction(const FunctionDecl *Function, const Stmt *Parent) {
  if (!Function->doesThisDeclarationHaveABody() || !Function->getBody()) {
    if (Function->isInvalidDecl())
      addFailedInstantiation(Function);
    return;
  }
  if (Function->isDependentContext()) {
    // Clang does not instantiate what it has rejected in the template itself.
    if (AST.getDiagnostics().hasErrorOccurred())
      forEachWithin(Function->getBody(), [&](const Stmt *S) {
        if (isa<RecoveryExpr>(S))
          addQuery(queryOf(S));
      });
    return;
  }
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function);
  if (Function->isDefaulted() &&
      !(Constructor && Constructor->isDefaultConstructor()))
    return;
  if (Constructor)
    for (const CXXCtorInitializer *Init : Constructor->inits())
      if (!Init->isInClassMemberInitializer()) {
        addInitialiser(Init->getAnyMember(), Init->getInit());
        addTree(Init->getInit(), nullptr, Function);
      }
  addTree(Function->getBody(), Parent, Function);
}

/// Clang drops the body of an instantiation that fails, so the template's own
/// queries are read with the instantiation's arguments.
void Index::addFailedInstantiation(const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  if (!Pattern || !Pattern->getDescribedFunctionTemplate())
    return;
  const unsigned Depth = Pattern->getDescribedFunctionTemplate()
                             ->getTemplateParameters()
                             ->getDepth();
  const auto Selects = [](const Stmt *S) {
    return isa<IfStmt>(S) && cast<IfStmt>(S)->isConstexpr();
  };
  if (anyWithin(Pattern->getBody(), Selects))
    return;
  forEachWithin(Pattern->getBody(), [&](const Stmt *S) {
    auto Found = queryOf(S);
    if (!Found ||
        Found->Written->getArgument().getKind() != TemplateArgument::Type)
      return;
    const auto *Parameter = Found->Written->getArgument()
                                .getAsType()
                                ->getAs<TemplateTypeParmType>();
    if (!Parameter || Parameter->getDepth() != Depth)
      return;
    const QualType Given = typeArgumentOf(Function, Parameter->getIndex());
    Found->Declaration = Given.isNull() ? nullptr : Given->getAsCXXRecordDecl();
    Found->What = descriptorOf(Found->Declaration);
    Found->InFailedTemplate = true;
    RejectedQueries.push_back(*Found);
  });
}

void Index::addLambda(const LambdaExpr *Lambda) {
  for (const LambdaCapture &Capture : Lambda->explicit_captures())
    if (Lambda->isInitCapture(&Capture))
      if (const auto *Variable = dyn_cast<VarDecl>(Capture.getCapturedVar())) {
        addInitialiser(Variable, Variable->getInit());
        addTree(Variable->getInit(), Lambda, functionOf(Lambda));
      }
  addFunction(Lambda->getCallOperator(), Lambda);
  if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
    for (const FunctionDecl *Instance : Generic->specializations())
      addFunction(Instance, Lambda);
}

void Index::addTree(const Stmt *Root, const Stmt *Parent,
                    const FunctionDecl *Function) {
  if (!Root)
    return;
  SmallVector<std::pair<const Stmt *, const Stmt *>, 64> Pending{
      {Root, Parent}};
  SmallVector<const Stmt *, 16> Children;
  while (!Pending.empty()) {
    const auto [S, Above] = Pending.pop_back_val();
    // Instantiations share the nodes that do not depend on their arguments.
    if (!Nodes.try_emplace(S, Node{Above, Function, Nodes.size() + 1}).second)
      continue;
    addNode(S, Function);
    Children.clear();
    appendEvaluated(S, AST, Children);
    for (const Stmt *Child : Children)
      Pending.emplace_back(Child, S);
  }
}

void Index::addNode(const Stmt *S, const FunctionDecl *Function) {
  if (isa<DeclRefExpr, MemberExpr>(S)) {
    if (const ValueDecl *Variable = variableOf(cast<Expr>(S)))
      References[Variable].push_back(cast<Expr>(S));
  } else if (const CallSite Call(S); Call.Callee) {
    Calls.push_back(cast<Expr>(S));
    CallsByCallee[Call.Callee->getCanonicalDecl()].push_back(cast<Expr>(S));
    addQuery(queryOf(S));
  } else if (isa<RecoveryExpr>(S)) {
    addQuery(queryOf(S));
  } else if (const auto *Failed = dyn_cast<UnresolvedLookupExpr>(S)) {
    for (const TemplateArgumentLoc &Given : Failed->template_arguments())
      if (const NamedDecl *Class = declarationOf(Given.getArgument()))
        FailedUses.try_emplace(Class->getCanonicalDecl(), Failed->getNameLoc());
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    if (Function && Return->getRetValue())
      Returned[Function->getCanonicalDecl()].push_back(Return->getRetValue());
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        addInitialiser(Variable, Variable->getInit());
      else
        addDeclaration(D);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    addLambda(Lambda);
  } else if (const auto *List = dyn_cast<InitListExpr>(S)) {
    addAggregate(List);
  }
}

void Index::addInitialiser(const ValueDecl *Variable, const Expr *E) {
  if (!Variable || !E || isa<CXXDefaultInitExpr>(E))
    return;
  Variable = cast<ValueDecl>(Variable->getCanonicalDecl());
  Initialised.try_emplace(E, Variable);
  Initialisers[Variable].push_back(E);
}

void Index::addAggregate(const InitListExpr *List) {
  const CXXRecordDecl *Class = List->getType().isNull()
                                   ? nullptr
                                   : List->getType()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isUnion() ||
      !isUserCode(Class) || wrappedBy(List))
    return;
  unsigned Position = Class->getNumBases();
  for (const FieldDecl *Field : Class->fields())
    if (!Field->isUnnamedBitField() && Position < List->getNumInits())
      addInitialiser(Field, List->getInit(Position++));
}

void Index::addQuery(const std::optional<Query> &Found) {
  if (Found)
    (isa<RecoveryExpr>(Found->Call) ? RejectedQueries : Queries)
        .push_back(*Found);
}

bool Index::isWithin(const Stmt *Inner, const Stmt *Outer) const {
  while (Inner && Inner != Outer)
    Inner = parentOf(Inner);
  return Inner != nullptr;
}

const Expr *Index::fullExpressionOf(const Expr *E) const {
  while (const auto *Parent = dyn_cast_or_null<Expr>(parentOf(E)))
    E = Parent;
  return E;
}

Use Index::useOf(const Expr *E) const {
  while (true) {
    const Stmt *Parent = parentOf(E);
    if (isa_and_nonnull<MemberExpr>(Parent) &&
        CallSite(parentOf(Parent)).Object == E)
      Parent = parentOf(Parent);
    if (wrappedBy(Parent) != E)
      return {Parent, E};
    E = cast<Expr>(Parent);
  }
}

const Expr *Index::memberCallOn(const Expr *E) const {
  const auto [By, Operand] = useOf(E);
  return CallSite(By).Object == Operand ? cast<Expr>(By) : nullptr;
}

Index::Exprs Index::lookUp(const ExprsByDecl &Map, const Decl *Key) {
  const auto Found = Key ? Map.find(Key->getCanonicalDecl()) : Map.end();
  return Found == Map.end() ? Exprs() : Exprs(Found->second);
}

Index::Exprs Index::referencesTo(const ValueDecl *Variable) const {
  return lookUp(References, Variable);
}

Index::Exprs Index::initialisersOf(const ValueDecl *Variable) const {
  return lookUp(Initialisers, Variable);
}

Index::Exprs Index::callsOf(const FunctionDecl *Function) const {
  return lookUp(CallsByCallee, Function);
}

std::vector<const Expr *> Index::argumentsFor(const ValueDecl *Variable) const {
  const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(Variable);
  if (!Parameter)
    return {};
  const unsigned Position = Parameter->getFunctionScopeIndex();
  std::vector<const Expr *> Passed;
  for (const Expr *Call :
       callsOf(dyn_cast<FunctionDecl>(Parameter->getDeclContext())))
    if (const Exprs Arguments = CallSite(Call).Arguments;
        Position < Arguments.size())
      Passed.push_back(Arguments[Position]);
  return Passed;
}

Index::Exprs Index::valuesReturnedBy(const FunctionDecl *Function) const {
  return lookUp(Returned, Function);
}

} // namespace syclect::checks
