// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Recognises the calls that launch a kernel, and names the kernel.

#include "ast/Launch.h"

#include "ast/Sycl.h"
#include "ast/Syntax.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace syclect::requirements {
namespace {

/// The first template argument, unless it is deduced or left to its default.
const CXXRecordDecl *nameClassOf(const FunctionDecl *Callee) {
  const FunctionTemplateDecl *Template = Callee->getPrimaryTemplate();
  if (!Template)
    return nullptr;
  const auto *Parameter = dyn_cast<TemplateTypeParmDecl>(
      Template->getTemplateParameters()->getParam(0));
  const TemplateArgument &Given =
      Callee->getTemplateSpecializationArgs()->get(0);
  if (!Parameter || !Parameter->hasDefaultArgument() ||
      Given.getKind() != TemplateArgument::Type ||
      Callee->getASTContext().hasSameType(
          Given.getAsType(),
          Parameter->getDefaultArgument().getArgument().getAsType()))
    return nullptr;
  return Given.getAsType()->getAsCXXRecordDecl();
}

/// A function object may have other call operators, for the host.
const FunctionDecl *entryOf(const CXXRecordDecl *Class, bool TakesItem) {
  const FunctionDecl *Best = nullptr;
  int BestScore = -1;
  for (const FunctionDecl *Operator : callOperatorsOf(Class)) {
    StringRef First =
        Operator->param_empty()
            ? "kernel_handler"
            : checks::syclClassOf(Operator->getParamDecl(0)->getType());
    int Score = 4 * (TakesItem == (First != "kernel_handler")) +
                2 * Operator->isUsed() + !First.empty();
    if (Score > BestScore && Operator->hasBody()) {
      Best = Operator->getDefinition();
      BestScore = Score;
    }
  }
  return Best;
}

/// The F of DPC++'s kernel_function<F>.
const FunctionDecl *freeFunctionOf(QualType Type) {
  if (checks::syclClassOf(Type) != "kernel_function_s")
    return nullptr;
  const auto *Holder = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsCXXRecordDecl());
  if (!Holder ||
      Holder->getTemplateArgs()[0].getKind() != TemplateArgument::Declaration)
    return nullptr;
  return dyn_cast<FunctionDecl>(Holder->getTemplateArgs()[0].getAsDecl());
}

/// The class has a call operator, perhaps a template without an instance.
bool isFunctionObject(const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || checks::isInSycl(Class))
    return false;
  auto Name =
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  return !Class->lookup(Name).empty() ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return isFunctionObject(Base.getType()->getAsCXXRecordDecl());
         });
}

/// For a lambda, the named thing that holds it.
const NamedDecl *namedOwnerOf(const CXXRecordDecl *Class) {
  while (Class->isLambda()) {
    if (const auto *Variable =
            dyn_cast_or_null<VarDecl>(Class->getLambdaContextDecl());
        Variable && !isa<ParmVarDecl>(Variable))
      return Variable;
    const auto *Method = dyn_cast<CXXMethodDecl>(Class->getDeclContext());
    if (!Method || !Method->getParent()->isLambda())
      return dyn_cast<NamedDecl>(Class->getDeclContext());
    Class = Method->getParent();
  }
  return Class;
}

} // namespace

const Decl *Launch::identity() const {
  if (!Class)
    return Entry;
  return (Name ? Name : Class)->getCanonicalDecl();
}

SourceLocation Launch::location() const {
  if (Class && (Class->isLambda() || !Entry))
    return Class->getLocation();
  return Entry->getLocation();
}

std::string Launch::readableName() const {
  const NamedDecl *Named = Name ? Name : Class ? namedOwnerOf(Class) : Entry;
  if (!Named)
    Named = checks::variableOf(Object);
  if (!Named)
    return "lambda";
  PrintingPolicy Policy = Named->getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.AnonymousTagLocations = false;
  Policy.SuppressTagKeyword = true;
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  Named->getNameForDiagnostic(Stream, Policy,
                              !Named->getParentFunctionOrMethod());
  return Text;
}

bool isLaunch(const CallExpr *Call) {
  StringRef Name = checks::syclCalleeOf(Call);
  return Name == "single_task" || Name == "parallel_for" ||
         Name == "parallel_for_work_group" || Name == "nd_launch" ||
         Name == "launch" || Name.starts_with("launch_") || Name == "parallel";
}

std::optional<Launch> launchOf(const CallExpr *Call) {
  if (!isLaunch(Call))
    return std::nullopt;
  for (const Expr *Argument : Call->arguments()) {
    if (const FunctionDecl *Function = freeFunctionOf(Argument->getType())) {
      const FunctionDecl *Definition = Function->getDefinition();
      return Launch{.Call = Call, .Entry = Definition ? Definition : Function};
    }
    const CXXRecordDecl *Class = Argument->getType()->getAsCXXRecordDecl();
    if (!isFunctionObject(Class))
      continue;
    bool TakesItem = !checks::syclCalleeOf(Call).ends_with("_task");
    return Launch{Call, Argument, Class, nameClassOf(Call->getDirectCallee()),
                  entryOf(Class, TakesItem)};
  }
  return std::nullopt;
}

} // namespace syclect::requirements
