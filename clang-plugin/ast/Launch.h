// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Recognises the calls that launch a kernel, and names the kernel.

#ifndef SYCLECT_AST_LAUNCH_H
#define SYCLECT_AST_LAUNCH_H

#include "record/UserCode.h"

namespace syclect::requirements {

struct Launch {
  const clang::CallExpr *Call = nullptr;
  /// The lambda or function object, and its class. Null for a free function.
  const clang::Expr *Object = nullptr;
  const clang::CXXRecordDecl *Class = nullptr;
  /// The name class, if one is given.
  const clang::CXXRecordDecl *Name = nullptr;
  /// The function that is the kernel. Null if it has not been instantiated.
  const clang::FunctionDecl *Entry = nullptr;

  /// Equal for all launches of one kernel.
  const clang::Decl *identity() const;
  clang::SourceLocation location() const;
  /// The name class, the function object, or the function around the lambda.
  std::string readableName() const;
};

/// Also true of one that takes a ready sycl::kernel, of which launchOf() knows
/// nothing.
bool isLaunch(const clang::CallExpr *Call);

std::optional<Launch> launchOf(const clang::CallExpr *Call);

} // namespace syclect::requirements

#endif
