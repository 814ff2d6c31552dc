// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Telling that a file has changed without reading it.

#ifndef SYCLECT_TOOL_STAMP_H
#define SYCLECT_TOOL_STAMP_H

#include "tool/Invocation.h"

#include "llvm/Support/VirtualFileSystem.h"

#include <map>

namespace syclect {

/// Differs once the file is written, replaced, made or removed.
std::string stampOf(const std::string &Path);

/// Every path that Clang looked at, whether it was there or not, with its
/// stamp.
using Stamps = std::map<std::string, std::string>;

bool areCurrent(const Stamps &Files);

/// The real file system, which notes in Seen what is asked of it.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
stampingFileSystem(const Invocation &What, Stamps &Seen);

/// Tells two builds of this tool apart, and is alike in copies of one.
const std::string &identityOfTool();

} // namespace syclect

#endif
