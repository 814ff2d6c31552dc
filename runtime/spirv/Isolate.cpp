// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Cuts one kernel out of a module.

#include "spirv/Isolate.h"

#include "spirv/Module.h"

#include <algorithm>
#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp11>

namespace syclect::spirv {
namespace {

struct Statement {
  std::span<const uint32_t> Words;
  /// Zero outside functions.
  uint32_t Function = 0;
  uint32_t Result = 0;
  std::vector<uint32_t> Uses;
  bool IsDebugInformation = false;

  spv::Op opcode() const { return spv::Op(Words[0] & spv::OpCodeMask); }
};

struct Listing {
  std::span<const uint32_t> Rest;
  std::vector<Statement> Statements;
  uint32_t Function = 0;
};

spv_result_t addInstruction(void *Data, const spv_parsed_instruction_t *Next) {
  auto &All = *static_cast<Listing *>(Data);
  if (spv::Op(Next->opcode) == spv::Op::OpFunction)
    All.Function = Next->result_id;
  Statement &New = All.Statements.emplace_back(Statement{
      All.Rest.first(Next->num_words), All.Function, Next->result_id});
  All.Rest = All.Rest.subspan(Next->num_words);
  New.IsDebugInformation = spv::Op(Next->opcode) == spv::Op::OpExtInst &&
                           Next->ext_inst_type != SPV_EXT_INST_TYPE_OPENCL_STD;
  for (const auto &Operand : std::span(Next->operands, Next->num_operands))
    if (Operand.type == SPV_OPERAND_TYPE_ID)
      New.Uses.push_back(Next->words[Operand.offset]);
  return SPV_SUCCESS;
}

/// Empty if there is no such kernel.
std::set<uint32_t> functionsReached(const std::vector<Statement> &Code,
                                    std::string_view Kernel) {
  std::vector<uint32_t> Pending;
  std::map<uint32_t, std::vector<uint32_t>> UsesOf;
  for (const Statement &Each : Code)
    if (Each.opcode() == spv::Op::OpEntryPoint &&
        Kernel == reinterpret_cast<const char *>(&Each.Words[3]))
      Pending = {Each.Words[2], 0};
    else if (Each.opcode() == spv::Op::OpFunctionCall ||
             Each.opcode() == spv::Op::OpConstantFunctionPointerINTEL)
      UsesOf[Each.Function].push_back(Each.Words[3]);
  std::set<uint32_t> Reached;
  for (size_t I = 0; I < Pending.size(); ++I)
    if (Reached.insert(Pending[I]).second)
      std::ranges::copy(UsesOf[Pending[I]], std::back_inserter(Pending));
  return Reached;
}

} // namespace

std::optional<std::string> isolateKernel(std::string_view Module,
                                         std::string_view Kernel) {
  constexpr size_t HeaderWords = 5;
  if (!isModule(Module) || Module.size() < 4 * HeaderWords ||
      Module.find(Kernel) == Module.npos)
    return std::nullopt;
  std::vector<uint32_t> Words(Module.size() / 4);
  Module.copy(reinterpret_cast<char *>(Words.data()), 4 * Words.size());
  Listing All{std::span(Words).subspan(HeaderWords)};
  spvtools::Context Tools(SPV_ENV_UNIVERSAL_1_6);
  if (Words[0] != spv::MagicNumber ||
      spvBinaryParse(Tools.CContext(), &All, Words.data(), Words.size(),
                     nullptr, addInstruction, nullptr) != SPV_SUCCESS)
    return std::nullopt;
  std::set<uint32_t> Reached = functionsReached(All.Statements, Kernel);
  if (Reached.empty())
    return std::nullopt;

  auto IsRemoved = [&](const Statement &Each) {
    return Each.IsDebugInformation || !Reached.contains(Each.Function);
  };
  std::set<uint32_t> RemovedIds;
  for (const Statement &Each : All.Statements)
    if (IsRemoved(Each))
      RemovedIds.insert(Each.Result);
  std::string Result(Module.substr(0, 4 * HeaderWords));
  // Also drop the names, decorations and entry points of the removed ids.
  for (const Statement &Each : All.Statements)
    if (!IsRemoved(Each) && std::ranges::none_of(Each.Uses, [&](uint32_t Id) {
          return RemovedIds.contains(Id);
        }))
      Result.append(reinterpret_cast<const char *>(Each.Words.data()),
                    Each.Words.size_bytes());
  return Result;
}

} // namespace syclect::spirv
