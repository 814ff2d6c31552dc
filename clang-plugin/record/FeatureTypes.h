// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The types that need an optional feature of the device.

#ifndef SYCLECT_RECORD_FEATURETYPES_H
#define SYCLECT_RECORD_FEATURETYPES_H

#include "clang/AST/ASTContext.h"

#include <array>
#include <bitset>

namespace syclect::requirements {

enum Feature : uint8_t { Fp64, Fp16, Atomic64, FeatureCount };
inline constexpr std::array<const char *, FeatureCount> FeatureNames{
    "fp64", "fp16", "atomic64"};

/// Goes by SYCL's interface and not by its implementation, whose host side is
/// all that we see, and which handles every type in places.
class FeatureTypes {
public:
  struct Features {
    /// It is such a number, or a vec, marray, complex or atomic of them.
    std::bitset<FeatureCount> Is;
    /// That, or it has one among its members. A pointer holds none.
    std::bitset<FeatureCount> Holds;
  };

  explicit FeatureTypes(const clang::ASTContext &AST) : AST(AST) {}
  Features of(clang::QualType Type);

private:
  Features ofClass(clang::QualType Type, const clang::CXXRecordDecl *Class);

  const clang::ASTContext &AST;
  llvm::DenseMap<const clang::CXXRecordDecl *, Features> Known;
};

} // namespace syclect::requirements

#endif
