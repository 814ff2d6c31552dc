// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a kernel does with its sub-groups.

#ifndef SYCLECT_AST_SUBGROUPUSE_H
#define SYCLECT_AST_SUBGROUPUSE_H

#include "ast/AnalyzedFile.h"

namespace syclect::ast {

struct SubGroupUse {
  /// The first operation in which the items of a sub-group exchange values.
  const clang::Expr *Collective = nullptr;
  /// The first barrier for a sub-group, and the first for the work-group.
  const clang::Expr *Barrier = nullptr;
  const clang::Expr *WorkGroupBarrier = nullptr;
  /// It asks for an item's number in its sub-group.
  bool KnowsLane = false;
  /// It asks how large its sub-groups are.
  bool KnowsSize = false;
  /// It asks which sub-group it is in, or how many there are.
  bool KnowsWhich = false;
  bool HasAtomics = false;
  /// The first `get_local_id(1) * Size` with the real size, which takes a row
  /// of the work-group for one sub-group.
  const clang::Expr *RowAsSubGroup = nullptr;

  /// It is written for sub-groups of any size. With atomics, the first lane of
  /// each can add up their results.
  bool adapts() const {
    return KnowsSize || KnowsWhich || (KnowsLane && HasAtomics);
  }
};

SubGroupUse subGroupUseOf(const AnalyzedFile &File, const Launch &Kernel);

/// A shuffle, a vote, a reduction or the like, over a sub-group.
bool isCollective(const CallSite &Call);

/// The distance or the lane that a shuffle or a broadcast is given; else null.
const clang::Expr *distanceOf(const CallSite &Call);

/// It asks for an item's number in its sub-group, its work-group or the range.
bool asksId(const CallSite &Call);
bool asksLane(const CallSite &Call);

/// `get_local_id` for any dimension but the last.
bool asksRow(const CallSite &Call);

/// Whether what is loaded from `Data[Id]` counts as worked out from Id.
enum class ThroughMemory { No, Yes };

/// Looks through arithmetic, variables, parameters and helpers.
bool isWorkedOutFrom(const AnalyzedFile &File, const clang::Expr *E,
                     llvm::function_ref<bool(const CallSite &)> IsSource,
                     ThroughMemory Loads = ThroughMemory::No);

/// Whether E is worked out from an item's number in its sub-group, or from its
/// number in its work-group or the whole range.
bool isFromLaneId(const AnalyzedFile &File, const clang::Expr *E);
bool isFromItemId(const AnalyzedFile &File, const clang::Expr *E);

} // namespace syclect::ast

#endif
