// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Syntax.h"

#include "ast/Sycl.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace syclect::checks {
namespace {

bool isStdHolder(const CXXRecordDecl *Class) {
  return Class && Class->isInStdNamespace() &&
         isOneOf(identifierOf(Class),
                 {"unique_ptr", "shared_ptr", "__shared_ptr",
                  "__shared_ptr_access", "optional"});
}

const Expr *wrappedByConstructor(const CXXConstructExpr *Construction) {
  if (Construction->getNumArgs() != 1)
    return nullptr;
  const CXXConstructorDecl *Constructor = Construction->getConstructor();
  const bool HandsOn =
      Constructor->isCopyOrMoveConstructor() ||
      isStdHolder(Constructor->getParent()) ||
      isOneOf(syclClassOf(Construction->getType()), {"range", "id"});
  return HandsOn ? Construction->getArg(0) : nullptr;
}

const Expr *wrappedByCall(const CallExpr *S) {
  const CallSite Call(S);
  if (!Call.isStd())
    return nullptr;
  if (Call.Arguments.size() == 1 &&
      isOneOf(Call.name(), {"move", "forward", "as_const"}))
    return Call.Arguments.front();
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
  const bool Unboxes = Method && Call.Arguments.empty() &&
                       isStdHolder(Method->getParent()) &&
                       (Method->isOverloadedOperator() ||
                        isOneOf(Call.name(), {"get", "value"}));
  return Unboxes ? Call.Object : nullptr;
}

} // namespace

CallSite::CallSite(const Stmt *S) {
  if (const auto *Construction = dyn_cast_or_null<CXXConstructExpr>(S)) {
    Callee = Construction->getConstructor();
    Arguments = {Construction->getArgs(), Construction->getNumArgs()};
  }
  const auto *Call = dyn_cast_or_null<CallExpr>(S);
  if (!Call)
    return;
  Callee = Call->getDirectCallee();
  Arguments = {Call->getArgs(), Call->getNumArgs()};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
    Object = Member->getImplicitObjectArgument();
  else if (isa<CXXOperatorCallExpr>(Call) && Method && !Arguments.empty() &&
           !Method->isExplicitObjectMemberFunction()) {
    Object = Arguments.front();
    Arguments = Arguments.drop_front();
  }
}

StringRef CallSite::name() const { return identifierOf(Callee); }

bool CallSite::isStd() const {
  return Callee && Callee->getDeclContext()
                       ->getEnclosingNamespaceContext()
                       ->isStdNamespace();
}

std::optional<unsigned> CallSite::positionOf(const Expr *Argument) const {
  const auto *Found = llvm::find(Arguments, Argument);
  if (Found == Arguments.end())
    return std::nullopt;
  return Found - Arguments.begin();
}

const FunctionDecl *CallSite::definition() const {
  const FunctionDecl *Definition = nullptr;
  return Callee && isUserCode(Callee) && Callee->getBody(Definition)
             ? Definition
             : nullptr;
}

const ParmVarDecl *CallSite::parameterFor(const Expr *Argument) const {
  const auto Position = positionOf(Argument);
  const FunctionDecl *Definition = Position ? definition() : nullptr;
  return Definition && *Position < Definition->getNumParams()
             ? Definition->getParamDecl(*Position)
             : nullptr;
}

Operation::Operation(const Stmt *S) {
  if (const auto *BuiltIn = dyn_cast_or_null<BinaryOperator>(S)) {
    Kind = BuiltIn->getOpcode();
    Left = BuiltIn->getLHS();
    Right = BuiltIn->getRHS();
  } else if (const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(S);
             Call && Call->isInfixBinaryOp() &&
             Call->getOperator() != OO_PlusPlus &&
             Call->getOperator() != OO_MinusMinus) {
    Kind = BinaryOperator::getOverloadedOpcode(Call->getOperator());
    Left = Call->getArg(0);
    Right = Call->getArg(1);
  }
}

bool Operation::isComparison() const {
  return BinaryOperator::isComparisonOp(Kind);
}

const Expr *wrappedBy(const Stmt *S) {
  if (!S)
    return nullptr;
  if (const auto *Cast = dyn_cast<CastExpr>(S))
    return Cast->getSubExpr();
  if (const auto *Parentheses = dyn_cast<ParenExpr>(S))
    return Parentheses->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(S))
    return Full->getSubExpr();
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(S))
    return Temporary->getSubExpr();
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S))
    return Temporary->getSubExpr();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(S))
    return Rewritten->getSemanticForm();
  if (const auto *New = dyn_cast<CXXNewExpr>(S))
    return New->isArray() ? nullptr : New->getInitializer();
  if (const auto *Unary = dyn_cast<UnaryOperator>(S))
    return llvm::is_contained({UO_Deref, UO_AddrOf, UO_Extension},
                              Unary->getOpcode())
               ? Unary->getSubExpr()
               : nullptr;
  if (const auto *List = dyn_cast<InitListExpr>(S))
    return List->getNumInits() == 1 && List->isSemanticForm() &&
                   !List->containsErrors() && List->isTransparent()
               ? List->getInit(0)
               : nullptr;
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(S))
    return wrappedByConstructor(Construction);
  const auto *Call = dyn_cast<CallExpr>(S);
  return Call ? wrappedByCall(Call) : nullptr;
}

const Expr *unwrap(const Expr *E) {
  while (const Expr *Inner = wrappedBy(E))
    E = Inner;
  return E;
}

const ValueDecl *variableOf(const Expr *E) {
  E = unwrap(E);
  const ValueDecl *Named = nullptr;
  if (const auto *Reference = dyn_cast_or_null<DeclRefExpr>(E))
    Named = Reference->getDecl();
  else if (const auto *Member = dyn_cast_or_null<MemberExpr>(E))
    Named = Member->getMemberDecl();
  if (const auto *Binding = dyn_cast_or_null<BindingDecl>(Named))
    return variableOf(Binding->getBinding());
  return isa_and_nonnull<VarDecl, FieldDecl>(Named)
             ? cast<ValueDecl>(Named->getCanonicalDecl())
             : nullptr;
}

bool isLocal(const ValueDecl *Variable) {
  const auto *Var = dyn_cast<VarDecl>(Variable);
  return Var && Var->isLocalVarDeclOrParm();
}

std::optional<double> constantOf(const Expr *E, const ASTContext &AST) {
  Expr::EvalResult Result;
  if (!E || E->getType().isNull() || E->isValueDependent() ||
      E->containsErrors() || !E->getType()->isScalarType() ||
      !E->EvaluateAsRValue(Result, AST))
    return std::nullopt;
  if (Result.Val.isInt())
    return Result.Val.getInt().roundToDouble(Result.Val.getInt().isSigned());
  if (!Result.Val.isFloat())
    return std::nullopt;
  llvm::APFloat Number = Result.Val.getFloat();
  bool Inexact = false;
  Number.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &Inexact);
  return Number.convertToDouble();
}

const NamedDecl *declarationOf(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Type)
    return Argument.getAsType()->getAsCXXRecordDecl();
  if (Argument.getKind() == TemplateArgument::Template)
    return Argument.getAsTemplate().getAsTemplateDecl();
  return nullptr;
}

QualType typeArgumentOf(const Decl *D, unsigned Position) {
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(D))
    Arguments = &Class->getTemplateArgs();
  else if (const auto *Function = dyn_cast_or_null<FunctionDecl>(D))
    Arguments = Function->getTemplateSpecializationArgs();
  if (!Arguments || Position >= Arguments->size() ||
      Arguments->get(Position).getKind() != TemplateArgument::Type)
    return {};
  return Arguments->get(Position).getAsType();
}

std::optional<int64_t> integerArgumentOf(const Decl *D) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(D);
  if (!Class || Class->getTemplateArgs().size() != 1)
    return std::nullopt;
  const TemplateArgument &Argument = Class->getTemplateArgs()[0];
  if (Argument.getKind() != TemplateArgument::Integral ||
      Argument.getIntegralType()->isEnumeralType())
    return std::nullopt;
  return Argument.getAsIntegral().tryExtValue();
}

bool anyWithin(const Stmt *Root, llvm::function_ref<bool(const Stmt *)> Test) {
  SmallVector<const Stmt *, 32> Pending{Root};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    if (Test(S))
      return true;
    llvm::append_range(Pending, S->children());
  }
  return false;
}

void forEachWithin(const Stmt *Root,
                   llvm::function_ref<void(const Stmt *)> Visit) {
  anyWithin(Root, [&](const Stmt *S) {
    Visit(S);
    return false;
  });
}

std::vector<std::string> wordsOf(StringRef Identifier) {
  std::vector<std::string> Words;
  for (size_t I = 0; I < Identifier.size(); ++I) {
    if (!llvm::isAlpha(Identifier[I]))
      continue;
    const bool Starts =
        I == 0 || !llvm::isAlpha(Identifier[I - 1]) ||
        (llvm::isUpper(Identifier[I]) &&
         (llvm::isLower(Identifier[I - 1]) ||
          (I + 1 < Identifier.size() && llvm::isLower(Identifier[I + 1]))));
    if (Starts)
      Words.emplace_back();
    Words.back() += llvm::toLower(Identifier[I]);
  }
  return Words;
}

} // namespace syclect::checks
