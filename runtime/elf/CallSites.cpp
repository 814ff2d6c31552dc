// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds the uses of an import by their relative addresses, without decoding
/// the instructions between them.

#include "elf/CallSites.h"

namespace syclect {
namespace {

constexpr size_t MaxCodeBytes = 8 << 20;
constexpr size_t MaxStubs = 4;

/// Four bytes of code that hold a relative address.
struct Use {
  uint64_t Address;
  std::string_view CodeBefore;
};

/// Whether a relative address can follow: call, jmp, a conditional jump, or an
/// operand relative to %rip. This rules out constants that match by chance.
bool takesRelativeAddress(std::string_view Code) {
  if (Code.size() < 2)
    return false;
  uint8_t Last = Code.back();
  return Last == 0xe8 || Last == 0xe9 || (Last & 0xc7) == 0x05 ||
         (Code[Code.size() - 2] == 0x0f && (Last & 0xf0) == 0x80);
}

std::vector<Use> usesOf(const Elf &Binary, uint64_t Target) {
  std::vector<Use> Found;
  for (const auto &[Address, Code, Executable, Writable] : Binary.segments()) {
    if (!Executable)
      continue;
    const char *Bytes = Code.data();
    auto Wanted = static_cast<uint32_t>(Target - Address - 4);
    for (size_t At = 0, Size = Code.size(); At + 4 <= Size; ++At, --Wanted) {
      uint32_t Offset;
      std::memcpy(&Offset, Bytes + At, 4);
      if (Offset == Wanted && takesRelativeAddress(Code.substr(0, At)))
        Found.push_back({Address + At, Code.substr(0, At)});
    }
  }
  return Found;
}

bool dropSuffix(std::string_view &Code, std::string_view Suffix) {
  if (!Code.ends_with(Suffix))
    return false;
  Code.remove_suffix(Suffix.size());
  return true;
}

/// Matches "mov $constant, %esi" at the end of the code, or before one move of
/// a register to %rdi. Compilers set the two arguments in either order.
std::optional<uint32_t> constantAtEnd(std::string_view Code) {
  auto Byte = [&](size_t FromEnd) -> uint8_t {
    return FromEnd <= Code.size() ? Code[Code.size() - FromEnd] : 0;
  };
  if ((Byte(3) & 0xfb) == 0x48 && Byte(2) == 0x89 && (Byte(1) & 0xc7) == 0xc7)
    Code.remove_suffix(3);
  if (Byte(5) != 0xbe || Byte(1) != 0 || Byte(2) != 0 || Byte(3) != 0)
    return std::nullopt;
  return Byte(4);
}

bool hasTooMuchCode(const Elf &Binary) {
  size_t CodeBytes = 0;
  for (const Elf::Segment &Each : Binary.segments())
    CodeBytes += Each.Executable ? Each.Bytes.size() : 0;
  return CodeBytes > MaxCodeBytes;
}

/// The slot that the stub at this address jumps through, or else the address.
uint64_t beyondStub(const Elf &Binary, uint64_t Address) {
  std::string_view Code = Binary.bytesFrom(Address);
  size_t At = 0;
  // The jump may come after endbr64 and bnd.
  for (std::string_view Prefix : {"\xf3\x0f\x1e\xfa", "\xf2"})
    At += Code.substr(At).starts_with(Prefix) ? Prefix.size() : 0;
  std::optional<int32_t> Offset = valueAt<int32_t>(Code, At + 2);
  return Offset && Code.substr(At).starts_with("\xff\x25")
             ? Address + At + 6 + *Offset
             : Address;
}

} // namespace

std::vector<uint64_t> calleesOf(const Elf &Binary,
                                const Elf::Function &Caller) {
  // With one byte more, since a call may be the function's first instruction.
  const uint64_t Start = Caller.Address - 1;
  std::string_view Code = Binary.bytesFrom(Start).substr(0, Caller.Size + 1);
  std::vector<uint64_t> Found;
  for (size_t At = 0; auto Offset = valueAt<int32_t>(Code, At); ++At)
    if (takesRelativeAddress(Code.substr(0, At)))
      Found.push_back(beyondStub(Binary, Start + At + 4 + *Offset));
  return Found;
}

std::optional<std::vector<uint64_t>>
callsOf(const Elf &Binary, const std::set<uint64_t> &Targets) {
  if (hasTooMuchCode(Binary) || Binary.machine() != EM_X86_64)
    return std::nullopt;
  std::vector<uint64_t> Found;
  for (const Elf::Segment &Each : Binary.segments())
    for (char Opcode : Each.Executable ? "\xe8\xe9" : std::string_view())
      for (size_t At = 0; (At = Each.Bytes.find(Opcode, At)) != Each.Bytes.npos;
           ++At)
        if (auto Offset = valueAt<int32_t>(Each.Bytes, At + 1);
            Offset && Targets.contains(Each.Address + At + 5 + *Offset))
          Found.push_back(Each.Address + At);
  return Found;
}

std::optional<std::set<uint32_t>>
constantSecondArguments(const Elf &Binary, const Elf::Reference &Function) {
  // The relocations of other 64-bit processors have other numbers.
  if (hasTooMuchCode(Binary) || Function.HasAddress ||
      (Function.Type != R_X86_64_JUMP_SLOT &&
       Function.Type != R_X86_64_GLOB_DAT))
    return std::nullopt;

  std::set<uint32_t> Constants;
  auto Add = [&](std::string_view Code) {
    std::optional<uint32_t> Constant = constantAtEnd(Code);
    if (Constant)
      Constants.insert(*Constant);
    return Constant.has_value();
  };
  size_t Stubs = 0;
  for (auto [Address, Code] : usesOf(Binary, Function.Slot)) {
    size_t Before = Code.size();
    bool Jumps = dropSuffix(Code, "\xff\x25");
    if ((Jumps || dropSuffix(Code, "\xff\x15")) && Add(Code))
      continue;
    if (!Jumps || ++Stubs > MaxStubs)
      return std::nullopt;
    // A stub in the procedure linkage table, perhaps after bnd and endbr64.
    dropSuffix(Code, "\xf2");
    dropSuffix(Code, "\xf3\x0f\x1e\xfa");
    std::vector<Use> Calls = usesOf(Binary, Address - (Before - Code.size()));
    if (Calls.empty())
      return std::nullopt;
    for (auto [Site, Caller] : Calls)
      if (!(dropSuffix(Caller, "\xe8") || dropSuffix(Caller, "\xe9")) ||
          !Add(Caller))
        return std::nullopt;
  }
  if (Constants.empty())
    return std::nullopt;
  return Constants;
}

} // namespace syclect
