// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Appends steps to an outline, and numbers its symbols.

#ifndef SYCLECT_RECORD_OUTLINEWRITER_H
#define SYCLECT_RECORD_OUTLINEWRITER_H

#include "ast/Index.h"
#include "record/Outline.h"

#include "clang/AST/Mangle.h"

namespace syclect::record {

using namespace ast;

inline uint32_t operandOf(Outline::Status Kind) {
  return static_cast<uint32_t>(Kind);
}

class OutlineWriter {
public:
  using Op = Outline::Op;
  /// Writes any number of steps, side by side.
  using Filler = llvm::function_ref<void()>;

  explicit OutlineWriter(clang::ASTContext &AST) : Names(AST) {}

  void leaf(Op Kind, uint32_t Operand = 0);
  void ask(llvm::StringRef Feature);
  void node(Op Kind, uint32_t Operand, Filler Fill);
  /// Writes nothing, and returns false, if Fill writes nothing.
  bool nodeIfFilled(Op Kind, uint32_t Operand, Filler Fill);
  /// Writes exactly one step, which has the value of all that Fill writes.
  void one(Filler Fill);
  /// Writes what Fill does, less the reads of locals.
  void unused(Filler Fill);
  /// Likewise, and it adds nothing to the value of the step around it.
  void valueless(Filler Fill);
  /// With no step in any arm, it leaves only the condition.
  void branch(Filler Condition, size_t Arms,
              llvm::function_ref<void(size_t)> FillArm);
  void branch(Filler Condition, Filler Then, Filler Else);
  /// Fill may or may not run.
  void maybe(Filler Fill);
  void breakable(bool IsLoop, Filler Fill);
  void leave(bool OnlyLoop);

  /// There is no room for what one more statement or expression may nest.
  bool isTooDeep() const { return Depth + 10 > Outline::MaxDepth; }

  uint32_t symbolOf(const clang::NamedDecl *D);
  /// What a function hands out through a pointer or reference.
  uint32_t outputSymbolOf(const clang::FunctionDecl *Function,
                          unsigned Position);
  /// What a virtual call of Method calls.
  uint32_t dispatchSymbolOf(const clang::CXXMethodDecl *Method);

  void function(Outline::Role Kind, std::vector<uint32_t> Symbols, Filler Fill);
  Outline take() { return std::move(Result); }

private:
  struct Breakable {
    bool IsLoop, IsNeeded = false;
  };

  uint64_t hashOf(const clang::NamedDecl *D);
  void unwrap(size_t At);

  clang::ASTNameGenerator Names;
  Outline Result;
  llvm::DenseMap<const clang::Decl *, uint32_t> Direct, Dispatched;
  llvm::DenseMap<std::pair<uint32_t, unsigned>, uint32_t> Outputs;
  llvm::SmallVector<Outline::Step, 0> Steps;
  std::vector<Breakable> Breakables;
  unsigned Depth = 0;
};

} // namespace syclect::record

#endif
