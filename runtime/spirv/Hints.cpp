// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Drops aliasing hints and debug information from a module.

#include "spirv/Hints.h"

#include <algorithm>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <unordered_set>

namespace syclect::spirv {
namespace {

constexpr size_t HeaderWords = 5;

bool isDebugInformation(spv_ext_inst_type_t Set) {
  return Set == SPV_EXT_INST_TYPE_DEBUGINFO ||
         Set == SPV_EXT_INST_TYPE_OPENCL_DEBUGINFO_100 ||
         Set == SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100 ||
         Set == SPV_EXT_INST_TYPE_NONSEMANTIC_UNKNOWN;
}

struct Copier {
  std::vector<uint32_t> Words;
  std::unordered_set<uint32_t> Dropped;

  void copy(const spv_parsed_instruction_t &Next) {
    if (spv::Op(Next.opcode) >= spv::Op::OpAliasDomainDeclINTEL &&
        spv::Op(Next.opcode) <= spv::Op::OpAliasScopeListDeclINTEL) {
      Dropped.insert(Next.result_id);
      return;
    }
    if (isDebugInformation(Next.ext_inst_type))
      return;
    if (spv::Op(Next.opcode) == spv::Op::OpDecorateId &&
        (spv::Decoration(Next.words[2]) == spv::Decoration::AliasScopeINTEL ||
         spv::Decoration(Next.words[2]) == spv::Decoration::NoAliasINTEL))
      return;

    size_t Start = Words.size();
    Words.push_back(Next.opcode);
    for (const auto &Operand : std::span(Next.operands, Next.num_operands)) {
      const uint32_t *First = Next.words + Operand.offset;
      if (Operand.type == SPV_OPERAND_TYPE_ID && Dropped.contains(*First))
        continue;
      Words.insert(Words.end(), First, First + Operand.num_words);
      if (Operand.type == SPV_OPERAND_TYPE_MEMORY_ACCESS)
        Words.back() &= ~uint32_t(spv::MemoryAccessMask::AliasScopeINTELMask |
                                  spv::MemoryAccessMask::NoAliasINTELMask);
    }
    Words[Start] |= (Words.size() - Start) << spv::WordCountShift;
  }
};

} // namespace

void dropHints(spv_const_context Tools, std::vector<uint32_t> &Words) {
  Copier Output{
      {Words.data(), Words.data() + std::min(Words.size(), HeaderWords)}};
  spv_result_t Status = spvBinaryParse(
      Tools, &Output, Words.data(), Words.size(), /*parse_header=*/nullptr,
      [](void *Self, const spv_parsed_instruction_t *Next) {
        static_cast<Copier *>(Self)->copy(*Next);
        return SPV_SUCCESS;
      },
      /*diagnostic=*/nullptr);
  if (Status == SPV_SUCCESS)
    Words = std::move(Output.Words);
}

} // namespace syclect::spirv
