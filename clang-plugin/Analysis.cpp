// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"

#include "record/Collect.h"

namespace syclect {

Analysis::Analysis(clang::Preprocessor &Source, const checks::Options &Chosen)
    : Checker(Source, Chosen), Attributes(Source) {
  // The preprocessor takes one watcher, and hands it the parser's own token.
  Source.setTokenWatcher([this](const clang::Token &Next) {
    Checker.observe(Next);
    Attributes.observe(const_cast<clang::Token &>(Next));
  });
}

Record Analysis::run(clang::ASTContext &AST) const {
  return requirements::collectRecord(AST, Attributes, Checker);
}

} // namespace syclect
