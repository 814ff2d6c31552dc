// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Reads what a kernel states about itself.
///
/// Clang has not parsed an attribute's arguments, so only the plain ones are
/// understood: a number, an aspect, and the bare name of a constant or of a
/// template's parameter. DPC++'s device images supply the others.

#include "ast/Launch.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace syclect::ast {
namespace {

using Numbers = SmallVector<int64_t, 3>;

/// The numbers in packs and in std::integral_constants.
void appendNumbers(ArrayRef<TemplateArgument> Arguments, Numbers &Found) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Integral)
      Found.push_back(Argument.getAsIntegral().tryExtValue().value_or(0));
    else if (Argument.getKind() == TemplateArgument::Pack)
      appendNumbers(Argument.pack_elements(), Found);
    else if (Argument.getKind() == TemplateArgument::Type)
      appendNumbers(templateArgumentsOf(Argument.getAsType()), Found);
  }
}

/// What Scope, an instance of a template, has for the parameter of this name.
const TemplateArgument *templateArgumentFor(const DeclContext *Scope,
                                            StringRef Name) {
  const Decl *Pattern = nullptr;
  auto Arguments = templateArgumentsOf(cast<Decl>(Scope));
  if (const auto *Function = dyn_cast<FunctionDecl>(Scope)) {
    Pattern = Function->getTemplateInstantiationPattern();
  } else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Scope)) {
    Pattern = Class->getTemplateInstantiationPattern();
    Arguments = Class->getTemplateInstantiationArgs().asArray();
  }
  if (Pattern && Pattern->getDescribedTemplateParams())
    for (auto [Parameter, Argument] :
         llvm::zip(*Pattern->getDescribedTemplateParams(), Arguments))
      if (identifierOf(Parameter) == Name)
        return &Argument;
  return nullptr;
}

/// A function has no table of names, and its blocks may each declare this one.
SmallVector<const NamedDecl *, 1> declaredIn(const DeclContext *Scope,
                                             StringRef Name) {
  if (!Scope->isFunctionOrMethod()) {
    const NamedDecl *Member = lookUp(Scope, Name);
    return SmallVector<const NamedDecl *, 1>(Member ? 1 : 0, Member);
  }
  SmallVector<const NamedDecl *, 1> Locals;
  for (const Decl *D : Scope->decls())
    if (identifierOf(dyn_cast<NamedDecl>(D)) == Name)
      Locals.push_back(cast<NamedDecl>(D));
  return Locals;
}

std::optional<int64_t> valueOfConstant(const NamedDecl *D) {
  if (const auto *Enumerator = dyn_cast_or_null<EnumConstantDecl>(D))
    return Enumerator->getInitVal().tryExtValue();
  const auto *Variable = dyn_cast_or_null<VarDecl>(D);
  return Variable ? integerOf(Variable->getAnyInitializer(), D->getASTContext())
                  : std::nullopt;
}

/// Text is one argument of an attribute on Function. Empty unless it is plain.
Numbers valuesOfArgument(StringRef Text, const FunctionDecl *Function) {
  if (Text.empty())
    return {};
  if (int64_t Number = 0; !Text.rtrim("uUlLzZ").getAsInteger(0, Number))
    return {Number};
  std::optional<int64_t> Value;
  if (const auto [Scope, Name] = Text.rsplit("::"); Scope.ends_with("aspect"))
    Value = valueOfConstant(
        lookUpInSycl({"aspect", Name}, Function->getASTContext()));
  Text.consume_back("...");
  for (const DeclContext *Scope = Function; Scope && !Value;
       Scope = Scope->getParent()) {
    if (const auto Named = declaredIn(Scope, Text); !Named.empty()) {
      Value = valueOfConstant(Named.size() == 1 ? Named[0] : nullptr);
      break;
    }
    if (const TemplateArgument *Given = templateArgumentFor(Scope, Text)) {
      Numbers Found;
      appendNumbers(*Given, Found);
      return Found;
    }
  }
  return Value ? Numbers{*Value} : Numbers();
}

Numbers valuesOfAttribute(const KernelAttribute &Attribute,
                          const FunctionDecl *Function) {
  Numbers All;
  for (StringRef Argument : llvm::split(Attribute.Arguments, ',')) {
    const Numbers Own = valuesOfArgument(Argument, Function);
    if (Own.empty())
      return {};
    All.append(Own);
  }
  return All;
}

/// Looks for property_value<Key, Values...> anywhere in a type.
void appendProperties(const TemplateArgument &Part, SourceLocation Where,
                      std::vector<KernelProperty> &Found) {
  if (Part.getKind() == TemplateArgument::Pack)
    for (const TemplateArgument &Element : Part.pack_elements())
      appendProperties(Element, Where, Found);
  if (Part.getKind() != TemplateArgument::Type)
    return;
  const QualType Type = Part.getAsType();
  const auto Arguments = templateArgumentsOf(Type);
  if (syclClassOf(Type) != "property_value") {
    for (const TemplateArgument &Argument : Arguments)
      appendProperties(Argument, Where, Found);
    return;
  }
  StringRef Key = syclClassOf(typeArgumentOf(Type));
  Key.consume_back("_key");
  if (const auto Kind = KernelAttribute::meaningOf(Key)) {
    Found.push_back({*Kind, {}, Where});
    appendNumbers(Arguments.drop_front(), Found.back().Values);
  }
}

} // namespace

std::vector<KernelProperty> propertiesOf(const Launch &Site,
                                         const KernelAttributes &Attributes) {
  std::vector<KernelProperty> Found;
  for (const FunctionDecl *Function : Site.Functions)
    for (const KernelAttribute *Attribute : Attributes.of(Function))
      if (Function == Site.Entry ||
          Attribute->Kind == KernelAttribute::DeviceHas)
        Found.push_back({Attribute->Kind,
                         valuesOfAttribute(*Attribute, Function),
                         Attribute->Where});
  for (const Expr *Argument : Site.Call->arguments())
    if (isOneOf(syclClassOf(Argument->getType()),
                {"properties", "launch_config"}))
      appendProperties(Argument->getType(), Argument->getExprLoc(), Found);
  if (!Site.Class)
    return Found;
  for (const NamedDecl *D :
       Site.Class->lookup(&Site.Class->getASTContext().Idents.get("get")))
    if (const auto *Get = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
        Get && Get->getNumParams() == 1 &&
        syclClassOf(Get->getParamDecl(0)->getType()) == "properties_tag")
      appendProperties(Get->getReturnType(), Get->getLocation(), Found);
  return Found;
}

} // namespace syclect::ast
