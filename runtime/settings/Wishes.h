// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a user can ask for, by a variable or in a settings file.

#ifndef SYCLECT_SETTINGS_WISHES_H
#define SYCLECT_SETTINGS_WISHES_H

#include "plan/Plan.h"

#include <span>

namespace syclect {

enum class LogLevel { Normal, Quiet, Explain };

struct Wish {
  /// Its name in a file, and as an argument in Python: "per_rank".
  std::string_view Key;
  std::string_view Variable;
  /// Says what is wrong with a value.
  Expected<> (*Check)(std::string_view Value);
  /// Joins the items of an array.
  std::string_view Separator = ",";

  /// The same, where an empty value asks for nothing.
  Expected<> check(std::string_view Value) const {
    return Value.empty() ? Expected<>() : Check(Value);
  }
};

std::span<const Wish> allWishes();

/// Null if there is none of that key.
const Wish *findWish(std::string_view Key);

/// An empty text gives the default.
Expected<Policy> parsePolicy(std::string_view Text);
Expected<LogLevel> parseLogLevel(std::string_view Text);
/// Absent if devices are not to be shared out.
Expected<std::optional<RankMode>> parsePerRank(std::string_view Text);

} // namespace syclect

#endif
