// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Views of expressions that hide how C++ happens to spell them.

#ifndef SYCLECT_AST_SYNTAX_H
#define SYCLECT_AST_SYNTAX_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

#include <optional>
#include <string>
#include <vector>

namespace syclect::checks {

/// A call of a function, member function, overloaded operator or constructor.
/// All empty for any other statement.
struct CallSite {
  explicit CallSite(const clang::Stmt *S);

  const clang::FunctionDecl *Callee = nullptr;
  const clang::Expr *Object = nullptr;
  /// In step with the callee's parameters.
  llvm::ArrayRef<const clang::Expr *> Arguments;

  llvm::StringRef name() const;
  bool isStd() const;
  std::optional<unsigned> positionOf(const clang::Expr *Argument) const;
  /// The callee with its body, if that is in the user's code.
  const clang::FunctionDecl *definition() const;
  /// The definition's parameter that takes Argument.
  const clang::ParmVarDecl *parameterFor(const clang::Expr *Argument) const;
};

/// A built-in or overloaded binary operator; Left is null for anything else.
struct Operation {
  explicit Operation(const clang::Stmt *S);

  clang::BinaryOperatorKind Kind = clang::BO_Comma;
  const clang::Expr *Left = nullptr;
  const clang::Expr *Right = nullptr;

  bool isComparison() const;
  const clang::Expr *operandBeside(const clang::Expr *Operand) const {
    return Operand == Left ? Right : Left;
  }
};

/// What S merely hands on, or null: the operand of a cast, a copy, std::move
/// or range<1>. A pointer counts as the thing it points to.
const clang::Expr *wrappedBy(const clang::Stmt *S);
const clang::Expr *unwrap(const clang::Expr *E);

/// The variable or data member that E names, once unwrapped. A structured
/// binding names its member.
const clang::ValueDecl *variableOf(const clang::Expr *E);
bool isLocal(const clang::ValueDecl *Variable);

/// The value of a constant number, truth value or enumerator.
std::optional<double> constantOf(const clang::Expr *E,
                                 const clang::ASTContext &AST);

/// The class or class template that Argument names, if it names one.
const clang::NamedDecl *declarationOf(const clang::TemplateArgument &Argument);

/// The template argument at Position of a class or function, if it is a type.
clang::QualType typeArgumentOf(const clang::Decl *D, unsigned Position = 0);

/// N, for a class such as range<N>.
std::optional<int64_t> integerArgumentOf(const clang::Decl *D);

/// Visits Root and all below it, without recursion, until Test holds.
bool anyWithin(const clang::Stmt *Root,
               llvm::function_ref<bool(const clang::Stmt *)> Test);
void forEachWithin(const clang::Stmt *Root,
                   llvm::function_ref<void(const clang::Stmt *)> Visit);

/// The words of an identifier in lower case: "maxSGSize_" is max, sg, size.
std::vector<std::string> wordsOf(llvm::StringRef Identifier);

inline bool isOneOf(llvm::StringRef Word,
                    std::initializer_list<llvm::StringRef> Words) {
  return llvm::is_contained(Words, Word);
}

} // namespace syclect::checks

#endif
