// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// From a file's AST to its requirements record.

#ifndef SYCLECT_RECORD_COLLECT_H
#define SYCLECT_RECORD_COLLECT_H

#include "ast/Attributes.h"
#include "checks/Checks.h"
#include "record/Record.h"

namespace syclect::requirements {

/// Also runs the checks, which need its walk of the kernels and supply the
/// unguarded queries, and reports a malformed SYCLECT_REQUIRE as an error. For
/// an AST with errors, the record is incomplete.
Record collectRecord(clang::ASTContext &AST, const KernelAttributes &Attributes,
                     const checks::Checker &Checks);

} // namespace syclect::requirements

#endif
