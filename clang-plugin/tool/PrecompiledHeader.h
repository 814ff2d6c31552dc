// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A header compiled by our Clang, kept in the user's cache.

#ifndef SYCLECT_TOOL_PRECOMPILEDHEADER_H
#define SYCLECT_TOOL_PRECOMPILEDHEADER_H

#include "tool/Invocation.h"

namespace syclect {

struct PrecompiledHeader {
  /// Empty if the source has errors.
  std::string Path;
  /// Every path that Clang looked at, whether it was there or not.
  std::vector<std::string> Files;
  /// Every identifier that Clang came across, each followed by a newline.
  std::string Identifiers;

  /// Compiles Source with the language and the search paths of Like, unless the
  /// cache has the result. Nothing if the cache cannot be used.
  static std::optional<PrecompiledHeader>
  get(const Invocation &Like, const std::string &Source, uint64_t CacheBytes);
};

} // namespace syclect

#endif
