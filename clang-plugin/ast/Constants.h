// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Sizes that are fixed when the file is compiled, also where C++ does not call
/// them constant: a variable that nothing changes, a parameter for which every
/// caller passes the same.

#ifndef SYCLECT_AST_CONSTANTS_H
#define SYCLECT_AST_CONSTANTS_H

#include "record/UserCode.h"

namespace syclect::requirements {

struct Constant {
  /// One number, or a range's extents.
  llvm::SmallVector<int64_t, 3> Values;
  /// False if a caller in another file could pass something else.
  bool Certain = true;
};

class Constants {
public:
  explicit Constants(const UserCode &Code) : Code(Code) {}

  /// An integer, the extents of a sycl::range, or the local ones of an
  /// nd_range or of a launch_config that holds one.
  std::optional<Constant> evaluate(const clang::Expr *E) const;
  std::optional<int64_t> certainInteger(const clang::Expr *E) const;

  /// All that a variable may hold; empty if that is not known.
  llvm::SmallVector<const clang::Expr *, 2>
  valuesOf(const clang::VarDecl *Variable) const;

private:
  std::optional<Constant> evaluate(const clang::Expr *E, unsigned &Fuel) const;
  std::optional<Constant> ofVariable(const clang::VarDecl *Variable,
                                     unsigned &Fuel) const;
  std::optional<Constant> ofClass(const clang::Expr *E, unsigned &Fuel) const;

  const UserCode &Code;
};

/// Absent on overflow, and for an operator that is not arithmetic or logic.
std::optional<int64_t> apply(clang::BinaryOperatorKind Operator, int64_t Left,
                             int64_t Right);

/// As the language folds it. Safe on dependent and invalid expressions.
std::optional<int64_t> fold(const clang::Expr *E, const clang::ASTContext &AST);

} // namespace syclect::requirements

#endif
