// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whatever is wrong with a file costs no device. A mistake in its syntax costs
/// the file, and any other mistake the one setting.

#include "steer/SettingsFile.h"

#include "selector/Mistake.h"
#include "steer/Wishes.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

// toml++ 3.3 asserts things of its input, or under NDEBUG assumes them, that a
// malformed file breaks. Without either, it goes on to report the mistake.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(Holds) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#define TOML_FLOAT_CHARCONV 1
#define TOML_MAX_NESTED_VALUES 4
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace syclect {
namespace {

class SettingsReader {
public:
  SettingsReader(const std::string &Path, FileSettings &Into)
      : Path(printable(Path)), Into(Into) {}

  void read(std::string_view Text, std::span<const std::string> Names);

private:
  using Values = decltype(FileSettings::Values);

  std::optional<toml::table> parse(std::string_view Text);
  Values readTable(const toml::table &Table, bool IsTop);
  void readPrograms(const toml::node &Node);
  void complain(size_t Line, std::string_view What, std::string_view Why);

  std::string Path;
  FileSettings &Into;
  std::map<std::string, Values> Sections;
};

void SettingsReader::complain(size_t Line, std::string_view What,
                              std::string_view Why) {
  constexpr size_t MostProblems = 10;
  if (Into.Problems.size() < MostProblems)
    Into.Problems.push_back(
        fmt::format("{}:{}: ignoring {}: {}", Path, Line, What, Why));
}

std::optional<std::string> textOf(const toml::node &Node, const Wish &What) {
  if (const auto *Flag = Node.as_boolean())
    return **Flag ? "true" : "false";
  if (const auto *Number = Node.as_integer())
    return std::to_string(**Number);
  if (!Node.is_array())
    return Node.value<std::string>();
  std::vector<std::string> Items;
  for (const toml::node &Item : *Node.as_array()) {
    if (!Item.is_string())
      return std::nullopt;
    Items.push_back(**Item.as_string());
  }
  return join(Items, What.Separator);
}

std::string adviceOnKey(std::string_view Key) {
  std::vector<std::string_view> Keys;
  for (const Wish &Each : allWishes())
    Keys.push_back(Each.Key);
  std::string All = join({Keys.begin(), Keys.end()}, ", ");
  Keys.emplace_back("program");
  return suggest(Key, Keys, "the keys are " + All);
}

SettingsReader::Values SettingsReader::readTable(const toml::table &Table,
                                                 bool IsTop) {
  Values Found;
  for (const auto &[Written, Node] : Table) {
    size_t Line = Written.source().begin.line;
    std::string Key = lower(Written.str());
    std::ranges::replace(Key, '-', '_');
    const Wish *What = findWish(Key);
    if (IsTop && Key == "program") {
      readPrograms(Node);
    } else if (!What) {
      complain(Line, "the unknown key " + quote(Written.str()),
               IsTop || !Node.is_table()
                   ? adviceOnKey(Key)
                   : "a name with a dot needs quotes: [program.\"app.py\"]");
    } else if (std::optional<std::string> Text = textOf(Node, *What); !Text) {
      complain(Line, Key, "it must be a string or an array of strings");
    } else if (Expected<> Valid = What->check(*Text); !Valid) {
      complain(Line, Key, Valid.error().Message);
    } else if (!Found
                    .emplace(What->Key,
                             Setting{*Text, fmt::format("{}:{}", Path, Line)})
                    .second) {
      complain(Line, Key, "it is set twice");
    }
  }
  return Found;
}

void SettingsReader::readPrograms(const toml::node &Node) {
  constexpr std::string_view Advice =
      "write [program.\"NAME\"] above its settings";
  if (!Node.is_table())
    return complain(Node.source().begin.line, "'program'", Advice);
  for (const auto &[Name, Section] : *Node.as_table())
    if (Section.is_table())
      Sections[std::string(Name.str())] =
          readTable(*Section.as_table(), /*IsTop=*/false);
    else
      complain(Name.source().begin.line, quote(Name.str()), Advice);
}

std::optional<toml::table> SettingsReader::parse(std::string_view Text) try {
  // Each dot of a key is a level, and toml++ recurses through them.
  constexpr ptrdiff_t MostDots = 128;
  std::vector<std::string_view> Lines = split(Text, '\n');
  auto Deep = std::ranges::find_if(Lines, [](std::string_view Line) {
    return !trim(Line).starts_with('#') &&
           std::ranges::count(Line, '.') > MostDots;
  });
  if (Deep == Lines.end())
    return toml::parse(Text);
  complain(Deep - Lines.begin() + 1, "the file",
           fmt::format("a line may have at most {} dots", MostDots));
  return std::nullopt;
} catch (const toml::parse_error &Failure) {
  complain(Failure.source().begin.line, "the file",
           printable(Failure.description()));
  return std::nullopt;
}

void SettingsReader::read(std::string_view Text,
                          std::span<const std::string> Names) {
  std::optional<toml::table> Document = parse(Text);
  if (!Document)
    return;
  Values Top = readTable(*Document, /*IsTop=*/true);
  for (const std::string &Name : Names)
    Into.Values.merge(Sections[Name]);
  Into.Values.merge(Top);
}

} // namespace

void parseSettingsFile(std::string_view Text, const std::string &Path,
                       std::span<const std::string> Names, FileSettings &Into) {
  SettingsReader(Path, Into).read(Text, Names);
}

} // namespace syclect
