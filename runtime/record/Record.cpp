// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The record's bytes, in both directions.

#include "record/Record.h"

#include "support/Text.h"

#include <fmt/core.h>

#include <unordered_map>

namespace syclect {
namespace {

enum class Field : uint64_t {
  End = 0,
  String = 1,
  Source = 2,
  Kernel = 3,
  HostNeed = 4,
  Selection = 5,
  Declaration = 6,
  Symbols = 7,
  Feature = 8,
  Function = 9,
  Preference = 10,
};

/// The bits of a Selection field. Those of SelectableTypes follow.
constexpr uint64_t PicksBit = 1, DefaultBit = 2, FirstTypeBit = 4;
constexpr std::array SelectableTypes{DeviceType::Cpu, DeviceType::Gpu,
                                     DeviceType::Accelerator};

/// A few bytes can refer to a long string, so the size of a record does not
/// bound the memory that it takes.
constexpr size_t MaxDecodedBytes = 8 * MaxRecordBytes;

void putNumber(std::string &Out, uint64_t Value) {
  for (; Value >= 0x80; Value >>= 7)
    Out += static_cast<char>(Value | 0x80);
  Out += static_cast<char>(Value);
}

void putBytes(std::string &Out, std::string_view Bytes) {
  putNumber(Out, Bytes.size());
  Out += Bytes;
}

class Encoder {
public:
  std::string encode(const Record &Contents) {
    putNumber(Out, RecordVersion);
    text(Contents.Source);
    finish(Field::Source);
    selection(Contents);
    for (const KernelRecord &Kernel : Contents.Kernels)
      kernel(Kernel);
    for (const Need &What : Contents.HostNeeds) {
      need(What);
      finish(Field::HostNeed);
    }
    for (const Declaration &Declared : Contents.Declarations) {
      text(Declared.Text);
      location(Declared.Where);
      finish(Declared.IsPreference ? Field::Preference : Field::Declaration);
    }
    outline(Contents.Code);
    finish(Field::End);
    return std::move(Out);
  }

private:
  void number(uint64_t Value) { putNumber(Payload, Value); }

  /// A new string goes out at once, and so before the field that uses it.
  void text(std::string_view Text) {
    auto [Entry, IsNew] = Strings.try_emplace(Text, Strings.size());
    if (IsNew) {
      putNumber(Out, static_cast<uint64_t>(Field::String));
      putBytes(Out, Text);
    }
    number(Entry->second);
  }

  void finish(Field Tag) {
    putNumber(Out, static_cast<uint64_t>(Tag));
    putBytes(Out, Payload);
    Payload.clear();
  }

  void location(const Location &Where) {
    text(Where.File);
    number(Where.Line);
  }

  void need(const Need &What) {
    text(What.Feature);
    number(What.Amount);
    number(What.Certain);
    location(What.Where);
    number(What.Shape.size());
    for (uint64_t Extent : What.Shape)
      number(Extent);
  }

  void kernel(const KernelRecord &Kernel) {
    text(Kernel.Name);
    text(Kernel.Symbol);
    location(Kernel.Where);
    number(Kernel.Needs.size());
    for (const Need &What : Kernel.Needs) {
      std::string Outer = std::exchange(Payload, {});
      need(What);
      putBytes(Outer, Payload);
      Payload = std::move(Outer);
    }
    number(Kernel.Companions.size());
    for (const std::string &Companion : Kernel.Companions)
      text(Companion);
    finish(Field::Kernel);
  }

  void selection(const Record &Contents) {
    uint64_t Bits = (Contents.PicksDevices ? PicksBit : 0) |
                    (Contents.UsesDefaultSelector ? DefaultBit : 0);
    for (size_t I = 0; I < SelectableTypes.size(); ++I)
      if (Contents.SelectedTypes.contains(SelectableTypes[I]))
        Bits |= FirstTypeBit << I;
    number(Bits);
    finish(Field::Selection);
  }

  void outline(const Outline &Code) {
    number(Code.Symbols.size());
    for (uint64_t Hash : Code.Symbols)
      number(Hash);
    finish(Field::Symbols);
    for (const std::string &Feature : Code.Features) {
      text(Feature);
      finish(Field::Feature);
    }
    for (const Outline::Function &Function : Code.Functions) {
      number(static_cast<uint64_t>(Function.Kind));
      number(Function.Names.size());
      for (uint32_t Name : Function.Names)
        number(Name);
      number(Function.Body.size());
      for (const Outline::Step &Step : Function.Body) {
        number(static_cast<uint64_t>(Step.Kind));
        number(Step.Operand);
        number(Step.Size);
      }
      finish(Field::Function);
    }
  }

  std::string Out, Payload;
  std::unordered_map<std::string_view, uint64_t> Strings;
};

/// After the first error every read gives zero, so only decode() checks.
class Decoder {
public:
  explicit Decoder(std::string_view Bytes) : In(Bytes) {}

  Expected<Record> decode() {
    uint64_t Version = number();
    if (Version > RecordVersion)
      return Error{fmt::format("the record has version {}, and this Syclect "
                               "reads version {}; update Syclect",
                               Version, RecordVersion)};
    if (Version == 0)
      fail("it has no version");
    for (auto Tag = Field::String; Tag != Field::End && !Fault;) {
      Tag = static_cast<Field>(number());
      within(bytes(), [&] { field(Tag); });
    }
    if (!Fault && !isWellFormed(Result.Code, Result.Kernels.size(),
                                Result.HostNeeds.size()))
      fail("its outline is malformed");
    if (Fault)
      return Error{fmt::format("the record is damaged: {}", Fault)};
    return std::move(Result);
  }

private:
  uint64_t fail(const char *Cause) {
    if (!Fault)
      Fault = Cause;
    In = {};
    return 0;
  }

  uint64_t number(uint64_t Max = UINT64_MAX) {
    uint64_t Value = 0;
    for (unsigned Shift = 0; Shift < 64; Shift += 7) {
      if (In.empty())
        return fail("it ends too early");
      auto Byte = static_cast<uint8_t>(In.front());
      In.remove_prefix(1);
      Value |= uint64_t{Byte & 0x7fU} << Shift;
      if (Byte < 0x80)
        return Value <= Max ? Value : fail("a number is out of range");
    }
    return fail("a number is too long");
  }

  uint32_t index() { return static_cast<uint32_t>(number(UINT32_MAX)); }

  bool chargeMemory(size_t Bytes) {
    DecodedBytes += Bytes;
    if (DecodedBytes > MaxDecodedBytes)
      fail("it unpacks to more than 128 MiB");
    return !Fault;
  }

  /// Every item takes at least a byte.
  size_t count() {
    uint64_t Count = number();
    return Count <= In.size() ? Count : fail("it ends too early");
  }

  std::string_view bytes() {
    size_t Size = count();
    std::string_view Bytes = In.substr(0, Size);
    In.remove_prefix(Size);
    return Bytes;
  }

  /// Runs Read on Payload. Bytes left over are from a later release: skip them.
  template <class F> void within(std::string_view Payload, F Read) {
    std::string_view Rest = std::exchange(In, Payload);
    Read();
    In = Fault ? std::string_view() : Rest;
  }

  template <class T, class F> void list(std::vector<T> &Items, F Read) {
    size_t Count = count();
    if (!chargeMemory(Count * sizeof(T)))
      return;
    Items.resize(Count);
    for (T &Item : Items)
      Read(Item);
  }

  template <class T> T &append(std::vector<T> &Items) {
    chargeMemory(sizeof(T));
    return Items.emplace_back();
  }

  void text(std::string &Text) {
    uint64_t Index = number();
    if (Index >= Strings.size())
      fail("it refers to a string that it does not hold");
    else if (chargeMemory(Strings[Index].size()))
      Text = Strings[Index];
  }

  void location(Location &Where) {
    text(Where.File);
    Where.Line = index();
  }

  void need(Need &What) {
    text(What.Feature);
    What.Amount = number();
    What.Certain = number() & 1;
    location(What.Where);
    list(What.Shape, [&](uint64_t &Extent) { Extent = number(); });
  }

  void kernel(KernelRecord &Kernel) {
    text(Kernel.Name);
    text(Kernel.Symbol);
    location(Kernel.Where);
    list(Kernel.Needs,
         [&](Need &What) { within(bytes(), [&] { need(What); }); });
    list(Kernel.Companions, [&](std::string &Symbol) { text(Symbol); });
  }

  void selection() {
    uint64_t Bits = number();
    Result.PicksDevices = Bits & PicksBit;
    Result.UsesDefaultSelector = Bits & DefaultBit;
    for (size_t I = 0; I < SelectableTypes.size(); ++I)
      if (Bits & FirstTypeBit << I)
        Result.SelectedTypes.insert(SelectableTypes[I]);
  }

  void function(Outline::Function &Function) {
    Function.Kind =
        enumerator(Outline::Role::Initializer, Outline::Role::Plain);
    list(Function.Names, [&](uint32_t &Name) { Name = index(); });
    list(Function.Body, [&](Outline::Step &Step) {
      Step.Kind = enumerator(Outline::LastOp, Outline::Op::Opaque);
      Step.Operand = index();
      Step.Size = index();
    });
  }

  template <class Enum> Enum enumerator(Enum Last, Enum Otherwise) {
    uint64_t Value = number();
    return Value <= static_cast<uint64_t>(Last) ? static_cast<Enum>(Value)
                                                : Otherwise;
  }

  void field(Field Tag) {
    switch (Tag) {
    case Field::End:
      return;
    case Field::String:
      append(Strings) = In;
      return;
    case Field::Source:
      return text(Result.Source);
    case Field::Kernel:
      return kernel(append(Result.Kernels));
    case Field::HostNeed:
      return need(append(Result.HostNeeds));
    case Field::Selection:
      return selection();
    case Field::Declaration:
    case Field::Preference:
      text(append(Result.Declarations).Text);
      Result.Declarations.back().IsPreference = Tag == Field::Preference;
      return location(Result.Declarations.back().Where);
    case Field::Symbols:
      return list(Result.Code.Symbols,
                  [&](uint64_t &Hash) { Hash = number(); });
    case Field::Feature:
      return text(append(Result.Code.Features));
    case Field::Function:
      return function(append(Result.Code.Functions));
    }
  }

  std::string_view In;
  std::vector<std::string_view> Strings;
  size_t DecodedBytes = 0;
  const char *Fault = nullptr;
  Record Result;
};

/// The line, the file and the requirement, each ended by a null byte.
Expected<Record> decodeDeclaration(std::string_view Bytes, bool IsPreference) {
  std::array<std::string_view, 3> Parts;
  for (std::string_view &Part : Parts) {
    size_t End = Bytes.find('\0');
    if (End == std::string_view::npos)
      return Error{"a declared requirement is damaged: it ends too early"};
    Part = Bytes.substr(0, End);
    Bytes.remove_prefix(End + 1);
  }
  auto Line = static_cast<unsigned>(parseDecimal(Parts[0]).value_or(0));
  Record Result;
  Result.Declarations.push_back(
      {std::string(Parts[2]), {std::string(Parts[1]), Line}, IsPreference});
  return Result;
}

} // namespace

bool Record::empty() const {
  return Kernels.empty() && HostNeeds.empty() && !PicksDevices &&
         !UsesDefaultSelector && SelectedTypes.empty() &&
         Declarations.empty() && Code.Functions.empty();
}

std::string encodeRecord(const Record &Contents) {
  return Encoder().encode(Contents);
}

Expected<Record> decodeRecord(std::string_view Bytes) {
  if (Bytes.size() > MaxRecordBytes)
    return Error{fmt::format("the record has {}, and the limit is {}",
                             formatBytes(Bytes.size()),
                             formatBytes(MaxRecordBytes))};
  return Decoder(Bytes).decode();
}

Expected<Record> decodeNote(uint32_t Type, std::string_view Bytes) {
  if (Type == note::RecordType)
    return decodeRecord(Bytes);
  if (Type == note::DeclarationType || Type == note::PreferenceType)
    return decodeDeclaration(Bytes, Type == note::PreferenceType);
  return Record();
}

} // namespace syclect
