// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a call into a library means for the outline, judged from outside.

#ifndef SYCLECT_RECORD_LIBRARYCALL_H
#define SYCLECT_RECORD_LIBRARYCALL_H

#include "clang/AST/ExprCXX.h"

namespace syclect::requirements {

enum class LibraryCall {
  /// Gives a value that depends on its operands, and does nothing else.
  Computes,
  /// Puts its arguments into its object.
  Stores,
  /// Runs the callback that it is given, once.
  Invokes,
  Works,
  /// Takes a queue, as oneMKL's functions do.
  MayLaunch,
  Exits,
  Aborts,
  Throws,
};

/// Call is a call or a construction.
LibraryCall classify(const clang::Expr *Call, const clang::FunctionDecl *Callee,
                     bool IsResultUsed);

/// Holds for the user's own operator<< too, and for copies of fmt and spdlog.
bool onlyPrints(const clang::Expr *Call, const clang::FunctionDecl *Callee);

/// The T of std::make_unique<T> or std::make_shared<T>; else null.
const clang::CXXRecordDecl *classMadeBy(const clang::FunctionDecl *Callee);

} // namespace syclect::requirements

#endif
