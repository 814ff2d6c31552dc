// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Sizes that are fixed when the file is compiled, also where C++ does not call
/// them constant: a variable that nothing changes, a parameter for which every
/// caller passes the same, a member that is always given the same.

#ifndef SYCLECT_AST_CONSTANTS_H
#define SYCLECT_AST_CONSTANTS_H

#include "ast/AnalyzedFile.h"

namespace syclect::ast {

struct Constant {
  /// One number, or a range's extents.
  llvm::SmallVector<int64_t, 3> Values;
  /// False if a caller in another file could pass something else.
  bool Certain = true;
};

/// An integer, the extents of a sycl::range, or the local ones of an nd_range
/// or of a launch_config that holds one.
std::optional<Constant> evaluate(const AnalyzedFile &File,
                                 const clang::Expr *E);
/// The same, but `min(n, 768)` counts as an uncertain 768.
std::optional<Constant> evaluateOrCap(const AnalyzedFile &File,
                                      const clang::Expr *E);
/// The work-groups in each dimension of an nd_range, or of a launch_config's.
std::optional<Constant> evaluateGrid(const AnalyzedFile &File,
                                     const clang::Expr *E);

std::optional<int64_t> certainInteger(const AnalyzedFile &File,
                                      const clang::Expr *E);

/// Absent on overflow, and for an operator that is not arithmetic or logic.
std::optional<int64_t> apply(clang::BinaryOperatorKind Operator, int64_t Left,
                             int64_t Right);

} // namespace syclect::ast

#endif
