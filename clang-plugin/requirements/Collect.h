// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// From a file's AST to its requirements record.

#ifndef SYCLECT_REQUIREMENTS_COLLECT_H
#define SYCLECT_REQUIREMENTS_COLLECT_H

#include "model/Record.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace syclect {

/// Teaches Clang the kernel attributes that only DPC++ knows. Call it before
/// parsing starts, also of a header that is being precompiled.
void registerKernelAttributes();

/// Takes a finished AST without errors. Reports a malformed SYCLECT_REQUIRE as
/// an error through the AST's diagnostics.
Record collectRecord(clang::ASTContext &Context);

} // namespace syclect

#endif
