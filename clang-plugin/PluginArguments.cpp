// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "PluginArguments.h"

#include "selector/Requirement.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

namespace syclect {
namespace {

/// No quoting of ">=" suits both a Makefile and a shell's $(...), so
/// `syclect flags` writes such characters as %XX.
std::string unescape(std::string_view Text) {
  std::string Plain;
  for (size_t I = 0; I < Text.size(); ++I) {
    if (Text[I] == '%' && I + 2 < Text.size() &&
        llvm::isHexDigit(Text[I + 1]) && llvm::isHexDigit(Text[I + 2])) {
      Plain +=
          static_cast<char>(llvm::hexFromNibbles(Text[I + 1], Text[I + 2]));
      I += 2;
    } else {
      Plain += Text[I];
    }
  }
  return Plain;
}

} // namespace

Expected<> PluginArguments::apply(std::string_view Argument) {
  auto [Key, Value] = llvm::StringRef(Argument).split('=');
  const std::string Name = lower(trim(Key));

  if (bool IsPreference = Name == "prefer"; IsPreference || Name == "require") {
    std::string Text = unescape(trim(Value));
    auto Parsed =
        IsPreference ? parsePreferences(Text) : parseRequirements(Text);
    if (!Parsed)
      return Parsed.error();
    if (!Parsed->empty())
      Declarations.push_back({std::move(Text), {}, IsPreference});
    return {};
  }

  if (Name == "cache-size") {
    std::optional<uint64_t> Mebibytes = parseDecimal(trim(Value));
    if (!Mebibytes || *Mebibytes > UINT32_MAX)
      return Error{fmt::format("cache-size takes a number of MiB, not '{}'",
                               printable(Value))};
    CacheBytes = *Mebibytes << 20;
    return {};
  }

  if (llvm::is_contained({"disable", "enable", "error", "no-error"}, Name))
    return Checks.apply(Argument);
  return Error{fmt::format("unknown option '{}'; choose from disable, enable, "
                           "error, no-error, require, prefer or cache-size",
                           printable(Key))};
}

} // namespace syclect
