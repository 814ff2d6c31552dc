// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Tells the size of a problem from a number that was chosen for a work-group.

#ifndef SYCLECT_AST_PROBLEMSIZE_H
#define SYCLECT_AST_PROBLEMSIZE_H

#include "ast/AnalyzedFile.h"

namespace syclect::ast {

/// Nothing in the file keeps E below the device's largest work-group, so to
/// clamp that limit by E does not lower it for all inputs. False when in doubt.
bool mayReachDeviceLimit(const AnalyzedFile &File, const clang::Expr *E);

} // namespace syclect::ast

#endif
