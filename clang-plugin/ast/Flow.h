// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Follows a value forwards through locals, members, globals and helpers.

#ifndef SYCLECT_AST_FLOW_H
#define SYCLECT_AST_FLOW_H

#include "ast/AnalyzedFile.h"

namespace syclect::ast {

/// An expression that holds the value that is being followed.
struct TrackedValue {
  const clang::Expr *Value = nullptr;
  /// The constant factor that it has been multiplied by on the way.
  double Scale = 1;
  /// The calls whose parameters it came in by, outermost first.
  llvm::SmallVector<const clang::Expr *, 2> Calls;
  /// Integer division has made it 0 if the source was below this.
  double ZeroBelow = 0;

  /// The same way in, for a value that is derived from this one.
  TrackedValue leadingTo(const clang::Expr *Derived) const {
    return {Derived, Scale, Calls, ZeroBelow};
  }
};

/// By default a value is followed to wherever it arrives unchanged on some
/// path, and lost in a variable that something else may adjust.
struct FlowRules {
  /// Only to where no other value can arrive.
  bool Certain = false;
  /// Also through multiplication, division and shifts by constants.
  bool Scaled = false;
  /// Also through std::min and its kin.
  bool Clamped = false;
  /// Not to where the code has compared it with something.
  bool Untested = false;
  /// The value is an address. It is also followed to addresses within the same
  /// memory, and a write through it leaves it as it is.
  bool OfPointer = false;
};

/// The same variable, table, query or getter.
bool areSameValue(const clang::Expr *A, const clang::Expr *B);

/// Has one entry for each expression, Source included, and none for the casts
/// around them. The search is bounded, so it may miss some.
std::vector<TrackedValue> follow(const AnalyzedFile &File,
                                 const TrackedValue &Source,
                                 FlowRules Rules = {});

/// The reads of Variable that get what was written at Where or, if that is
/// null, what the parameter Variable was given.
std::vector<const clang::Expr *> readsAfter(const AnalyzedFile &File,
                                            const clang::ValueDecl *Variable,
                                            const clang::Expr *Where);

/// The write that stores Stored for good in a global or a member, or in any
/// element of one that is a table. Its Variable is null for any other use.
struct Store {
  const clang::ValueDecl *Variable = nullptr;
  /// As in Write.
  const clang::Expr *Where = nullptr;
};
Store lastingStoreOf(const Index &Code, const TrackedValue &Stored);

/// The expressions that read Variable, or an element if it is a table.
std::vector<const clang::Expr *> readsOf(const AnalyzedFile &File,
                                         const clang::ValueDecl *Variable);

struct Element {
  TrackedValue Found;
  /// The subscript, if there is one.
  const clang::Expr *Position = nullptr;
  /// The variable of a loop over all elements.
  bool IsEach = false;
};

/// Where these copies of a container or a sycl::range have an element read.
std::vector<Element> elementsOf(const AnalyzedFile &File,
                                llvm::ArrayRef<TrackedValue> Containers);

/// The variable or member that E's value is assigned to or initialises.
const clang::ValueDecl *destinationOf(const Index &Code, const clang::Expr *E);

} // namespace syclect::ast

#endif
