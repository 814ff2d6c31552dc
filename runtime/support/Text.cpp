// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Reading and writing the words and numbers of our text formats.

#include "support/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <fmt/core.h>

namespace syclect {

std::string_view trim(std::string_view Text) {
  constexpr std::string_view Blank = " \t\r\n\v\f";
  size_t First = Text.find_first_not_of(Blank);
  if (First == std::string_view::npos)
    return Text.substr(Text.size());
  return Text.substr(First, Text.find_last_not_of(Blank) - First + 1);
}

std::string lower(std::string_view Text) {
  std::string Result(Text);
  for (char &C : Result)
    if (C >= 'A' && C <= 'Z')
      C += 'a' - 'A';
  return Result;
}

bool contains(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view Text, char Separator) {
  std::vector<std::string_view> Pieces;
  for (size_t End; (End = Text.find(Separator)) != std::string_view::npos;) {
    Pieces.push_back(Text.substr(0, End));
    Text.remove_prefix(End + 1);
  }
  Pieces.push_back(Text);
  return Pieces;
}

std::string join(const std::vector<std::string> &Items,
                 std::string_view Separator) {
  std::string Result;
  for (const std::string &Item : Items) {
    if (&Item != Items.data())
      Result += Separator;
    Result += Item;
  }
  return Result;
}

std::string joinNumbers(const std::vector<uint64_t> &Numbers,
                        std::string_view Separator) {
  std::string Result;
  for (uint64_t Number : Numbers)
    Result.append(Result.empty() ? "" : Separator)
        .append(std::to_string(Number));
  return Result;
}

std::string valueOfKey(std::string_view Text, std::string_view Key) {
  for (std::string_view Line : split(Text, '\n')) {
    size_t Sign = Line.find('=');
    if (Sign == Line.npos || lower(trim(Line.substr(0, Sign))) != Key)
      continue;
    std::string_view Value = trim(Line.substr(Sign + 1));
    bool IsQuoted = Value.size() > 1 && Value.front() == Value.back() &&
                    (Value.front() == '"' || Value.front() == '\'');
    return std::string(IsQuoted ? Value.substr(1, Value.size() - 2) : Value);
  }
  return {};
}

std::string listAtMost(size_t Most, std::vector<std::string> Items) {
  size_t Rest = Items.size() - std::min(Most, Items.size());
  Items.resize(Items.size() - Rest);
  return join(Items, ", ") + (Rest ? fmt::format(", and {} more", Rest) : "");
}

std::string_view prefixOf(std::string_view Text, size_t Longest) {
  while (Longest > 0 && Longest < Text.size() && (Text[Longest] & 0xc0) == 0x80)
    --Longest;
  return Text.substr(0, Longest);
}

std::string abridge(std::string_view Text, size_t Longest) {
  if (Text.size() <= Longest)
    return std::string(Text);
  size_t Half = (Longest - 3) / 2;
  return fmt::format("{}...{}", prefixOf(Text, Half),
                     Text.substr(prefixOf(Text, Text.size() - Half).size()));
}

std::string withoutNumbers(std::string_view Line) {
  std::vector<std::string> Words;
  for (std::string_view Word : split(Line, ' '))
    if (Word.find_first_of("0123456789") == Word.npos)
      Words.emplace_back(Word);
  return join(Words, " ");
}

std::string counted(size_t Count, std::string_view Noun) {
  return fmt::format("{} {}{}", Count, Noun, Count == 1 ? "" : "s");
}

std::optional<uint64_t> parseDecimal(std::string_view Text) {
  uint64_t Value = 0;
  auto [Stop, Status] = std::from_chars(Text.begin(), Text.end(), Value);
  if (Status != std::errc() || Stop != Text.end())
    return std::nullopt;
  return Value;
}

std::pair<unsigned long, unsigned long> releaseOf(std::string_view Version) {
  std::string Text(Version);
  char *Rest = nullptr;
  unsigned long Major = std::strtoul(Text.c_str(), &Rest, 10);
  return {Major, *Rest == '.' ? std::strtoul(Rest + 1, nullptr, 10) : 0};
}

std::string bytesOfHex(std::string_view Digits) {
  std::string Bytes;
  for (unsigned char Byte = 0;
       Digits.size() >= 2 &&
       std::from_chars(&Digits[0], &Digits[0] + 2, Byte, 16).ptr ==
           &Digits[0] + 2;
       Digits.remove_prefix(2))
    Bytes += char(Byte);
  return Bytes;
}

std::string formatBytes(uint64_t Bytes) {
  constexpr std::array Units{"B", "KiB", "MiB", "GiB", "TiB"};
  size_t Unit = 0;
  uint64_t Scale = 1;
  for (; Unit + 1 < Units.size() && Bytes / Scale >= 1024; ++Unit)
    Scale *= 1024;
  if (Bytes % Scale == 0)
    return fmt::format("{} {}", Bytes / Scale, Units[Unit]);
  return fmt::format("{:.1f} {}", double(Bytes) / double(Scale), Units[Unit]);
}

std::string printableJson(std::string_view Json) {
  std::string Result;
  for (size_t I = 0; I < Json.size(); ++I) {
    // U+0080 to U+009F are controls too, and terminals obey them.
    bool IsHighControl = Json[I] == '\xc2' && I + 1 < Json.size() &&
                         (Json[I + 1] & 0xe0) == 0x80;
    I += IsHighControl;
    if (IsHighControl || Json[I] == '\x7f')
      Result += fmt::format("\\u{:04x}", uint8_t(Json[I]));
    else
      Result += Json[I];
  }
  return Result;
}

std::string printable(std::string_view Text) {
  std::string Result;
  for (char C : Text) {
    if (C == '\n')
      Result += "\\n";
    else if (C == '\r')
      Result += "\\r";
    else if (C == '\t')
      Result += "\\t";
    else if (uint8_t(C) < ' ' || C == '\x7f')
      Result += fmt::format("\\x{:02x}", int(C));
    else
      Result += C;
  }
  return printableJson(Result);
}

std::string printableLines(std::string_view Text) {
  std::vector<std::string> Lines;
  for (std::string_view Line : split(Text, '\n'))
    Lines.push_back(printable(Line));
  return join(Lines, "\n");
}

size_t displayWidth(std::string_view Text) {
  return std::ranges::count_if(Text, [](char C) { return (C & 0xc0) != 0x80; });
}

std::string shellQuote(std::string_view Text) {
  constexpr std::string_view Plain = "abcdefghijklmnopqrstuvwxyz"
                                     "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                     "0123456789_-+=/.,:@%";
  if (!Text.empty() && Text.find_first_not_of(Plain) == std::string_view::npos)
    return std::string(Text);
  std::string Result = "'";
  for (char C : Text)
    Result += C == '\'' ? std::string("'\\''") : std::string(1, C);
  return Result + "'";
}

std::string replaced(std::string Text, std::string_view Old,
                     std::string_view New) {
  for (size_t At = 0; (At = Text.find(Old, At)) != Text.npos; At += New.size())
    Text.replace(At, Old.size(), New);
  return Text;
}

std::string percentEncoded(std::string_view Text, bool (*IsKept)(char)) {
  std::string Encoded;
  for (char Letter : Text)
    Encoded += IsKept(Letter)
                   ? std::string(1, Letter)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(Letter));
  return Encoded;
}

std::string percentDecoded(std::string_view Text) {
  std::string Plain;
  for (size_t I = 0; I < Text.size(); ++I) {
    uint8_t Byte = Text[I];
    if (Byte == '%' && I + 2 < Text.size()) {
      const char *End = Text.data() + I + 3;
      if (std::from_chars(End - 2, End, Byte, 16).ptr == End)
        I += 2;
      else
        Byte = '%';
    }
    Plain += static_cast<char>(Byte);
  }
  return Plain;
}

} // namespace syclect
