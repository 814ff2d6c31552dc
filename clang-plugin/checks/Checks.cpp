// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/Checks.h"

namespace syclect::checks {

Checker::Checker(clang::Preprocessor &, const Options &Chosen)
    : Chosen(Chosen) {}

std::vector<UnguardedQuery> Checker::run(clang::ASTContext &,
                                         llvm::ArrayRef<KernelCode>) const {
  return {};
}

} // namespace syclect::checks
