// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// host-access: host code that reads or writes device memory.

#include "ast/Allocations.h"
#include "checks/CheckContext.h"

using namespace clang;

namespace syclect::checks {

void checkHostAccess(CheckContext &File) {
  for (const HostAccess &Each : findHostAccesses(File)) {
    const TrackedValue &Pointer = Each.Pointer;
    const Expr *Blamed =
        Pointer.Calls.empty() ? Pointer.Value : Pointer.Calls.front();
    Finding &Found =
        File.report(Check::HostAccess, Blamed->getExprLoc(),
                    "the host uses device memory, which crashes on a GPU with "
                    "memory of its "
                    "own; copy it with 'queue::memcpy', or allocate it with "
                    "'malloc_shared'");
    if (Blamed != Pointer.Value)
      Found.note(Pointer.Value->getExprLoc(), "the memory is used here");
    Found.note(Each.Allocation->getExprLoc(), "it is allocated here");
  }
}

} // namespace syclect::checks
