// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Evaluates the tokens in a kernel attribute. Clang's parser has left the
/// scope by the time that a template's arguments are known, so this looks the
/// names up itself.

#include "ast/Attributes.h"

#include "ast/Constants.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/OperatorPrecedence.h"

using namespace clang;

namespace syclect::requirements {
namespace {

using Number = std::optional<int64_t>;
constexpr size_t MaxTokens = 256;

/// What a name stands for: numbers (several for a pack), or a scope.
struct Entity {
  SmallVector<int64_t, 1> Values;
  const DeclContext *Scope = nullptr;
  QualType Type;
};

Entity entityOf(QualType Type) { return {{}, Type->getAsTagDecl(), Type}; }

Entity entityOf(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Type)
    return entityOf(Argument.getAsType());
  Entity Result;
  if (Argument.getKind() == TemplateArgument::Pack)
    for (const TemplateArgument &Element : Argument.pack_elements())
      Result.Values.append(entityOf(Element).Values);
  else if (Argument.getKind() == TemplateArgument::Integral)
    if (Number Value = Argument.getAsIntegral().tryExtValue())
      Result.Values = {*Value};
  return Result;
}

Entity entityOf(const NamedDecl *D) {
  D = D->getUnderlyingDecl();
  Number Value;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D))
    Value = Enumerator->getInitVal().tryExtValue();
  if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    // Clang saw no use of it, and so may not have instantiated its value.
    const VarDecl *Pattern = Variable->getTemplateInstantiationPattern();
    const Expr *Init = Variable->getAnyInitializer();
    if (!Init && Pattern)
      Init = Pattern->getAnyInitializer();
    if (Init)
      Value = fold(Init, D->getASTContext());
  }
  if (Value)
    return {{*Value}};
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
    return entityOf(Alias->getUnderlyingType());
  return {{}, dyn_cast<DeclContext>(D)};
}

std::optional<Entity> findTemplateParameter(const DeclContext *Scope,
                                            const IdentifierInfo *Name) {
  const TemplateParameterList *Parameters = nullptr;
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(Scope);
      Function && Function->getPrimaryTemplate()) {
    Parameters = Function->getPrimaryTemplate()->getTemplateParameters();
    Arguments = Function->getTemplateSpecializationArgs();
    // Declarations of one template may name its parameters differently.
    if (const auto *Pattern = Function->getTemplateInstantiationPattern();
        Pattern && Pattern->getDescribedTemplateParams())
      Parameters = Pattern->getDescribedTemplateParams();
  } else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Scope);
             Class && Class->getTemplateInstantiationPattern()) {
    Parameters =
        Class->getTemplateInstantiationPattern()->getDescribedTemplateParams();
    Arguments = &Class->getTemplateInstantiationArgs();
  }
  if (Parameters && Arguments)
    for (auto [Parameter, Argument] :
         llvm::zip(*Parameters, Arguments->asArray()))
      if (Parameter->getIdentifier() == Name)
        return entityOf(Argument);
  return std::nullopt;
}

std::optional<Entity> findMember(const DeclContext *Scope,
                                 const IdentifierInfo *Name,
                                 unsigned Depth = 0) {
  if (Scope->isTransparentContext() || Depth > 4)
    return std::nullopt;
  if (auto Found = Scope->lookup(Name); !Found.empty())
    return entityOf(Found.front());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const auto *BaseClass = Base.getType()->getAsCXXRecordDecl())
        if (auto Found = findMember(BaseClass, Name, Depth + 1))
          return Found;
  if (Scope->isFileContext())
    for (const UsingDirectiveDecl *Using : Scope->using_directives())
      if (auto Found =
              findMember(Using->getNominatedNamespace(), Name, Depth + 1))
        return Found;
  return std::nullopt;
}

class Evaluator {
public:
  Evaluator(Preprocessor &Source, const KernelAttribute &Attribute,
            const FunctionDecl *Function)
      : Source(Source), Rest(Attribute.Arguments), Where(Attribute.Where),
        Function(Function) {}

  std::optional<SmallVector<int64_t, 3>> list() {
    SmallVector<int64_t, 3> Values;
    if (Rest.size() > MaxTokens)
      return std::nullopt;
    while (!Rest.empty()) {
      if (Rest.size() > 1 && Rest[1].is(tok::ellipsis)) {
        Values.append(name().Values);
        skip(tok::ellipsis);
      } else if (Number Value = expression(prec::Conditional)) {
        Values.push_back(*Value);
      } else {
        return std::nullopt;
      }
      if (!Rest.empty() && !skip(tok::comma))
        return std::nullopt;
    }
    return Values;
  }

private:
  bool skip(tok::TokenKind Kind) {
    bool Matches = !Rest.empty() && Rest[0].is(Kind);
    Rest = Rest.drop_front(Matches);
    return Matches;
  }

  Number expression(prec::Level Weakest) {
    Number Left = operand();
    while (Left && !Rest.empty()) {
      tok::TokenKind Kind = Rest[0].getKind();
      prec::Level Level = getBinOpPrecedence(Kind, true, true);
      if (Level < Weakest)
        break;
      skip(Kind);
      bool IsChoice = Kind == tok::question;
      Number Right = expression(static_cast<prec::Level>(Level + !IsChoice));
      if (IsChoice) {
        Number Other = skip(tok::colon) ? expression(Level) : Number();
        return *Left ? Right : Other;
      }
      Left = Right ? apply(operatorOf(Kind), *Left, *Right) : Number();
    }
    return Left;
  }

  static BinaryOperatorKind operatorOf(tok::TokenKind Kind) {
    for (unsigned I = BO_Mul; I < BO_Comma; ++I)
      if (auto Operator = static_cast<BinaryOperatorKind>(I);
          BinaryOperator::getOpcodeStr(Operator) ==
          tok::getPunctuatorSpelling(Kind))
        return Operator;
    return BO_Comma;
  }

  Number operand() {
    if (skip(tok::l_paren)) {
      Number Value = expression(prec::Conditional);
      return skip(tok::r_paren) ? Value : Number();
    }
    if (skip(tok::kw_sizeof) && skip(tok::l_paren)) {
      QualType Type = name().Type;
      if (Type.isNull() || !Type->isArithmeticType() || !skip(tok::r_paren))
        return std::nullopt;
      return Function->getASTContext().getTypeSizeInChars(Type).getQuantity();
    }
    if (!Rest.empty() && Rest[0].is(tok::numeric_constant))
      return literal();
    Entity Named = name();
    return Named.Values.size() == 1 ? Named.Values[0] : Number();
  }

  /// NumericLiteralParser would report errors that the compiler does not.
  Number literal() {
    std::string Digits = Source.getSpelling(Rest[0]);
    skip(tok::numeric_constant);
    std::erase(Digits, '\'');
    int64_t Value = 0;
    bool Failed = StringRef(Digits).rtrim("uUlLzZ").getAsInteger(0, Value);
    return Failed ? Number() : Value;
  }

  Entity name() {
    Entity Found;
    if (skip(tok::coloncolon))
      Found.Scope = Function->getTranslationUnitDecl();
    while (!Rest.empty() && Rest[0].is(tok::identifier)) {
      const IdentifierInfo *Name = Rest[0].getIdentifierInfo();
      skip(tok::identifier);
      Found = Found.Scope ? findMember(Found.Scope, Name).value_or(Entity())
                          : findUnqualified(Name);
      if (!Found.Scope || !skip(tok::coloncolon))
        return Found;
    }
    return {};
  }

  Entity findUnqualified(const IdentifierInfo *Name) const {
    const DeclContext *Scope = Function;
    for (; Scope; Scope = Scope->getParent()) {
      auto Found = Scope->isFunctionOrMethod() ? findLocal(Scope, Name)
                                               : findMember(Scope, Name);
      if (!Found)
        Found = findTemplateParameter(Scope, Name);
      if (Found)
        return *Found;
    }
    return {};
  }

  /// A function has no table of names. The last one declared is the nearest.
  std::optional<Entity> findLocal(const DeclContext *Scope,
                                  const IdentifierInfo *Name) const {
    SmallVector<const Decl *> Locals;
    forEachPart(cast<Decl>(Scope)->getBody(), Function->getASTContext(),
                [&](const Stmt *S) {
                  if (const auto *Declared = dyn_cast<DeclStmt>(S))
                    llvm::append_range(Locals, Declared->decls());
                });
    std::optional<Entity> Found;
    for (const Decl *D : Locals) {
      if (D->getLocation().isInvalid() ||
          !Source.getSourceManager().isBeforeInTranslationUnit(D->getLocation(),
                                                               Where))
        continue;
      if (const auto *Using = dyn_cast<UsingDirectiveDecl>(D); Using && !Found)
        Found = findMember(Using->getNominatedNamespace(), Name);
      else if (const auto *Named = dyn_cast<NamedDecl>(D);
               Named && Named->getIdentifier() == Name)
        Found = entityOf(Named);
    }
    return Found;
  }

  Preprocessor &Source;
  ArrayRef<Token> Rest;
  SourceLocation Where;
  const FunctionDecl *Function;
};

} // namespace

std::optional<SmallVector<int64_t, 3>>
KernelAttributes::evaluate(const KernelAttribute &Attribute,
                           const FunctionDecl *Function) const {
  return Evaluator(Source, Attribute, Function).list();
}

} // namespace syclect::requirements
