// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a function has tested by the time it reaches a statement.

#ifndef SYCLECT_AST_CONDITIONS_H
#define SYCLECT_AST_CONDITIONS_H

#include "ast/Index.h"

#include <map>

namespace syclect::ast {

struct Condition {
  const clang::Expr *Test = nullptr;
  /// Absent where the test has a say but its outcome is not clear: the value
  /// of a switch, or what a helper that can throw was given.
  std::optional<bool> Outcome;
};

/// Errs towards more conditions, since each can only silence a check: a branch
/// that may leave counts as leaving.
class Conditions {
public:
  explicit Conditions(const Index &Code) : Code(Code) {}

  /// From the branches around S and the early exits before it. A lambda
  /// inherits those of the place where it is written.
  std::vector<Condition> at(const clang::Stmt *S);

  /// The tests by which Function throws, or ends the program.
  llvm::ArrayRef<Condition> enforcedBy(const clang::FunctionDecl *Function);

  /// S is in a try block that catches SYCL's exceptions and goes on. A handler
  /// that only prints and exits is as good as none.
  bool isCaught(const clang::Stmt *S) const;
  /// A and B are in different branches of one `if`, `?:` or `switch`.
  bool areExclusive(const clang::Stmt *A, const clang::Stmt *B) const;

private:
  /// The least that a jump must leave to count.
  enum class Exit { Block, Function, Caller };

  llvm::ArrayRef<Condition> after(const clang::Stmt *S);
  void collectAfter(const clang::Stmt *S, Exit Least,
                    std::vector<Condition> &Found);
  void collectWithin(const clang::Stmt *S, std::vector<Condition> &Found);

  bool mayLeave(const clang::Stmt *S, Exit Least);
  bool mayNotReturn(const clang::Stmt *Call);
  bool endsMain(const clang::CXXTryStmt *Try) const;

  const Index &Code;
  std::map<const clang::Stmt *, std::vector<Condition>> After;
  std::map<const clang::FunctionDecl *, std::vector<Condition>> Enforced;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Throws;
  unsigned Depth = 0;
};

} // namespace syclect::ast

#endif
