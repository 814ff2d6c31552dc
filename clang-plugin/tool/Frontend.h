// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One run of our own Clang.

#ifndef SYCLECT_TOOL_FRONTEND_H
#define SYCLECT_TOOL_FRONTEND_H

#include "tool/Finding.h"
#include "tool/Invocation.h"

#include "clang/Frontend/FrontendAction.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace syclect {

struct FrontendResult {
  std::vector<Finding> Findings;
  /// The first error of Clang's own; empty if there was none.
  std::string Error;
  /// That error is about the source, not about the options or the disk.
  bool ErrorIsInSource = false;
};

FrontendResult
runFrontend(const Invocation &What, const Invocation::Options &More,
            std::unique_ptr<clang::FrontendAction> Action,
            llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
                llvm::vfs::createPhysicalFileSystem());

} // namespace syclect

#endif
