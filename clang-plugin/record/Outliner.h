// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Turns a file's host code into its outline. OutlineStatements.cpp,
/// OutlineExpressions.cpp and OutlineCalls.cpp each hold a part.

#ifndef SYCLECT_RECORD_OUTLINER_H
#define SYCLECT_RECORD_OUTLINER_H

#include "ast/Constants.h"
#include "record/OutlineWriter.h"
#include "record/Record.h"

#include "clang/AST/StmtCXX.h"

namespace syclect::requirements {

/// Indices into a record's kernels and host needs.
struct RecordIndices {
  /// By launch, by name class and by the class of the kernel's object.
  llvm::DenseMap<const void *, uint32_t> Kernels;
  llvm::DenseMap<const clang::Expr *, uint32_t> HostNeeds;
};

class Outliner {
public:
  Outliner(const UserCode &Code, const Record &Found,
           const RecordIndices &Indices)
      : Code(Code), Found(Found), Indices(Indices), Sizes(Code), Out(Code) {}

  Outline run();

private:
  using Op = Outline::Op;
  using Filler = OutlineWriter::Filler;

  void function(const clang::FunctionDecl *Function);
  void statement(const clang::Stmt *S);
  void conditional(const clang::IfStmt *If);
  void loop(const clang::Stmt *S);
  bool runsOnce(const clang::Expr *Condition) const;
  void switchOn(const clang::SwitchStmt *Switch);
  void returnWith(const clang::Expr *Value);
  void exitWith(const clang::Expr *Status);
  /// Runs Fill if the limits leave room, and else writes an Opaque.
  void nested(Filler Fill);

  /// Writes steps whose values together are that of E.
  void value(const clang::Expr *E, bool IsUsed = true);
  void expression(const clang::Expr *E, bool IsUsed);
  void discard(const clang::Expr *E);
  void choice(const clang::Expr *Condition, Filler Then, Filler Else);
  void binary(const clang::BinaryOperator *Binary, bool IsUsed);
  void lambda(const clang::LambdaExpr *Lambda);
  void aggregate(const clang::InitListExpr *List);
  void initialize(const clang::ValueDecl *Variable, const clang::Expr *Init);
  void read(const clang::ValueDecl *Variable);
  void write(const clang::ValueDecl *Variable, Filler Value);
  void assign(const clang::Expr *Target, Filler Value);
  bool isShared(const clang::ValueDecl *Variable) const;
  uint32_t newLocal();

  void call(const clang::Expr *Call, const clang::FunctionDecl *Callee,
            bool IsUsed);
  void operands(const clang::Expr *Call);
  void userCall(const clang::Expr *Call, const clang::FunctionDecl *Callee);
  void passTo(uint32_t Symbol, llvm::ArrayRef<const clang::Expr *> Arguments);
  void libraryCall(const clang::Expr *Call, const clang::FunctionDecl *Callee,
                   bool IsUsed);
  bool callBack(const clang::Expr *Call, bool IsSure);
  void construct(const clang::Expr *Call, const clang::CXXRecordDecl *Class);
  void askCompatibility(const clang::FunctionDecl *Callee);
  /// Also sees to it that the callee is outlined.
  uint32_t calleeSymbol(const clang::FunctionDecl *Callee);

  const UserCode &Code;
  const Record &Found;
  const RecordIndices &Indices;
  Constants Sizes;
  OutlineWriter Out;
  llvm::SetVector<const clang::FunctionDecl *> Wanted;

  /// Null while the file's variables are initialized.
  const clang::FunctionDecl *Current = nullptr;
  llvm::DenseMap<const clang::ValueDecl *, uint32_t> Locals;
  uint32_t LastLocal = 0;
  unsigned Depth = 0;
};

} // namespace syclect::requirements

#endif
