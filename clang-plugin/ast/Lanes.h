// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How many items a kernel takes a sub-group to have, though nothing requires
/// that size. The sub-group-guess check reports it, and the record keeps it.

#ifndef SYCLECT_AST_LANES_H
#define SYCLECT_AST_LANES_H

#include "ast/AnalyzedFile.h"

namespace syclect::ast {

/// One place where the kernel's result is wrong with fewer lanes than Count.
struct AssumedLanes {
  /// A power of two.
  int64_t Count = 0;
  enum Evidence {
    /// A shuffle reaches that far.
    Shuffle,
    /// An item's id modulo Count is taken for its lane.
    IdAsLane,
    /// A work-group, or a row of one, is taken for one sub-group.
    WorkGroup
  } Kind = Shuffle;
  /// The number that says so.
  const clang::Expr *Number = nullptr;
  /// The operation that relies on it.
  const clang::Expr *Reliant = nullptr;
};

/// Empty for a kernel that may require its sub-group size.
std::vector<AssumedLanes> lanesAssumedBy(const AnalyzedFile &File,
                                         const Launch &Kernel);

/// The launch follows a test that may tell the size of the device's sub-groups,
/// such as one of its vendor.
bool followsTestOfLanes(const AnalyzedFile &File, const Launch &Kernel);

} // namespace syclect::ast

#endif
