// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which precompiled headers can stand for the start of a file.

#ifndef SYCLECT_TOOL_CACHEDHEADERS_H
#define SYCLECT_TOOL_CACHEDHEADERS_H

#include "tool/PrecompiledHeader.h"
#include "tool/Prologue.h"

namespace syclect {

/// -I or -iquote. A header is built without those folders, unless they may hold
/// a file that it sought.
bool isUserSearch(llvm::StringRef Option);

/// Names is as in PrecompiledHeader::Sought.
bool mayHoldAny(const std::string &Folder, llvm::StringRef Names);

/// The SYCL header, then one that continues it with the file's other libraries,
/// as far as they can be had. Each has seen all the macros and folders that
/// would bear on it in the file, and as few others as can be, so that many
/// files share it.
std::vector<PrecompiledHeader> cachedHeadersFor(const Invocation &What,
                                                const Prologue &Start,
                                                uint64_t CacheBytes);

} // namespace syclect

#endif
