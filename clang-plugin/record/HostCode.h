// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What host code says about devices: how it picks one, and what it asks of it.

#ifndef SYCLECT_RECORD_HOSTCODE_H
#define SYCLECT_RECORD_HOSTCODE_H

#include "ast/Constants.h"
#include "record/Record.h"

namespace syclect::record {

using namespace ast;

/// Adds what S tells to PicksDevices, UsesDefaultSelector and SelectedTypes.
void addSelection(const Index &Code, const clang::Stmt *S, Record &Result);

/// It scores devices for a class derived from SYCL 1.2.1's device_selector.
bool overridesSelector(const clang::FunctionDecl *Function);

/// The feature that E asks about; else empty. Naming an aspect counts as
/// asking, which spares a special case for each way to hand it to has().
llvm::StringRef askedFeatureOf(const clang::Expr *E,
                               const clang::ASTContext &AST);

/// E asks for a vector width and multiplies it. A width is zero for a missing
/// type, but serves here as a size.
bool onlyTunes(const Index &Code, const clang::Expr *E);

} // namespace syclect::record

#endif
