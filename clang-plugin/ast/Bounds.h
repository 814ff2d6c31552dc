// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How large a number can be, worked out backwards from its use, for each call
/// that leads there.

#ifndef SYCLECT_AST_BOUNDS_H
#define SYCLECT_AST_BOUNDS_H

#include "ast/Answers.h"

namespace syclect::ast {

/// GPUs take work-groups of up to this size, so a constant that is no larger
/// may have been chosen for one.
inline constexpr double LargestChosenSize = 1024;
/// What the device's limit is taken to be: just more than any such constant.
inline constexpr double DeviceLimit = LargestChosenSize + 0.5;

struct Bound {
  /// The most that the file shows it can be. So it is infinite for the size of
  /// a problem, and zero for what is not understood.
  double Most = 0;
  /// It is that constant.
  bool IsExact = false;
  /// The most that it can be because it comes from Limit.
  double FromLimit = 0;
  const Answer *Limit = nullptr;

  /// It is another of the device's limits, or a share of one.
  bool IsOtherLimit = false;
  /// The variable that it is a copy of, by which an unknown number is known.
  const clang::ValueDecl *CopyOf = nullptr;
  /// It is Dividend, which comes from Limit, divided by that unknown number.
  const clang::ValueDecl *Divisor = nullptr;
  double Dividend = 0;

  // The rest is the way that the limit has come.
  /// The user's own code has had it as a number.
  bool WasUsers = false;
  /// The last expression that has it as a number.
  const clang::Expr *Used = nullptr;
  /// The user's first call that passed it towards the use.
  const clang::Expr *PassedBy = nullptr;
  /// The user's last call that made an object of it.
  const clang::Expr *PackedBy = nullptr;
  /// The last call that it entered a helper by.
  const clang::Expr *Entered = nullptr;
};

/// One call for each of the functions whose parameters matter.
using Callers = llvm::SmallVector<const clang::Expr *, 4>;

struct RangeBounds {
  Callers Through;
  llvm::SmallVector<Bound, 3> Extents;
};

/// By the expression that gives each.
using AnswersByExpr = llvm::DenseMap<const clang::Expr *, const Answer *>;

/// Those of a sycl::range, once for each way in. The search is bounded, so it
/// may miss some.
std::vector<RangeBounds> boundsOfRange(const AnalyzedFile &File,
                                       const AnswersByExpr &Answers,
                                       const clang::Expr *Range);

/// The same, for one way in.
llvm::SmallVector<Bound, 3> boundsOfRange(const AnalyzedFile &File,
                                          const AnswersByExpr &Answers,
                                          const clang::Expr *Range,
                                          const Callers &Through);

/// An extent of unknown or unlimited size counts as 1.
Bound productOf(llvm::ArrayRef<Bound> Given);

} // namespace syclect::ast

#endif
