// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The needs that a kernel states or its launch fixes, as opposed to those that
/// follow from its code.

#ifndef SYCLECT_RECORD_STATEDNEEDS_H
#define SYCLECT_RECORD_STATEDNEEDS_H

#include "ast/Attributes.h"
#include "ast/Constants.h"
#include "ast/Launch.h"

namespace syclect::requirements {

/// Adds from attributes, kernel properties, the launch's local size and its
/// local accessors. Functions holds the kernel and what it calls.
void addStatedNeeds(const Launch &Site,
                    llvm::ArrayRef<const clang::FunctionDecl *> Functions,
                    const UserCode &Code, const KernelAttributes &Attributes,
                    std::vector<Need> &Needs);

/// Keeps one need for each feature: the first certain one, or else the first.
size_t addNeed(std::vector<Need> &Needs, Need New);

} // namespace syclect::requirements

#endif
