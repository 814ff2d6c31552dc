// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A header compiled by our Clang, kept in the user's cache.

#ifndef SYCLECT_TOOL_PRECOMPILEDHEADER_H
#define SYCLECT_TOOL_PRECOMPILEDHEADER_H

#include "ast/Attributes.h"
#include "tool/Invocation.h"
#include "tool/Stamp.h"

#include <map>

namespace syclect {

struct PrecompiledHeader {
  /// No other header has had it, or will.
  std::string Name;
  /// Empty if the source has errors.
  std::string Path;
  Stamps Files;
  /// Every identifier that Clang came across, each followed by a newline.
  std::string Identifiers;
  /// Likewise each name of a header that was sought along the search paths.
  std::string Sought;
  /// Their locations are those of the parse that built the header.
  std::vector<ast::KernelAttribute> Attributes;

  auto fields() { return std::tie(Files, Identifiers, Sought, Attributes); }

  /// Nothing if it is gone, or if one of its files has changed.
  static std::optional<PrecompiledHeader> named(const std::string &Name);

  /// Compiles Source with the language and the search paths of Like, unless the
  /// cache has the result. Nothing if the cache cannot be used. Base is empty,
  /// or the Path of a header that this one continues.
  static std::optional<PrecompiledHeader> get(const Invocation &Like,
                                              const std::string &Base,
                                              const std::string &Source,
                                              uint64_t CacheBytes);
};

} // namespace syclect

#endif
