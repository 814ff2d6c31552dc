// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Allocations of USM, and the uses of that memory that only some devices
/// allow.

#ifndef SYCLECT_AST_ALLOCATIONS_H
#define SYCLECT_AST_ALLOCATIONS_H

#include "ast/Flow.h"

namespace syclect::ast {

/// "device", "host" or "shared" for a call or a construction that allocates
/// USM; else empty.
llvm::StringRef allocatedKindOf(const AnalyzedFile &File, const clang::Stmt *S);

/// Host code reads or writes device memory.
struct HostAccess {
  const clang::Expr *Allocation = nullptr;
  /// The pointer, where it is used.
  TrackedValue Pointer;
  /// It is in main, or in what main calls, and in no branch.
  bool IsUnconditional = false;
};

/// The first for each allocation in each function. Leaves out an access that
/// may follow a test of the device or of the kind of memory.
std::vector<HostAccess> findHostAccesses(const AnalyzedFile &File);

/// An atomic_ref with system scope, to host or shared memory.
struct SystemAtomic {
  const clang::Expr *Reference = nullptr;
  /// As from allocatedKindOf().
  llvm::StringRef Kind;
  /// The function that has the pointer from the host.
  const clang::FunctionDecl *In = nullptr;
};

std::vector<SystemAtomic> findSystemAtomics(const AnalyzedFile &File);

} // namespace syclect::ast

#endif
