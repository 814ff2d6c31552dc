// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Errors in the one-line languages, shown under the text that holds them.

#ifndef SYCLECT_SELECTOR_MISTAKE_H
#define SYCLECT_SELECTOR_MISTAKE_H

#include "support/Expected.h"

#include <optional>
#include <span>
#include <string_view>

namespace syclect {

/// Longer selectors and requirement lists are refused unread.
inline constexpr size_t MaxTextSize = 16384;

std::optional<Error> checkSize(std::string_view Text);

/// The cause, then Text with a caret under Token (which points into it), then
/// the advice.
Error mistake(std::string_view Text, std::string_view Token,
              std::string_view Cause, std::string_view Advice);

/// "did you mean 'gpu'?" if Word is close to one of Names, else Otherwise.
std::string suggest(std::string_view Word,
                    std::span<const std::string_view> Names,
                    std::string_view Otherwise);

/// A token in quotes, cut short if it is long.
std::string quote(std::string_view Token);

/// Drops blanks and one pair of quotes around a whole value, as left by
/// container and batch files that do not interpret quotes.
std::string_view unwrap(std::string_view Text);

} // namespace syclect

#endif
