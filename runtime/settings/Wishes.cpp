// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a user can ask for.

#include "settings/Wishes.h"

#include "selector/Mistake.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

template <class T>
using Meanings = std::initializer_list<std::pair<std::string_view, T>>;

/// An empty text means what the first word does.
template <class T>
Expected<T> parseWord(std::string_view Text, Meanings<T> Known) {
  std::string Word = lower(unwrap(Text));
  std::vector<std::string> Words;
  for (const auto &[Spelling, Meaning] : Known) {
    if (Word.empty() || Word == Spelling)
      return Meaning;
    Words.emplace_back(Spelling);
  }
  return Error{
      fmt::format("{}: it is not one of {}", quote(Word), join(Words, ", "))};
}

Expected<Policy> parsePolicy(std::string_view Text) {
  using enum Policy;
  return parseWord<Policy>(Text, {{nameOf(Auto), Auto},
                                  {nameOf(Strict), Strict},
                                  {nameOf(Selector), Selector},
                                  {nameOf(Off), Off}});
}

Expected<LogLevel> parseLogLevel(std::string_view Text) {
  using enum LogLevel;
  return parseWord<LogLevel>(
      Text, {{"normal", Normal}, {"quiet", Quiet}, {"explain", Explain}});
}

Expected<RankMode> parsePerRank(std::string_view Text) {
  constexpr RankMode No, Yes{.IsOn = true}, Tiles{.IsOn = true, .Tiles = true},
      Peers{.IsOn = true, .Peers = true};
  RankMode All;
  for (std::string_view Word : split(unwrap(Text), ',')) {
    Expected<RankMode> One = parseWord<RankMode>(Word, {{"0", No},
                                                        {"1", Yes},
                                                        {"no", No},
                                                        {"yes", Yes},
                                                        {"false", No},
                                                        {"true", Yes},
                                                        {"off", No},
                                                        {"on", Yes},
                                                        {"tiles", Tiles},
                                                        {"peers", Peers}});
    if (!One)
      return One;
    All = {All.IsOn || One->IsOn, All.Tiles || One->Tiles,
           All.Peers || One->Peers};
  }
  return All;
}

/// For a member that holds its own error.
template <auto Member, auto Parse>
Expected<> parseList(const Wish &Written, Wishes &Into) {
  const auto &Parsed = Into.*Member = Parse(Written.Text);
  return Parsed ? Expected<>() : Parsed.error();
}

/// For a member that keeps its default after a mistake.
template <auto Member, auto Parse>
Expected<> parseSwitch(const Wish &Written, Wishes &Into) {
  auto Parsed = Parse(Written.Text);
  if (Parsed) {
    Into.*Member = *Parsed;
    return {};
  }
  Into.Problems.push_back(
      fmt::format("ignoring {}={}", Written.Source, Parsed.error().Message));
  return Parsed.error();
}

constexpr std::array WishKinds{
    WishKind{"selector", SelectorVariable,
             parseList<&Wishes::Selection, parseSelector>, ";"},
    WishKind{"require", "SYCLECT_REQUIRE",
             parseList<&Wishes::Requirements, parseRequirements>},
    WishKind{"prefer", "SYCLECT_PREFER",
             parseList<&Wishes::Preferences, parsePreferences>},
    WishKind{"policy", "SYCLECT_POLICY",
             parseSwitch<&Wishes::Mode, parsePolicy>},
    WishKind{"log", "SYCLECT_LOG", parseSwitch<&Wishes::Log, parseLogLevel>},
    WishKind{"per_rank", "SYCLECT_PER_RANK",
             parseSwitch<&Wishes::PerRank, parsePerRank>},
};

} // namespace

std::string_view nameOf(Policy Mode) {
  constexpr std::array Names{"auto", "strict", "selector", "off"};
  return Names[size_t(Mode)];
}

Expected<> Wishes::set(std::string_view Key, const Wish &Written) {
  const WishKind &Kind = *findWishKind(Key);
  Given[Kind.Key] = Written;
  return Kind.Parse(Written, *this);
}

const Wish *Wishes::find(std::string_view Key) const {
  auto Found = Given.find(Key);
  return Found == Given.end() ? nullptr : &Found->second;
}

Expected<> WishKind::check(const std::string &Text) const {
  return Text.empty() ? Expected<>() : Wishes().set(Key, {Text});
}

std::span<const WishKind> wishKinds() { return WishKinds; }

const WishKind *findWishKind(std::string_view Key) {
  const auto *Found = std::ranges::find(WishKinds, Key, &WishKind::Key);
  return Found == WishKinds.end() ? nullptr : Found;
}

} // namespace syclect
