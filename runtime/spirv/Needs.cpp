// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What each kernel of a SPIR-V module needs.

#include "spirv/Needs.h"

#include <algorithm>
#include <spirv/unified1/spirv.hpp11>
#include <unordered_map>
#include <unordered_set>

namespace syclect::spirv {
namespace {

using Id = uint32_t;
using Instruction = spv_parsed_instruction_t;
using spv::Op;

struct Type {
  /// Without padding, so that a need is never overstated.
  uint64_t Bytes = 0;
  bool HoldsFp64 = false;
  bool HoldsFp16 = false;
  Id Pointee = 0;
};

/// A function, a global variable or a constant.
struct Definition {
  std::vector<Id> Uses;
  std::vector<Need> Needs;
  uint64_t LocalBytes = 0;
  Location Where;
};

class Reader {
public:
  void read(const Instruction &Next);
  std::vector<Kernel> kernels() const;

private:
  void readType(const Instruction &Next);
  void readUses(const Instruction &Next, Definition &User);
  std::vector<Need> needsOf(Id Function) const;
  std::vector<Need> sizesOf(Id Function) const;

  std::vector<std::pair<Id, std::string>> Entries;
  /// The words of each function's execution modes, from the opcode on.
  std::unordered_multimap<Id, std::vector<uint32_t>> Modes;
  std::unordered_map<Id, std::string> Strings;
  std::unordered_map<Id, Type> Types;
  std::unordered_map<Id, Id> TypeOfValue;
  std::unordered_map<Id, uint64_t> Constants;
  std::unordered_map<Id, Definition> Definitions;
  Id CurrentFunction = 0;
  Location CurrentLine;
};

void addOnce(std::vector<Need> &Needs, Need New) {
  if (std::ranges::count(Needs, New.Feature, &Need::Feature) == 0)
    Needs.push_back(std::move(New));
}

bool isAtomic(Op Code) {
  return (Code >= Op::OpAtomicLoad && Code <= Op::OpAtomicXor) ||
         Code == Op::OpAtomicFAddEXT || Code == Op::OpAtomicFMinEXT ||
         Code == Op::OpAtomicFMaxEXT;
}

void Reader::read(const Instruction &Next) {
  const uint32_t *Word = Next.words;
  auto TextAt = [&](size_t Index) {
    return reinterpret_cast<const char *>(Word + Index);
  };
  if (Next.type_id)
    TypeOfValue[Next.result_id] = Next.type_id;

  switch (Op(Next.opcode)) {
  case Op::OpEntryPoint:
    if (spv::ExecutionModel(Word[1]) == spv::ExecutionModel::Kernel)
      Entries.emplace_back(Word[2], TextAt(3));
    return;
  case Op::OpExecutionMode:
  case Op::OpExecutionModeId:
    Modes.emplace(Word[1], std::vector(Word, Word + Next.num_words));
    return;
  case Op::OpString:
    Strings[Next.result_id] = TextAt(2);
    return;
  case Op::OpLine:
    CurrentLine = {Strings[Word[1]], Word[2]};
    return;
  case Op::OpNoLine:
    CurrentLine = {};
    return;
  case Op::OpFunction:
    CurrentFunction = Next.result_id;
    break;
  case Op::OpFunctionEnd:
    CurrentFunction = 0;
    CurrentLine = {};
    return;
  case Op::OpConstant:
    Constants[Next.result_id] = Word[3];
    break;
  case Op::OpVariable:
    if (spv::StorageClass(Word[3]) == spv::StorageClass::Workgroup)
      Definitions[Next.result_id].LocalBytes =
          Types[Types[Next.type_id].Pointee].Bytes;
    break;
  default:
    break;
  }

  if (CurrentFunction)
    readUses(Next, Definitions[CurrentFunction]);
  else if (Next.type_id)
    readUses(Next, Definitions[Next.result_id]);
  else if (Next.result_id)
    readType(Next);
}

void Reader::readType(const Instruction &Next) {
  const uint32_t *Word = Next.words;
  Type New;
  auto AddMember = [&](Id Member, uint64_t Count) {
    const Type &Held = Types[Member];
    New.Bytes += Held.Bytes * Count;
    New.HoldsFp64 |= Held.HoldsFp64;
    New.HoldsFp16 |= Held.HoldsFp16;
  };
  switch (Op(Next.opcode)) {
  case Op::OpTypeInt:
    New = {Word[2] / 8};
    break;
  case Op::OpTypeFloat:
    New = {Word[2] / 8, Word[2] == 64, Word[2] == 16};
    break;
  case Op::OpTypeVector:
    AddMember(Word[2], Word[3] == 3 ? 4 : Word[3]);
    break;
  case Op::OpTypeArray:
    AddMember(Word[2], Constants.contains(Word[3]) ? Constants[Word[3]] : 1);
    break;
  case Op::OpTypeStruct:
    for (Id Member : std::span(Word + 2, Word + Next.num_words))
      AddMember(Member, 1);
    break;
  case Op::OpTypePointer:
    // A pointer to half or double asks nothing of the device.
    New = {.Bytes = sizeof(uint32_t), .Pointee = Word[3]};
    break;
  default:
    return;
  }
  Types[Next.result_id] = New;
}

void Reader::readUses(const Instruction &Next, Definition &User) {
  if (User.Where.File.empty())
    User.Where = CurrentLine;
  auto Needs = [&](const char *Aspect) {
    addOnce(User.Needs, {.Feature = Aspect, .Where = CurrentLine});
  };
  for (const auto &Operand : std::span(Next.operands, Next.num_operands)) {
    Id Used = Next.words[Operand.offset];
    if (Operand.type == SPV_OPERAND_TYPE_ID)
      User.Uses.push_back(Used);
    else if (Operand.type != SPV_OPERAND_TYPE_RESULT_ID)
      continue;
    auto Typed = TypeOfValue.find(Used);
    if (Typed == TypeOfValue.end())
      continue;
    const Type &Value = Types[Typed->second];
    if (Value.HoldsFp64)
      Needs("fp64");
    if (Value.HoldsFp16)
      Needs("fp16");
    if (isAtomic(Op(Next.opcode)) && Value.Bytes == sizeof(uint64_t))
      Needs("atomic64");
  }
}

/// What the function and all that it reaches compute with and allocate.
std::vector<Need> Reader::needsOf(Id Function) const {
  std::vector<Need> Needs;
  uint64_t LocalBytes = 0;
  std::unordered_set<Id> Seen{Function};
  for (std::vector<Id> Pending{Function}; !Pending.empty();) {
    const Definition &Reached = Definitions.at(Pending.back());
    Pending.pop_back();
    LocalBytes += Reached.LocalBytes;
    for (const Need &Own : Reached.Needs)
      addOnce(Needs, Own);
    for (Id Used : Reached.Uses)
      if (Definitions.contains(Used) && Seen.insert(Used).second)
        Pending.push_back(Used);
  }
  if (LocalBytes)
    Needs.push_back({std::string(feature::LocalMemory), LocalBytes});
  return Needs;
}

/// The sub-group and work-group sizes that an entry point requires.
std::vector<Need> Reader::sizesOf(Id Function) const {
  using enum spv::ExecutionMode;
  std::vector<Need> Needs;
  for (auto [Mode, End] = Modes.equal_range(Function); Mode != End; ++Mode) {
    const std::vector<uint32_t> &Word = Mode->second;
    auto Kind = spv::ExecutionMode(Word[2]);
    if (Kind == SubgroupSize)
      addOnce(Needs, {std::string(feature::SubGroup), Word[3]});
    if (Kind != LocalSize && Kind != LocalSizeId)
      continue;
    Need Group{std::string(feature::WorkGroup), 1};
    // SPIR-V has x, y, z; SYCL has the fastest dimension last.
    for (uint32_t Extent : {Word[5], Word[4], Word[3]}) {
      if (Kind == LocalSize)
        Group.Shape.push_back(Extent);
      else if (Constants.contains(Extent))
        Group.Shape.push_back(Constants.at(Extent));
    }
    for (uint64_t Extent : Group.Shape)
      Group.Amount *= Extent;
    // A specialisation constant is not known before the module is built.
    if (Group.Shape.size() == 3)
      addOnce(Needs, Group);
  }
  return Needs;
}

std::vector<Kernel> Reader::kernels() const {
  std::vector<Kernel> Kernels;
  for (const auto &[Function, Name] : Entries) {
    Kernel Found{Name, Definitions.at(Function).Where, needsOf(Function)};
    for (Need &Size : sizesOf(Function))
      Found.Needs.push_back(std::move(Size));
    std::ranges::sort(Found.Needs, {}, &Need::Feature);
    Kernels.push_back(std::move(Found));
  }
  return Kernels;
}

} // namespace

std::vector<Kernel> findKernels(spv_const_context Tools,
                                std::span<const uint32_t> Words) {
  Reader Module;
  spvBinaryParse(
      Tools, &Module, Words.data(), Words.size(), /*parse_header=*/nullptr,
      [](void *Self, const Instruction *Next) {
        static_cast<Reader *>(Self)->read(*Next);
        return SPV_SUCCESS;
      },
      /*diagnostic=*/nullptr);
  return Module.kernels();
}

} // namespace syclect::spirv
