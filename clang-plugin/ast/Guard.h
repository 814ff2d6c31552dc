// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Decides whether the program has made sure of something before a statement.

#ifndef SYCLECT_AST_GUARD_H
#define SYCLECT_AST_GUARD_H

#include "ast/AnalyzedFile.h"

namespace syclect::ast {

/// The test that the program should have made.
struct ExpectedTest {
  /// The aspects of which the device must have one. May be empty.
  std::vector<llvm::StringRef> Aspects;
  /// The descriptors and SYCL functions, by name, whose answer tells as much.
  /// A descriptor whose Feature is one of the aspects need not be listed.
  std::vector<llvm::StringRef> OtherQuestions;
  /// The device, if known. A test of what is clearly another does not count.
  const clang::Expr *Device = nullptr;
  /// A handler that lets the program go on is as good as the test.
  bool OrCatch = true;
};

/// When in doubt, says that there is a guard: a flag that another file sets may
/// well hold the test, and its helper may well end the program.
class Guard {
public:
  Guard(const AnalyzedFile &File, ExpectedTest Wanted)
      : File(File), Code(File.Code), Wanted(std::move(Wanted)) {}

  /// By a test or a catch in the function of S, or in each of its callers.
  bool protects(const clang::Stmt *S);
  /// Root's value, or the choice of it, depends on such a test.
  bool influences(const clang::Expr *Root);
  /// Such a test has a say in whether S runs, whichever way.
  bool isTestedBefore(const clang::Stmt *S);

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

  const AnalyzedFile &File;
  const Index &Code;
  const ExpectedTest Wanted;
  llvm::DenseSet<const clang::FunctionDecl *> Entered;
  /// What influences() has searched in vain.
  llvm::DenseSet<const void *> Searched;
  unsigned Depth = 0;
  unsigned Steps = 0;
};

} // namespace syclect::ast

#endif
