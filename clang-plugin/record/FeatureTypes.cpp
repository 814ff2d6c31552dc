// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The types that need an optional feature of the device.

#include "record/FeatureTypes.h"

#include "ast/Calls.h"
#include "ast/Sycl.h"

using namespace clang;

namespace syclect::requirements {
namespace {

FeatureTypes::Features only(Feature Kind) { return {1U << Kind, 1U << Kind}; }

} // namespace

FeatureTypes::Features FeatureTypes::of(QualType Type) {
  if (Type.isNull())
    return {};
  Type = Type.getNonReferenceType().getCanonicalType();
  if (const auto *Builtin = dyn_cast<BuiltinType>(Type)) {
    if (Builtin->getKind() == BuiltinType::Double ||
        Builtin->getKind() == BuiltinType::LongDouble)
      return only(Fp64);
    // DPC++ does not ask the device about a bare _Float16.
    return {0, Builtin->getKind() == BuiltinType::Float16 ? 1U << Fp16 : 0};
  }
  if (const auto *Array = dyn_cast<ArrayType>(Type))
    return {0, of(Array->getElementType()).Holds};
  if (const auto *Vector = dyn_cast<VectorType>(Type))
    return of(Vector->getElementType());
  if (const auto *Complex = dyn_cast<ComplexType>(Type))
    return of(Complex->getElementType());
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return {};
  if (auto [Found, IsNew] = Known.try_emplace(Class); !IsNew)
    return Found->second;
  Features Result = ofClass(Type, Class);
  return Known[Class] = Result;
}

FeatureTypes::Features FeatureTypes::ofClass(QualType Type,
                                             const CXXRecordDecl *Class) {
  StringRef Name = checks::isUserCode(Class) ? "" : checks::identifierOf(Class);
  if (Name == "half" && checks::isInSycl(Class))
    return only(Fp16);
  QualType Element = firstTemplateType(Type);
  if (!Element.isNull() && checks::isInSycl(Class) &&
      (Name == "atomic_ref" || Name == "atomic")) {
    Features Result = of(Element);
    if (Element->isScalarType() && AST.getTypeSize(Element) == 64)
      Result.Is[Atomic64] = Result.Holds[Atomic64] = true;
    return Result;
  }
  if (Name == "vec" || Name == "marray" || Name == "complex")
    return of(Element);

  Features Result;
  for (const FieldDecl *Field : Class->fields())
    if (!Field->getType()->isReferenceType())
      Result.Holds |= of(Field->getType()).Holds;
  for (const CXXBaseSpecifier &Base : Class->bases())
    Result.Holds |= of(Base.getType()).Holds;
  return Result;
}

} // namespace syclect::requirements
