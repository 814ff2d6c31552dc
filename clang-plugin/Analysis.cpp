// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"

#include "requirements/Collect.h"

namespace syclect {

Analysis::Analysis(clang::Preprocessor &Source, const checks::Options &Chosen)
    : Checker(Source, Chosen) {}

Record Analysis::run(clang::ASTContext &AST) const {
  Checker.run(AST, {});
  return {};
}

} // namespace syclect
