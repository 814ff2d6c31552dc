// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An index of the code that the user wrote, as instantiated. It leaves system
/// headers alone, which may be a precompiled header that is costly to load.

#ifndef SYCLECT_RECORD_USERCODE_H
#define SYCLECT_RECORD_USERCODE_H

#include "ast/Calls.h"
#include "model/Need.h"

#include "llvm/ADT/SetVector.h"

namespace syclect::requirements {

class UserCode {
public:
  explicit UserCode(clang::ASTContext &AST);

  /// A call, a construction, or a mention of a function or of SYCL's variables.
  struct Use {
    const clang::Expr *What;
    /// The function or global variable that holds it.
    const clang::NamedDecl *In;
  };

  /// The user's, or a system header's that handles SYCL objects or lambdas for
  /// the user, as a header-only library of kernels does.
  bool isFollowed(const clang::FunctionDecl *Function) const;
  /// Whether the object file may hold it.
  bool isLive(const clang::NamedDecl *D) const {
    return Live.contains(D->getCanonicalDecl());
  }
  /// Whether other files may use this very definition.
  bool isExported(const clang::FunctionDecl *Function) const;
  bool isCaptured(const clang::VarDecl *Variable) const {
    return Captured.contains(Variable);
  }
  bool isOnlyRead(const clang::VarDecl *Variable) const {
    return OtherMentions.lookup(Variable) == 0;
  }
  bool isAddressTaken(const clang::FunctionDecl *Function) const {
    return OtherMentions.lookup(Function->getCanonicalDecl()) > 0;
  }
  /// What this file passes for it; empty if it may be called indirectly.
  llvm::SmallVector<const clang::Expr *, 2>
  argumentsFor(const clang::ParmVarDecl *Parameter) const;

  /// Where a macro is used, with -ffile-prefix-map applied.
  Location locate(clang::SourceLocation Where) const;

  clang::ASTContext &AST;
  /// Definitions, lambdas among them.
  llvm::SetVector<const clang::FunctionDecl *> Functions;
  /// Those with static storage and an initializer, in functions too.
  std::vector<const clang::VarDecl *> Statics;
  std::vector<Use> Uses;

private:
  void addDeclaration(const clang::Decl *D);
  void addFunction(const clang::FunctionDecl *Function);
  void index(const clang::Stmt *S, const clang::NamedDecl *In);
  void indexLambda(const clang::LambdaExpr *Lambda, const clang::NamedDecl *In);
  void indexCall(const clang::Expr *Call, const clang::FunctionDecl *Callee,
                 const clang::NamedDecl *In);
  void countMention(const clang::Expr *E, int Change);
  void findLive();

  llvm::DenseSet<const clang::VarDecl *> Captured;
  /// The functions that each function or variable calls or names.
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Decl *>>
      Mentions;
  llvm::SetVector<const clang::Decl *> Live;
  /// Mentions, less those that only read.
  llvm::DenseMap<const clang::Decl *, int> OtherMentions;
  llvm::DenseMap<const clang::FunctionDecl *,
                 llvm::SmallVector<const clang::Expr *, 1>>
      Calls;
};

} // namespace syclect::requirements

#endif
