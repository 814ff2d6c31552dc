// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Reads a kernel's attributes and properties, and the sizes at its launch.

#include "record/StatedNeeds.h"

#include "ast/Sycl.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;

namespace syclect::requirements {
namespace {

ArrayRef<TemplateArgument> templateArgumentsOf(QualType Type) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type.getNonReferenceType()->getAsCXXRecordDecl());
  return Class ? Class->getTemplateArgs().asArray()
               : ArrayRef<TemplateArgument>();
}

/// The numbers in packs and in std::integral_constants.
void appendNumbers(ArrayRef<TemplateArgument> Arguments,
                   SmallVectorImpl<int64_t> &Numbers) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Integral)
      Numbers.push_back(Argument.getAsIntegral().tryExtValue().value_or(0));
    else if (Argument.getKind() == TemplateArgument::Pack)
      appendNumbers(Argument.pack_elements(), Numbers);
    else if (Argument.getKind() == TemplateArgument::Type)
      appendNumbers(templateArgumentsOf(Argument.getAsType()), Numbers);
  }
}

bool isLocalAccessor(QualType Type) {
  StringRef Class = checks::syclClassOf(Type);
  return Class == "local_accessor" ||
         (Class == "accessor" &&
          llvm::any_of(templateArgumentsOf(Type), [](const auto &Argument) {
            return enumeratorOf(Argument) == "local";
          }));
}

uint64_t product(ArrayRef<int64_t> Extents) {
  uint64_t Result = 1;
  for (int64_t Extent : Extents)
    Result = llvm::SaturatingMultiply<uint64_t>(Result,
                                                std::max<int64_t>(Extent, 0));
  return Result;
}

struct Reader {
  const Launch &Site;
  const UserCode &Code;
  std::vector<Need> &Needs;
  Constants Sizes{Code};

  void addSize(std::string_view Feature, const Constant &Size,
               SourceLocation Where) {
    Need New{.Feature = std::string(Feature),
             .Amount = Size.Values.empty() ? 0 : product(Size.Values),
             .Where = Code.locate(Where)};
    New.Certain = Size.Certain && New.Amount != 0;
    if (Feature == feature::WorkGroup && New.Amount != 0)
      New.Shape.assign(Size.Values.begin(), Size.Values.end());
    addNeed(Needs, std::move(New));
  }

  /// sycl::aspect, found from the namespace of the launching function.
  QualType aspectType() const {
    const DeclContext *Scope = Site.Call->getDirectCallee();
    for (; Scope; Scope = Scope->getParent())
      if (Scope->isNamespace())
        for (const NamedDecl *D : Scope->lookup(&Code.AST.Idents.get("aspect")))
          if (const auto *Enum = dyn_cast<EnumDecl>(D->getUnderlyingDecl());
              Enum && !Enum->enumerators().empty())
            return Enum->enumerator_begin()->getType();
    return Code.AST.IntTy;
  }

  void add(KernelAttribute::Meaning Kind, ArrayRef<int64_t> Values,
           SourceLocation Where) {
    if (Kind != KernelAttribute::DeviceHas)
      return addSize(Kind == KernelAttribute::SubGroupSize ? feature::SubGroup
                                                           : feature::WorkGroup,
                     {SmallVector<int64_t, 3>(Values)}, Where);
    for (int64_t Value : Values)
      if (StringRef Aspect = enumeratorOf(aspectType(), Value); !Aspect.empty())
        addNeed(Needs, {.Feature = Aspect.str(), .Where = Code.locate(Where)});
  }

  /// Looks for property_value<Key, Values...> anywhere in a type.
  void addProperties(const TemplateArgument &Part, SourceLocation Where) {
    if (Part.getKind() == TemplateArgument::Pack)
      for (const TemplateArgument &Element : Part.pack_elements())
        addProperties(Element, Where);
    if (Part.getKind() != TemplateArgument::Type)
      return;
    QualType Type = Part.getAsType();
    ArrayRef<TemplateArgument> Arguments = templateArgumentsOf(Type);
    if (checks::syclClassOf(Type) != "property_value" || Arguments.empty()) {
      for (const TemplateArgument &Argument : Arguments)
        addProperties(Argument, Where);
      return;
    }
    SmallVector<int64_t, 3> Values;
    appendNumbers(Arguments.drop_front(), Values);
    StringRef Key = checks::syclClassOf(firstTemplateType(Type));
    if (Key == "sub_group_size_key")
      add(KernelAttribute::SubGroupSize, Values, Where);
    else if (Key == "work_group_size_key")
      add(KernelAttribute::WorkGroupSize, Values, Where);
    else if (Key == "device_has_key")
      add(KernelAttribute::DeviceHas, Values, Where);
  }

  void addPropertiesOfObject() {
    for (const NamedDecl *D : Site.Class->lookup(&Code.AST.Idents.get("get")))
      if (const auto *Get = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
          Get && Get->getNumParams() == 1 &&
          checks::syclClassOf(Get->getParamDecl(0)->getType()) ==
              "properties_tag")
        addProperties(Get->getReturnType(), Get->getLocation());
  }

  /// That of an nd_range, or the second of two ranges.
  void addLocalSize() {
    bool HasRange = false;
    for (const Expr *Argument : Site.Call->arguments()) {
      QualType Type = Argument->getType();
      if (checks::syclClassOf(Type) == "launch_config")
        Type = firstTemplateType(Type);
      StringRef Class = checks::syclClassOf(Type);
      if (Class != "nd_range" &&
          !(Class == "range" && std::exchange(HasRange, true)))
        continue;
      // AdaptiveCpp's scoped groups are logical and may have any size.
      if (checks::syclCalleeOf(Site.Call) == "parallel")
        return;
      if (auto Size = Sizes.evaluate(Argument);
          Size && product(Size->Values) > 1)
        addSize(feature::WorkGroup, *Size, Argument->getExprLoc());
    }
  }

  /// The local accessors that went into the kernel's object.
  llvm::SetVector<const CXXConstructExpr *> localAccessors() const {
    llvm::SetVector<const CXXConstructExpr *> Accessors;
    llvm::SetVector<const Expr *> Origins;
    Origins.insert(Site.Object);
    for (size_t Next = 0; Next < Origins.size(); ++Next)
      forEachPart(Origins[Next], Code.AST, [&](const Stmt *S) {
        const auto *Made = dyn_cast<CXXConstructExpr>(S);
        if (Made && isLocalAccessor(Made->getType()) && Made->getNumArgs() &&
            !isLocalAccessor(Made->getArg(0)->getType()))
          Accessors.insert(Made);
        const auto *Name = dyn_cast<DeclRefExpr>(S);
        const auto *Variable =
            dyn_cast_or_null<VarDecl>(Name ? Name->getDecl() : nullptr);
        if (!Variable || !Name->getType()->isRecordType())
          return;
        if (const auto *Parameter = dyn_cast<ParmVarDecl>(Variable)) {
          if (auto Passed = Code.argumentsFor(Parameter); Passed.size() == 1)
            Origins.insert(Passed[0]);
        } else if (Variable->getInit()) {
          Origins.insert(Variable->getInit());
        }
      });
    return Accessors;
  }

  /// An accessor of unknown size counts as empty, which leaves a lower bound.
  void addLocalMemory() {
    uint64_t Bytes[2] = {};
    SourceLocation Where;
    for (const CXXConstructExpr *Accessor : localAccessors()) {
      QualType Element = firstTemplateType(Accessor->getType());
      const Expr *First = Accessor->getArg(0);
      std::optional<Constant> Count =
          checks::syclClassOf(First->getType()) == "handler"
              ? Constant{{1}}
              : Sizes.evaluate(First);
      if (!Count || Element.isNull() || Element->isIncompleteType() ||
          (Element->isRecordType() &&
           Element->getAsRecordDecl()->isInvalidDecl()))
        continue;
      Count->Values.push_back(
          Code.AST.getTypeSizeInChars(Element).getQuantity());
      Bytes[Count->Certain] =
          llvm::SaturatingAdd(Bytes[Count->Certain], product(Count->Values));
      Where = Where.isValid() ? Where : Accessor->getExprLoc();
    }
    bool IsCertain = Bytes[true] != 0;
    if (Bytes[IsCertain] != 0)
      addNeed(Needs, {.Feature = std::string(feature::LocalMemory),
                      .Amount = Bytes[IsCertain],
                      .Certain = IsCertain,
                      .Where = Code.locate(Where)});
  }
};

} // namespace

size_t addNeed(std::vector<Need> &Needs, Need New) {
  size_t Index =
      std::ranges::find(Needs, New.Feature, &Need::Feature) - Needs.begin();
  if (Index == Needs.size())
    Needs.push_back(std::move(New));
  else if (New.Certain && !Needs[Index].Certain)
    Needs[Index] = std::move(New);
  return Index;
}

void addStatedNeeds(const Launch &Site,
                    ArrayRef<const FunctionDecl *> Functions,
                    const UserCode &Code, const KernelAttributes &Attributes,
                    std::vector<Need> &Needs) {
  Reader Read{Site, Code, Needs};
  for (const FunctionDecl *Function : Functions)
    for (const KernelAttribute *Attribute : Attributes.of(Function))
      if (Function == Site.Entry ||
          Attribute->Kind == KernelAttribute::DeviceHas)
        Read.add(Attribute->Kind,
                 Attributes.evaluate(*Attribute, Function)
                     .value_or(SmallVector<int64_t, 3>()),
                 Attribute->Where);
  for (const Expr *Argument : Site.Call->arguments())
    if (StringRef Class = checks::syclClassOf(Argument->getType());
        Class == "properties" || Class == "launch_config")
      Read.addProperties(Argument->getType(), Argument->getExprLoc());
  if (Site.Class)
    Read.addPropertiesOfObject();
  Read.addLocalSize();
  if (Site.Object)
    Read.addLocalMemory();
}

} // namespace syclect::requirements
