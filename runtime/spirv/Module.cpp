// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Validates a SPIR-V module.

#include "spirv/Module.h"

#include "spirv/Hints.h"
#include "spirv/Needs.h"
#include "support/Files.h"
#include "support/Text.h"

#include <cstring>
#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp11>

namespace syclect::spirv {

bool isModule(std::string_view Bytes) {
  uint32_t First = 0;
  Bytes.copy(reinterpret_cast<char *>(&First), sizeof First);
  return First == spv::MagicNumber ||
         First == __builtin_bswap32(spv::MagicNumber);
}

static Expected<std::vector<uint32_t>> wordsOf(std::string_view Bytes) {
  if (Bytes.starts_with("BC\xc0\xde"))
    return Error{"it is LLVM bitcode; translate it with llvm-spirv"};
  if (!isModule(Bytes))
    return Error{Bytes.find("OpCapability") != std::string_view::npos
                     ? "it is assembly text; assemble it with spirv-as"
                     : "it does not start with SPIR-V's magic number"};
  if (Bytes.size() % sizeof(uint32_t))
    return Error{"it ends in the middle of a word"};

  std::vector<uint32_t> Words(Bytes.size() / sizeof(uint32_t));
  std::memcpy(Words.data(), Bytes.data(), Bytes.size());
  if (Words.front() != spv::MagicNumber)
    for (uint32_t &Word : Words)
      Word = __builtin_bswap32(Word);
  return Words;
}

Expected<Module> parseModule(std::string_view Bytes) {
  auto Invalid = [](std::string_view Reason) {
    return Error{"not a valid SPIR-V module: " + printable(Reason)};
  };
  Expected<std::vector<uint32_t>> Words = wordsOf(Bytes);
  if (!Words)
    return Invalid(Words.error().Message);

  // The OpenCL environments forbid the vendor extensions that SYCL relies on.
  spvtools::Context Tools(SPV_ENV_UNIVERSAL_1_6);
  dropHints(Tools.CContext(), *Words);
  std::string Reason;
  Tools.SetMessageConsumer([&](spv_message_level_t Level, const char *,
                               const spv_position_t &, const char *Message) {
    if (Level <= SPV_MSG_ERROR && Reason.empty())
      Reason = split(Message, '\n').front();
  });
  if (spvValidateBinary(Tools.CContext(), Words->data(), Words->size(),
                        /*diagnostic=*/nullptr) != SPV_SUCCESS)
    return Invalid(Reason);

  return Module{{reinterpret_cast<const char *>(Words->data()),
                 Words->size() * sizeof(uint32_t)},
                findKernels(Tools.CContext(), *Words)};
}

Expected<Module> readModule(const std::string &Path) {
  Expected<std::string> Bytes = readFile(Path, MaxModuleBytes);
  if (!Bytes)
    return Bytes.error();
  Expected<Module> Parsed = parseModule(*Bytes);
  if (!Parsed)
    return Error{printable(Path) + " is " + Parsed.error().Message};
  for (Kernel &Entry : Parsed->Kernels)
    Entry.Binary = Path;
  return Parsed;
}

} // namespace syclect::spirv
