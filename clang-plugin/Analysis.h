// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one analysis behind the plugin and the tool.

#ifndef SYCLECT_ANALYSIS_H
#define SYCLECT_ANALYSIS_H

#include "ast/Attributes.h"
#include "checks/Options.h"
#include "checks/SharedValues.h"
#include "checks/Spellings.h"
#include "record/Record.h"

namespace syclect {

class Analysis {
public:
  /// Must come before parsing.
  Analysis(clang::Preprocessor &Source, const checks::Options &Chosen);
  Analysis(const Analysis &) = delete;

  /// An attribute in a precompiled header. Must come after parsing.
  void add(ast::KernelAttribute Attribute) {
    Attributes.add(std::move(Attribute));
  }

  /// Reports the findings through the AST's diagnostics. The AST may have
  /// errors, but then the record is empty. Others is null for a file on its
  /// own.
  Record run(clang::ASTContext &AST, checks::Exchange *Others = nullptr) const;

private:
  checks::Options Chosen;
  checks::Spellings Spelled;
  ast::KernelAttributes Attributes;
};

} // namespace syclect

#endif
