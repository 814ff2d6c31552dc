// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// From a file's AST to its requirements record.

#ifndef SYCLECT_RECORD_COLLECT_H
#define SYCLECT_RECORD_COLLECT_H

#include "ast/AnalyzedFile.h"
#include "record/Record.h"

namespace syclect::record {

/// The AST must be free of errors.
Record collectRecord(const ast::AnalyzedFile &File);

/// Reports a malformed SYCLECT_REQUIRE as an error. The record does not hold
/// declarations: each is a note of its own.
void checkDeclarations(const ast::Index &Code);

} // namespace syclect::record

#endif
