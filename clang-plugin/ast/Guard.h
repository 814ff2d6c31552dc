// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Decides whether the program has made sure of something before a statement.

#ifndef SYCLECT_AST_GUARD_H
#define SYCLECT_AST_GUARD_H

#include "checks/CheckContext.h"

namespace syclect::checks {

/// What there is to make sure of.
struct ExpectedTest {
  /// The aspects of which the device must have one. May be empty.
  std::vector<llvm::StringRef> Aspects;
  /// The descriptors and SYCL functions, by name, whose answer tells as much.
  std::vector<llvm::StringRef> OtherQuestions;
  /// The device, if known. A test of what is clearly another does not count.
  const clang::Expr *Device = nullptr;
};

/// When in doubt, says that there is a guard: a flag that is set elsewhere may
/// well hold the test.
class Guard {
public:
  Guard(CheckContext &File, ExpectedTest Wanted)
      : File(File), Code(File.Code), Wanted(std::move(Wanted)) {}

  /// By a test or a catch in the function of S, or in each of its callers.
  bool protects(const clang::Stmt *S);
  /// Root's value, or the choice of it, depends on such a test.
  bool influences(const clang::Expr *Root);

private:
  bool protectsInFunction(const clang::Stmt *S);
  bool protectsCallback(const clang::Stmt *S);
  bool isClassInvariant(const clang::FunctionDecl *Function);
  bool isEnsuredBy(llvm::ArrayRef<Condition> Known);
  bool implies(const clang::Expr *Test, bool Outcome);
  bool flagImplies(const clang::Expr *Flag, bool Outcome);
  bool callImplies(const clang::CallExpr *Call, bool Outcome);
  bool isEvidence(const clang::Stmt *S) const;
  bool isOtherDevice(const clang::Expr *Tested);
  void appendSources(const clang::ValueDecl *Variable,
                     llvm::SmallVectorImpl<const clang::Stmt *> &Sources);

  CheckContext &File;
  const Index &Code;
  const ExpectedTest Wanted;
  llvm::DenseSet<const clang::FunctionDecl *> Entered;
  /// What influences() has searched in vain.
  llvm::DenseSet<const void *> Searched;
  unsigned Depth = 0;
  unsigned Steps = 0;
};

} // namespace syclect::checks

#endif
