// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Small questions about statements, calls and types.

#ifndef SYCLECT_AST_CALLS_H
#define SYCLECT_AST_CALLS_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace syclect::requirements {

/// Appends the parts of S that run with it: default arguments too, but not a
/// lambda's body, an unevaluated operand or a discarded branch.
void appendParts(const clang::Stmt *S, const clang::ASTContext &AST,
                 llvm::SmallVectorImpl<const clang::Stmt *> &Parts);

/// Visits S and all its parts, in source order and without recursion.
void forEachPart(const clang::Stmt *S, const clang::ASTContext &AST,
                 llvm::function_ref<void(const clang::Stmt *)> Visit);

/// Of a call or construction, without the object of a member operator.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::Expr *Call);

/// The object of a member call or member operator; else null.
const clang::Expr *objectOf(const clang::Expr *Call);

/// The declared and instantiated call operators of a class, or of its bases.
llvm::SmallVector<const clang::FunctionDecl *, 1>
callOperatorsOf(const clang::CXXRecordDecl *Class);

/// The user's functions that a library may call when it is handed Argument.
llvm::SmallVector<const clang::FunctionDecl *, 1>
callbacksOf(const clang::Expr *Argument);

/// Whether a namespace of this name holds D, however deep.
bool isInNamespace(const clang::Decl *D, llvm::StringRef Name);

/// Null if Type is no specialization or its first argument no type.
clang::QualType firstTemplateType(clang::QualType Type);

/// Empty unless Argument is the value of an enumerator.
llvm::StringRef enumeratorOf(const clang::TemplateArgument &Argument);
llvm::StringRef enumeratorOf(clang::QualType Enum, int64_t Value);

} // namespace syclect::requirements

#endif
