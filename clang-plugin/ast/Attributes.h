// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Reads reqd_sub_group_size, reqd_work_group_size and device_has from the
/// stream of tokens.
///
/// Upstream Clang drops these attributes unparsed. A plugin cannot add them
/// either: after a lambda's parameters they belong to its type, where Clang
/// rejects any attribute of a plugin.

#ifndef SYCLECT_AST_ATTRIBUTES_H
#define SYCLECT_AST_ATTRIBUTES_H

#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"

namespace syclect::ast {

struct KernelAttribute {
  enum Meaning { SubGroupSize, WorkGroupSize, DeviceHas } Kind;
  clang::SourceLocation Where;
  /// What stands between the parentheses, with macros expanded and without
  /// spaces.
  std::string Arguments;
  /// The punctuation before the declaration, and the { or ; that ends it.
  clang::SourceLocation Start, End;
  bool IsOnDefinition = false;

  /// Takes the name of an attribute or of a property.
  static std::optional<Meaning> meaningOf(llvm::StringRef Name);
};

class KernelAttributes {
public:
  explicit KernelAttributes(clang::Preprocessor &Source) : Source(Source) {}

  /// Takes each token before the parser does. When parsing as SYCL, it renames
  /// the spellings that Clang takes for OpenCL's and would reject.
  void observe(clang::Token &Next);

  /// The tokens of a precompiled header do not come by again, so whoever builds
  /// one keeps all() and hands them to add() after the parse that uses it.
  llvm::ArrayRef<KernelAttribute> all() const { return Found; }
  void add(KernelAttribute Attribute);

  /// Those on any declaration of the function, or of its template.
  llvm::SmallVector<const KernelAttribute *, 2>
  of(const clang::FunctionDecl *Function) const;

private:
  void observeInAttribute(clang::Token &Next);
  void endDeclaration(const clang::Token &End);
  void enter(size_t Index);

  clang::Preprocessor &Source;
  std::vector<KernelAttribute> Found;
  /// Indices into Found, by their End if that is a brace.
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<size_t, 2>> ByBody;
  std::vector<size_t> OnPrototypes;

  size_t Ended = 0;
  clang::SourceLocation Boundary;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  /// The brackets that are open since an attribute began, and how many were at
  /// the name whose arguments are being read.
  unsigned Nesting = 0;
  std::optional<unsigned> Reading;
};

} // namespace syclect::ast

#endif
