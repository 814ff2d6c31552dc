// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The language of hard requirements.

#include "selector/Requirement.h"

#include "model/Device.h"
#include "selector/Mistake.h"
#include "support/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <fmt/core.h>

namespace syclect {
namespace {

enum class Operand { None, Exact, Count, Size, Substring, Identifier };

struct Keyword {
  std::string_view Name;
  Requirement::Property About;
  Operand Takes = Operand::None;
  std::string_view Example = Name;
};

/// Only aspects that the scan reads are here: another could never be enforced.
constexpr auto Keywords = std::to_array<Keyword>({
    {"fp64", Requirement::Aspect},
    {"fp16", Requirement::Aspect},
    {"atomic64", Requirement::Aspect},
    {"usm_device_allocations", Requirement::Aspect},
    {"usm_host_allocations", Requirement::Aspect},
    {"usm_shared_allocations", Requirement::Aspect},
    {"cpu", Requirement::Aspect},
    {"gpu", Requirement::Aspect},
    {"accelerator", Requirement::Aspect},
    {"discrete", Requirement::Discrete},
    {"integrated", Requirement::Integrated},
    {"sub_group", Requirement::SubGroup, Operand::Exact, "sub_group=16"},
    {"work_group", Requirement::WorkGroup, Operand::Count, "work_group>=512"},
    {"memory", Requirement::Memory, Operand::Size, "memory>=8GiB"},
    {"local_memory", Requirement::LocalMemory, Operand::Size,
     "local_memory>=64KiB"},
    {"name", Requirement::Name, Operand::Substring, "name~Arc"},
    {"vendor", Requirement::Vendor, Operand::Substring, "vendor~Intel"},
    {"uuid", Requirement::Uuid, Operand::Identifier,
     "uuid=8680a056-0800-0000-0300-000000000000"},
    {"pci", Requirement::Pci, Operand::Identifier, "pci=0000:03:00.0"},
});

bool accepts(Operand Takes, std::string_view Operator) {
  switch (Takes) {
  case Operand::None:
    return Operator.empty();
  case Operand::Substring:
    return Operator == "~";
  case Operand::Exact:
  case Operand::Identifier:
    return Operator == "=" || Operator == "==";
  case Operand::Count:
  case Operand::Size:
    // "memory=8GiB" could mean at least or exactly, so it is not taken.
    return Operator == ">=" || Operator == ">" || Operator == "<=" ||
           Operator == "<";
  }
  return false;
}

/// "8GiB" and Slurm's "8G" count in powers of 1024, "8GB" in powers of 1000.
std::optional<uint64_t> parseSize(std::string_view Text) {
  double Number = 0;
  auto [Stop, Status] = std::from_chars(Text.begin(), Text.end(), Number,
                                        std::chars_format::fixed);
  if (Status != std::errc())
    return std::nullopt;
  std::string Unit = lower(trim({Stop, Text.end()}));
  // Nobody asks for 8 bytes: the unit was forgotten.
  if (Unit.empty() && Number > 0 && Number < 1024)
    return std::nullopt;
  if (!Unit.empty() && Unit != "b") {
    size_t Power = std::string_view("kmgt").find(Unit[0]);
    std::string Rest = Unit.substr(1);
    if (Power == std::string_view::npos ||
        (!Rest.empty() && Rest != "b" && Rest != "i" && Rest != "ib"))
      return std::nullopt;
    for (size_t Step = 0; Step <= Power; ++Step)
      Number *= Rest == "b" ? 1000 : 1024;
  }
  if (!(Number >= 0 && Number < 0x1p63))
    return std::nullopt;
  return uint64_t(Number);
}

/// Takes nvidia-smi's "GPU-" prefix, and the first eight digits or more.
std::optional<std::string> parseUuid(std::string_view Text) {
  std::string Digits = lower(Text);
  if (Digits.starts_with("gpu-") || Digits.starts_with("mig-"))
    Digits.erase(0, 4);
  std::erase(Digits, '-');
  if (Digits.size() < 8 || Digits.size() > 32 ||
      Digits.find_first_not_of("0123456789abcdef") != std::string::npos)
    return std::nullopt;
  for (size_t Dash : {8, 13, 18, 23})
    if (Dash < Digits.size())
      Digits.insert(Dash, "-");
  return Digits;
}

bool readAmount(Operand Takes, std::string_view Operator,
                std::string_view Value, Requirement &Result) {
  std::optional<uint64_t> Amount =
      Takes == Operand::Size ? parseSize(Value) : parseDecimal(Value);
  if (!Amount || *Amount == UINT64_MAX ||
      (*Amount == 0 && !Operator.starts_with('>')))
    return false;
  if (!Operator.starts_with('<'))
    Result.Least = *Amount + (Operator == ">" ? 1 : 0);
  if (!Operator.starts_with('>'))
    Result.Most = *Amount - (Operator == "<" ? 1 : 0);
  return true;
}

bool readValue(Operand Takes, std::string_view Operator, std::string_view Value,
               Requirement &Result) {
  if (Takes == Operand::Substring)
    Result.Text = lower(unwrap(Value));
  else if (Result.About == Requirement::Uuid)
    Result.Text = parseUuid(Value).value_or("");
  else if (Result.About == Requirement::Pci)
    Result.Text = parsePci(Value).value_or("");
  else
    return readAmount(Takes, Operator, Value, Result);
  return !Result.Text.empty();
}

Error unknownWord(std::string_view Text, std::string_view Word) {
  if (Word.find_first_of("; \t\r\n") != std::string_view::npos)
    return mistake(Text, Word, "unknown requirement " + quote(Word),
                   "put commas between requirements: 'fp64,discrete'");
  std::vector<std::string_view> Names;
  std::vector<std::string> All;
  for (const Keyword &Each : Keywords) {
    Names.push_back(Each.Name);
    All.emplace_back(Each.Name);
  }
  return mistake(Text, Word, "unknown requirement " + quote(Word),
                 suggest(Word, Names, "use " + join(All, ", ")));
}

Expected<Requirement> parseItem(std::string_view Text, std::string_view Item) {
  constexpr std::string_view Signs = "<>=~!";
  size_t Start = std::min(Item.find_first_of(Signs, 1), Item.size());
  size_t End = std::min(Item.find_first_not_of(Signs, Start), Item.size());
  std::string_view Word = trim(Item.substr(0, Start));
  std::string_view Operator = Item.substr(Start, End - Start);
  std::string_view Value = trim(Item.substr(End));

  std::string Name = lower(Word);
  std::ranges::replace(Name, '-', '_');
  const auto *Key = std::ranges::find(Keywords, Name, &Keyword::Name);
  if (Key == Keywords.end())
    return unknownWord(Text, Word);

  std::string Advice = fmt::format("write, say, '{}'", Key->Example);
  if (!accepts(Key->Takes, Operator))
    return mistake(Text, Operator,
                   Operator.empty()
                       ? quote(Name) + " needs a value"
                       : quote(Name) + " does not go with " + quote(Operator),
                   Advice);
  Requirement Result{.About = Key->About, .Spelling = printable(Item)};
  if (Key->Takes == Operand::None)
    Result.Text = Name;
  else if (!readValue(Key->Takes, Operator, Value, Result))
    return mistake(Text, Value,
                   Key->Takes == Operand::Size
                       ? quote(Value) + " is not a size with a unit"
                       : quote(Value) + " is not a value for " + quote(Name),
                   Advice);
  return Result;
}

} // namespace

Expected<std::vector<Requirement>> parseRequirements(std::string_view Text) {
  if (std::optional<Error> TooLong = checkSize(Text))
    return *TooLong;
  std::vector<Requirement> Result;
  for (std::string_view Item : split(unwrap(Text), ',')) {
    if (trim(Item).empty())
      continue;
    Expected<Requirement> Parsed = parseItem(Text, trim(Item));
    if (!Parsed)
      return Parsed.error();
    Result.push_back(std::move(*Parsed));
  }
  return Result;
}

} // namespace syclect
