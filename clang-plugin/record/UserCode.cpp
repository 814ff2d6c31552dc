// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Builds the index of the user's code.

#include "record/UserCode.h"

#include "ast/Sycl.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace syclect::requirements {
namespace {

bool involvesSycl(QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  if (!checks::syclClassOf(Type).empty())
    return true;
  if (!Class || !Class->hasDefinition() || Class->isInStdNamespace())
    return false;
  return Class->isLambda() ||
         llvm::any_of(Class->fields(), [](const FieldDecl *Field) {
           return !checks::syclClassOf(Field->getType()).empty();
         });
}

} // namespace

UserCode::UserCode(ASTContext &AST) : AST(AST) {
  for (const Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    addDeclaration(D);
  size_t NextFunction = 0, NextStatic = 0;
  while (NextFunction < Functions.size() || NextStatic < Statics.size()) {
    if (NextStatic < Statics.size()) {
      const VarDecl *Variable = Statics[NextStatic++];
      if (!Variable->isStaticLocal())
        index(Variable->getInit(), Variable);
      continue;
    }
    const FunctionDecl *Function = Functions[NextFunction++];
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        index(Initializer->getInit(), Function);
    index(Function->getBody(), Function);
  }
  findLive();
}

void UserCode::addDeclaration(const Decl *D) {
  if (!D || D->isInvalidDecl() || !checks::isUserCode(D) ||
      isInNamespace(D, "syclect"))
    return;
  auto AddInstances = [&](const auto *Template) {
    if (Template->isCanonicalDecl())
      for (const Decl *Instance : Template->specializations())
        addDeclaration(Instance);
  };
  if (const auto *Functions = dyn_cast<FunctionTemplateDecl>(D))
    return AddInstances(Functions);
  if (const auto *Classes = dyn_cast<ClassTemplateDecl>(D))
    return AddInstances(Classes);
  if (const auto *Friend = dyn_cast<FriendDecl>(D))
    return addDeclaration(Friend->getFriendDecl());
  if (D->isTemplated())
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return addFunction(Function);
  if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    if (Variable->hasGlobalStorage() && Variable->getInit())
      Statics.push_back(Variable);
  } else if (const auto *Scope = dyn_cast<DeclContext>(D)) {
    for (const Decl *Member : Scope->decls())
      addDeclaration(Member);
  }
}

void UserCode::addFunction(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (Function->hasBody(Definition) && !Definition->isDependentContext() &&
      !Definition->isInvalidDecl() && Definition->getBody())
    Functions.insert(Definition);
}

void UserCode::index(const Stmt *Root, const NamedDecl *In) {
  forEachPart(Root, AST, [&](const Stmt *S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      countMention(Name, 1);
      const ValueDecl *Named = Name->getDecl();
      if (isa<FunctionDecl>(Named))
        Mentions[In->getCanonicalDecl()].push_back(Named->getCanonicalDecl());
      if (isa<FunctionDecl>(Named) ||
          (Named->getDeclContext()->isNamespace() && checks::isInSycl(Named)))
        Uses.push_back({Name, In});
    } else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S)) {
      if (Cast->getCastKind() == CK_LValueToRValue ||
          (Cast->isGLValue() && Cast->getType().isConstQualified()))
        countMention(Cast->getSubExpr(), -1);
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      countMention(Call->getCallee()->IgnoreImpCasts(),
                   Call->getDirectCallee() ? -1 : 0);
      indexCall(Call, Call->getDirectCallee(), In);
      Uses.push_back({Call, In});
    } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S)) {
      indexCall(Construction, Construction->getConstructor(), In);
      Uses.push_back({Construction, In});
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      indexLambda(Lambda, In);
    } else if (const auto *Declared = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declared->decls())
        if (!isa<VarDecl>(D) || cast<VarDecl>(D)->isStaticLocal())
          addDeclaration(D);
    }
  });
}

void UserCode::countMention(const Expr *E, int Change) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreParens()))
    if (!Name->getType().isConstQualified())
      OtherMentions[Name->getDecl()->getCanonicalDecl()] += Change;
}

void UserCode::indexLambda(const LambdaExpr *Lambda, const NamedDecl *In) {
  for (const FunctionDecl *Operator :
       callOperatorsOf(Lambda->getLambdaClass())) {
    addFunction(Operator);
    Mentions[In->getCanonicalDecl()].push_back(Operator->getCanonicalDecl());
  }
  for (auto [Capture, Init] :
       llvm::zip(Lambda->captures(), Lambda->capture_inits())) {
    if (!Capture.capturesVariable())
      continue;
    Captured.insert(dyn_cast<VarDecl>(Capture.getCapturedVar()));
    // What the body does with it is counted there.
    if (Init && !Lambda->isInitCapture(&Capture))
      countMention(Init, -1);
  }
}

void UserCode::indexCall(const Expr *Call, const FunctionDecl *Callee,
                         const NamedDecl *In) {
  if (!Callee || !isFollowed(Callee))
    return;
  addFunction(Callee);
  Mentions[In->getCanonicalDecl()].push_back(Callee->getCanonicalDecl());
  Calls[Callee->getCanonicalDecl()].push_back(Call);
}

bool UserCode::isFollowed(const FunctionDecl *Function) const {
  if (Function->getBuiltinID() || isInNamespace(Function, "syclect"))
    return false;
  if (checks::isUserCode(Function))
    return true;
  if (checks::isInSycl(Function) || isInNamespace(Function, "std") ||
      !Function->hasBody())
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (Method && Method->isInstance() &&
      involvesSycl(Method->getFunctionObjectParameterType()))
    return true;
  return llvm::any_of(Function->parameters(), [](const ParmVarDecl *Parameter) {
    return involvesSycl(Parameter->getType());
  });
}

bool UserCode::isExported(const FunctionDecl *Function) const {
  if (!Function->isExternallyVisible())
    return false;
  const FunctionDecl *Definition = Function->getDefinition();
  if (!Definition)
    return true;
  TemplateSpecializationKind Kind = Definition->getTemplateSpecializationKind();
  return Kind == TSK_ExplicitInstantiationDefinition ||
         (!Definition->isInlined() && !Definition->isTemplateInstantiation());
}

/// To Clang, a function is used even if only an unused one calls it.
void UserCode::findLive() {
  llvm::DenseSet<const Decl *> Mentioned;
  for (const auto &[Owner, Others] : Mentions)
    Mentioned.insert(Others.begin(), Others.end());
  for (const VarDecl *Variable : Statics)
    Live.insert(Variable->getCanonicalDecl());
  for (const FunctionDecl *Function : Functions) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);
    bool LibraryMayCall = !Mentioned.contains(Function->getCanonicalDecl()) ||
                          (!Function->getIdentifier() &&
                           !(Method && Method->getParent()->isLambda()));
    if (isExported(Function) || (Method && Method->isVirtual()) ||
        (Function->isUsed() && LibraryMayCall))
      Live.insert(Function->getCanonicalDecl());
  }
  for (size_t Next = 0; Next < Live.size(); ++Next)
    if (auto Found = Mentions.find(Live[Next]); Found != Mentions.end())
      Live.insert(Found->second.begin(), Found->second.end());
}

SmallVector<const Expr *, 2>
UserCode::argumentsFor(const ParmVarDecl *Parameter) const {
  const auto *Function = dyn_cast<FunctionDecl>(Parameter->getDeclContext());
  if (!Function || isAddressTaken(Function))
    return {};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Method && Method->isVirtual())
    return {};
  SmallVector<const Expr *, 2> Passed;
  for (const Expr *Call : Calls.lookup(Function->getCanonicalDecl())) {
    ArrayRef<const Expr *> Arguments = argumentsOf(Call);
    if (Parameter->getFunctionScopeIndex() >= Arguments.size())
      return {};
    Passed.push_back(Arguments[Parameter->getFunctionScopeIndex()]);
  }
  return Passed;
}

Location UserCode::locate(SourceLocation Where) const {
  const SourceManager &Sources = AST.getSourceManager();
  PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(Where));
  if (Place.isInvalid())
    return {};
  SmallString<128> Path(Place.getFilename());
  AST.getLangOpts().remapPathPrefix(Path);
  return {std::string(Path), Place.getLine()};
}

} // namespace syclect::requirements
