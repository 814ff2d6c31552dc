// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds the optional features that a kernel's code uses.
///
/// Any mention of a double makes fp64 possible. What is left of it depends on
/// the optimiser, which DPC++'s images show, so only the plain cases are
/// certain: the kernel's own body stores into the host's memory
///  - a double;
///  - what it computes from a double of the host's; or
///  - what it computes from the host's data and a constant that no float holds.
/// DPC++ finds halves and atomics before it optimises, so any use is certain.

#ifndef SYCLECT_RECORD_DEVICECODE_H
#define SYCLECT_RECORD_DEVICECODE_H

#include "record/StatedNeeds.h"

#include <array>
#include <bitset>

namespace syclect::record {

class DeviceCode {
public:
  explicit DeviceCode(const AnalyzedFile &File) : File(File) {}

  std::vector<Need> needsOf(const Launch &Site);

private:
  enum Feature : uint8_t { Fp64, Fp16, Atomic64, FeatureCount };
  struct TypeFeatures {
    /// It is such a number, or a vec, marray, complex or atomic of them.
    std::bitset<FeatureCount> Is;
    /// That, or it has one among its members. A pointer holds none.
    std::bitset<FeatureCount> Holds;
  };

  enum Strength : uint8_t { Absent, InMember, Used, Certain };
  struct Evidence {
    Strength How = Absent;
    clang::SourceLocation Where;

    /// Keeps the first of the strongest.
    void add(const Evidence &Other) {
      if (Other.How > How)
        *this = Other;
    }
  };
  using Summary = std::array<Evidence, FeatureCount>;

  TypeFeatures featuresOf(clang::QualType Type);
  TypeFeatures featuresOf(const clang::CXXRecordDecl *Class);
  Summary summarize(const clang::FunctionDecl *Function);
  const clang::Expr *doubleStoredBy(const clang::Stmt *S);
  bool isHostData(const clang::Expr *E) const;

  const AnalyzedFile &File;
  llvm::DenseMap<const clang::CXXRecordDecl *, TypeFeatures> Classes;
  llvm::DenseMap<const clang::FunctionDecl *, Summary> Summaries;
};

} // namespace syclect::record

#endif
