// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The syntax of ONEAPI_DEVICE_SELECTOR:
///
///     selector = term {";" term}
///     term     = ["!"] backend ":" device {"," device}
///     device   = (type | number | "*") ["." part ["." part]]
///     part     = number | "*"

#include "selector/Selector.h"

#include "selector/Mistake.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

constexpr auto BackendNames = [] {
  std::array<std::string_view, AllBackends.size()> Names;
  std::ranges::transform(BackendTable, Names.begin(), &BackendInfo::Name);
  return Names;
}();
constexpr std::array<std::string_view, 3> TypeNames{"cpu", "gpu", "fpga"};
constexpr size_t MaxDepth = 2;

std::optional<Backend> parseBackend(std::string_view Word) {
  std::string Name = lower(Word);
  if (constexpr std::string_view Prefix = "ext_oneapi_";
      Name.starts_with(Prefix))
    Name.erase(0, Prefix.size());
  for (Backend Api : AllBackends)
    if (Name == nameOf(Api) ||
        (!Name.empty() && std::ranges::count(infoOf(Api).OtherNames, Name)))
      return Api;
  return std::nullopt;
}

std::optional<DeviceType> parseDeviceType(std::string_view Word) {
  std::string Name = lower(Word);
  if (Name == "cpu")
    return DeviceType::Cpu;
  if (Name == "gpu")
    return DeviceType::Gpu;
  if (Name == "fpga" || Name == "acc" || Name == "accelerator")
    return DeviceType::Accelerator;
  return std::nullopt;
}

std::optional<unsigned> parseIndex(std::string_view Word) {
  std::optional<uint64_t> Number = parseDecimal(Word);
  if (!Number || *Number >= uint64_t(1) << 31)
    return std::nullopt;
  return unsigned(*Number);
}

namespace {

/// Every token is a view into Text, so that an error can point at it.
class Parser {
public:
  explicit Parser(std::string_view Text) : Text(Text) {}

  /// Hands each item between separators to Read.
  Expected<Selector> parse(char Separator,
                           Expected<> (Parser::*Read)(std::string_view));
  Expected<> term(std::string_view Item);
  Expected<> filter(std::string_view Item);

private:
  Expected<> bareWord(std::string_view Word, Term Next);
  Expected<> backend(std::string_view Word, Term &Next);
  Expected<> typeAndIndex(std::string_view Devices, Term Next);
  Expected<> device(std::string_view Item, Term Next);
  Expected<> root(std::string_view Word, Term &Next);
  Error badNumber(std::string_view Word) const;

  /// Trims a token, and remembers if that was needed.
  std::string_view token(std::string_view Raw) {
    std::string_view Trimmed = trim(Raw);
    Result.Forgiven |= Trimmed.size() != Raw.size();
    return Trimmed;
  }
  Error fail(std::string_view Token, std::string_view Cause,
             std::string_view Advice) const {
    return mistake(Text, Token, Cause, Advice);
  }

  std::string_view Text;
  Selector Result;
};

Expected<Selector> Parser::parse(char Separator,
                                 Expected<> (Parser::*Read)(std::string_view)) {
  if (std::optional<Error> TooLong = checkSize(Text))
    return *TooLong;
  std::string_view Value = unwrap(Text);
  Result.Forgiven = Value.size() != Text.size();
  for (std::string_view Raw : split(Value, Separator))
    if (std::string_view Item = token(Raw); !Item.empty())
      if (Expected<> Done = (this->*Read)(Item); !Done)
        return Done.error();
  if (Result.Terms.empty())
    return fail(Value, "it is empty", "unset it to see every device");
  return std::move(Result);
}

Expected<> Parser::term(std::string_view Item) {
  Term Next;
  Next.Negative = Item.starts_with('!');
  if (Next.Negative)
    Item = token(Item.substr(1));

  size_t Colon = Item.find(':');
  if (Colon == std::string_view::npos)
    return bareWord(Item, Next);
  if (Expected<> Done = backend(token(Item.substr(0, Colon)), Next); !Done)
    return Done;

  std::string_view Devices = Item.substr(Colon + 1);
  if (Devices.find(':') != std::string_view::npos)
    return typeAndIndex(Devices, Next);
  size_t Before = Result.Terms.size();
  for (std::string_view Raw : split(Devices, ','))
    if (std::string_view Device = token(Raw); !Device.empty())
      if (Expected<> Done = device(Device, Next); !Done)
        return Done;
  if (Result.Terms.size() == Before)
    return fail(Devices, "no device follows the colon",
                fmt::format("write '{}' for all of them", spell(Next)));
  return {};
}

Expected<> Parser::bareWord(std::string_view Word, Term Next) {
  Next.Api = parseBackend(Word);
  Next.Type = parseDeviceType(Word);
  if (!Next.Api && !Next.Type)
    return fail(
        Word, "expected backend:device",
        parseIndex(Word)
            ? fmt::format("each back end has its own numbers: write, "
                          "say, 'opencl:{}'",
                          *parseIndex(Word))
            : suggest(Word, BackendNames, "write, say, 'opencl:0' or '*:gpu'"));
  Result.Forgiven = true;
  Result.Terms.push_back(Next);
  return {};
}

Expected<> Parser::backend(std::string_view Word, Term &Next) {
  if (Word == "*")
    return {};
  Next.Api = parseBackend(Word);
  if (Next.Api) {
    Result.Forgiven |= lower(Word) != nameOf(*Next.Api);
    return {};
  }
  // The last, "host", is obsolete.
  std::string All = "use " +
                    join({BackendNames.begin(), BackendNames.end() - 1}, ", ") +
                    " or *";
  if (Word.empty())
    return fail(Word, "no back end stands before the colon", All);
  if (parseDeviceType(Word))
    return fail(
        Word, quote(Word) + " is a type of device, not a back end",
        fmt::format("write '*:{}', or a label from 'syclect ls'", lower(Word)));
  if (Word.find(',') != std::string_view::npos)
    return fail(Word, "a term has one back end",
                "put ';' between terms: 'opencl:gpu;cuda:gpu'");
  if (Word.starts_with('['))
    return fail(Word, "brackets are not part of a label", "leave them out");
  return fail(Word, "unknown back end " + quote(Word),
              suggest(Word, BackendNames, All));
}

Expected<> Parser::typeAndIndex(std::string_view Devices, Term Next) {
  size_t Colon = Devices.find(':');
  std::string_view Type = token(Devices.substr(0, Colon));
  Next.Type = parseDeviceType(Type);
  Next.Index = parseIndex(token(Devices.substr(Colon + 1)));
  if (size_t Comma = Devices.find(','); Comma < Colon)
    return fail(Devices.substr(Comma), "a comma separates devices, not terms",
                "put ';' between terms: 'opencl:cpu;cuda:gpu'");
  if (!Next.Type || !Next.Index)
    return fail(Devices.substr(Colon), "a term has one colon",
                "give types or indices: 'opencl:gpu' or 'opencl:0,1'");
  Result.Forgiven = true;
  Result.Terms.push_back(Next);
  return {};
}

Expected<> Parser::device(std::string_view Item, Term Next) {
  std::vector<std::string_view> Levels = split(Item, '.');
  if (Expected<> Done = root(token(Levels[0]), Next); !Done)
    return Done;
  bool Numbered = Next.Index.has_value();
  for (std::string_view Raw : std::span(Levels).subspan(1)) {
    std::string_view Word = token(Raw);
    if (Next.Parts.size() == MaxDepth)
      return fail(Word, "devices are partitioned at most twice",
                  "write, say, '0.1' or '0.1.0'");
    std::optional<unsigned> Part = parseIndex(Word);
    if (!Part && Word != "*")
      return badNumber(Word);
    if (Part && !Numbered)
      return fail(Word, "only * may follow a type or a *",
                  "number each level, as in '0.1', or write '*.*'");
    Numbered = Part.has_value();
    Next.Parts.push_back(Part);
  }
  Result.Forgiven |= Next.Type && !Next.Parts.empty();
  Result.Terms.push_back(std::move(Next));
  return {};
}

Expected<> Parser::root(std::string_view Word, Term &Next) {
  Next.Type = parseDeviceType(Word);
  Next.Index = parseIndex(Word);
  Next.HostDevice = lower(Word) == "host";
  if (Next.Type)
    Result.Forgiven |= lower(Word) != nameOf(*Next.Type);
  if (Next.Type || Next.Index || Next.HostDevice || Word == "*")
    return {};
  if (Word.starts_with('!'))
    return fail(Word, "'!' belongs before the back end",
                "write, say, 'opencl:*;!opencl:0'");
  if (Word.empty() || Word.find_first_of("+-0123456789") == 0)
    return badNumber(Word);
  return fail(Word, "unknown device " + quote(Word),
              suggest(Word, TypeNames, "use cpu, gpu, fpga, an index or *"));
}

Error Parser::badNumber(std::string_view Word) const {
  if (Word.empty())
    return fail(Word, "a dot needs an index or * on both sides",
                "write, say, '0.1' or '0.*'");
  if (Word.find_first_not_of("0123456789") == std::string_view::npos)
    return fail(Word, "the index " + quote(Word) + " is too large",
                "'syclect ls' shows the indices");
  bool Several = Word.find_first_of("- /", 1) != std::string_view::npos;
  return fail(Word, quote(Word) + " is not an index",
              Several ? "list indices with commas: '0,1,2'"
                      : "an index is decimal digits, counted from 0");
}

Expected<> Parser::filter(std::string_view Item) {
  Term Next;
  for (std::string_view Raw : split(Item, ':')) {
    std::string_view Word = token(Raw);
    if (Word.empty() || Word == "*")
      continue;
    if (!Next.Api && parseBackend(Word))
      Next.Api = parseBackend(Word);
    else if (!Next.Type && parseDeviceType(Word))
      Next.Type = parseDeviceType(Word);
    else if (!Next.Index && parseIndex(Word))
      Next.Index = parseIndex(Word);
    else
      return fail(Word, "unexpected " + quote(Word),
                  "a filter is backend:type:N, as in 'opencl:gpu:0'");
  }
  Result.Terms.push_back(Next);
  return {};
}

std::string spellDevice(const Term &What) {
  auto Level = [](std::optional<unsigned> Index) {
    return Index ? std::to_string(*Index) : "*";
  };
  std::string Text = What.HostDevice ? "host" : Level(What.Index);
  if (What.Type)
    Text = std::string(nameOf(*What.Type)) + (What.Index ? ":" + Text : "");
  for (std::optional<unsigned> Part : What.Parts)
    Text += "." + Level(Part);
  return Text;
}

} // namespace

Expected<Selector> parseSelector(std::string_view Text) {
  return Parser(Text).parse(';', &Parser::term);
}

Expected<Selector> parseFilterList(std::string_view Text) {
  return Parser(Text).parse(',', &Parser::filter);
}

bool Selector::mayReach(Backend Kind) const {
  bool AnyPositive = false, Reached = false;
  for (const Term &Each : Terms) {
    if (Each == Term{true, Kind} || Each == Term{true})
      return false;
    AnyPositive |= !Each.Negative;
    Reached |= !Each.Negative && Each.covers(Kind);
  }
  return Reached || !AnyPositive;
}

std::string spell(const Term &What) {
  return fmt::format("{}{}:{}", What.Negative ? "!" : "",
                     What.Api ? nameOf(*What.Api) : "*", spellDevice(What));
}

std::string spell(const std::vector<Term> &Terms) {
  auto StandsAlone = [](const Term &T) { return T.Type && T.Index; };
  std::string Text;
  const Term *Last = nullptr;
  for (const Term &Each : Terms) {
    if (Last && Last->Negative == Each.Negative && Last->Api == Each.Api &&
        !StandsAlone(*Last) && !StandsAlone(Each))
      Text += "," + spellDevice(Each);
    else
      Text += (Last ? ";" : "") + spell(Each);
    Last = &Each;
  }
  return Text;
}

} // namespace syclect
