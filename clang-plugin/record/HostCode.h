// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What host code says about devices: how it picks one, what it asks of it, and
/// which kinds of memory it takes from it.

#ifndef SYCLECT_RECORD_HOSTCODE_H
#define SYCLECT_RECORD_HOSTCODE_H

#include "ast/Constants.h"
#include "record/Record.h"

namespace syclect::requirements {

/// Sets PicksDevices, UsesDefaultSelector and SelectedTypes.
void findSelection(const UserCode &Code, Record &Result);

/// The aspect behind the USM that a call or construction allocates; else empty.
std::string allocatedAspectOf(const clang::Expr *E, const Constants &Sizes);

/// The feature that E asks about; else empty. Naming an aspect counts as
/// asking, which spares a special case for each way to hand it to has().
llvm::StringRef askedFeatureOf(const clang::Expr *E,
                               const clang::ASTContext &AST);

} // namespace syclect::requirements

#endif
