// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/Checks.h"

#include "checks/CheckContext.h"

namespace syclect::checks {

Checker::Checker(clang::Preprocessor &Source, const Options &Chosen)
    : Chosen(Chosen), Spelled(Source) {}

std::vector<UnguardedQuery>
Checker::run(clang::ASTContext &AST, llvm::ArrayRef<KernelCode> Kernels) const {
  // Most files have nothing to check, and then pay for no walk. The tokens of
  // a precompiled header were not seen.
  if (Spelled.Names.empty() && !AST.getExternalSource() &&
      llvm::none_of(Kernels, std::mem_fn(&KernelCode::UsesFp64)))
    return {};
  CheckContext File{AST, Spelled, Kernels};
#define CHECK(ID, NAME, SEVERITY) check##ID(File);
#include "checks/Checks.def"
  emit(std::move(File.Findings), Chosen, AST);
  return std::move(File.Unguarded);
}

} // namespace syclect::checks
