// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a user can ask for.

#include "settings/Wishes.h"

#include "selector/Mistake.h"
#include "selector/Requirement.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

/// Its position among Words; 0 for an empty text.
template <class Result>
Expected<Result> parseWord(std::string_view Text,
                           std::initializer_list<std::string_view> Words) {
  std::string Word = lower(unwrap(Text));
  const auto *Found = std::ranges::find(Words, Word);
  if (Found != Words.end() || Word.empty())
    return Result(Word.empty() ? 0 : Found - Words.begin());
  return Error{fmt::format("{}: it is not one of {}", quote(Word),
                           join({Words.begin(), Words.end()}, ", "))};
}

template <auto Parse> Expected<> checkBy(std::string_view Value) {
  auto Parsed = Parse(Value);
  return Parsed ? Expected<>() : Parsed.error();
}

constexpr std::array WishTable{
    Wish{"selector", SelectorVariable, checkBy<parseSelector>, ";"},
    Wish{"require", "SYCLECT_REQUIRE", checkBy<parseRequirements>},
    Wish{"prefer", "SYCLECT_PREFER", checkBy<parsePreferences>},
    Wish{"policy", "SYCLECT_POLICY", checkBy<parsePolicy>},
    Wish{"log", "SYCLECT_LOG", checkBy<parseLogLevel>},
    Wish{"per_rank", "SYCLECT_PER_RANK", checkBy<parsePerRank>},
};

} // namespace

std::span<const Wish> allWishes() { return WishTable; }

const Wish *findWish(std::string_view Key) {
  const auto *Found = std::ranges::find(WishTable, Key, &Wish::Key);
  return Found == WishTable.end() ? nullptr : Found;
}

Expected<Policy> parsePolicy(std::string_view Text) {
  return parseWord<Policy>(Text,
                           {nameOf(Policy::Auto), nameOf(Policy::Strict),
                            nameOf(Policy::Selector), nameOf(Policy::Off)});
}

Expected<LogLevel> parseLogLevel(std::string_view Text) {
  return parseWord<LogLevel>(Text, {"normal", "quiet", "explain"});
}

Expected<std::optional<RankMode>> parsePerRank(std::string_view Text) {
  constexpr size_t Tiles = 8, Peers = 9;
  std::optional<RankMode> Mode;
  for (std::string_view Word : split(unwrap(Text), ',')) {
    // Every second switch says yes.
    Expected<size_t> Which =
        parseWord<size_t>(Word, {"0", "1", "no", "yes", "false", "true", "off",
                                 "on", "tiles", "peers"});
    if (!Which)
      return Which.error();
    if (*Which % 2 == 1 || *Which == Tiles)
      Mode = {*Which == Tiles || (Mode && Mode->Tiles),
              *Which == Peers || (Mode && Mode->Peers)};
  }
  return Mode;
}

} // namespace syclect
