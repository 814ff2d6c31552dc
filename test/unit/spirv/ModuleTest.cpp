// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Reading SPIR-V modules, our own among them.

#include "spirv/Module.h"

#include "Kernels.h"

#include <algorithm>
#include <gmock/gmock.h>
#include <spirv-tools/libspirv.hpp>

using namespace syclect;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

std::string assemble(const std::string &Text) {
  std::vector<uint32_t> Words;
  EXPECT_TRUE(
      spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_2).Assemble(Text, &Words));
  return {reinterpret_cast<char *>(Words.data()), Words.size() * 4};
}

std::vector<std::string> needsOf(const Kernel &Entry) {
  std::vector<std::string> Texts(Entry.Needs.size());
  std::ranges::transform(Entry.Needs, Texts.begin(),
                         [](const Need &What) { return describe(What); });
  return Texts;
}

constexpr const char *ThreeKernels = R"(
OpCapability Addresses
OpCapability Kernel
OpCapability Int64
OpCapability Int64Atomics
OpCapability Float64
OpCapability Float16Buffer
OpCapability SubgroupDispatch
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %plain "plain"
OpEntryPoint Kernel %calls "calls"
OpEntryPoint Kernel %tiled "tiled"
OpExecutionMode %tiled LocalSize 32 4 1
OpExecutionMode %tiled SubgroupSize 16
%file = OpString "src/step.cl"
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%ulong = OpTypeInt 64 0
%half = OpTypeFloat 16
%double = OpTypeFloat 64
%zero = OpConstant %uint 0
%scope = OpConstant %uint 2
%length = OpConstant %uint 256
%tenth = OpConstant %double 0.1
%array = OpTypeArray %ulong %length
%to_array = OpTypePointer Workgroup %array
%to_ulong = OpTypePointer Workgroup %ulong
%to_half = OpTypePointer CrossWorkgroup %half
%none = OpTypeFunction %void
%takes_half = OpTypeFunction %void %to_half
%tile = OpVariable %to_array Workgroup

%plain = OpFunction %void None %takes_half
%halves = OpFunctionParameter %to_half
%1 = OpLabel
OpReturn
OpFunctionEnd

%calls = OpFunction %void None %none
%2 = OpLabel
%3 = OpFunctionCall %void %helper
OpReturn
OpFunctionEnd

%helper = OpFunction %void None %none
%4 = OpLabel
OpLine %file 41 0
%5 = OpConvertFToU %uint %tenth
OpReturn
OpFunctionEnd

%tiled = OpFunction %void None %none
%6 = OpLabel
%7 = OpAccessChain %to_ulong %tile %zero
%8 = OpAtomicIIncrement %ulong %7 %scope %zero
OpReturn
OpFunctionEnd
)";

TEST(Module, EachKernelHasItsOwnNeeds) {
  Expected<spirv::Module> Read = spirv::parseModule(assemble(ThreeKernels));
  ASSERT_TRUE(Read) << Read.error().Message;
  const std::vector<Kernel> &Kernels = Read->Kernels;
  ASSERT_EQ(Kernels.size(), 3U);
  EXPECT_THAT(needsOf(Kernels[0]), IsEmpty());
  ASSERT_THAT(needsOf(Kernels[1]), ElementsAre("fp64"));
  EXPECT_EQ(describe(Kernels[1].Needs[0].Where), "step.cl:41");
  ASSERT_THAT(needsOf(Kernels[2]),
              ElementsAre("atomic64", "2 KiB of local memory",
                          "sub-groups of 16", "work-groups of 128"));
  EXPECT_THAT(Kernels[2].Needs[3].Shape, ElementsAre(1, 4, 32));
}

TEST(Module, TheOtherByteOrderGivesTheSameModule) {
  std::string Native = assemble(ThreeKernels);
  std::string Swapped = Native;
  for (auto Word = Swapped.begin(); Word != Swapped.end(); Word += 4)
    std::reverse(Word, Word + 4);
  EXPECT_EQ(spirv::parseModule(Swapped)->Binary, Native);
}

TEST(Module, EveryTruncationIsRefused) {
  std::string Whole = assemble(ThreeKernels);
  for (size_t Size = 0; Size < Whole.size(); ++Size)
    EXPECT_FALSE(spirv::parseModule(Whole.substr(0, Size))) << Size;
}

TEST(Module, LookAlikesAreNamed) {
  EXPECT_THAT(spirv::parseModule(ThreeKernels).error().Message,
              HasSubstr("spirv-as"));
  EXPECT_THAT(spirv::parseModule("BC\xc0\xde....").error().Message,
              HasSubstr("llvm-spirv"));
}

TEST(Module, EachEmbeddedKernelNeedsOnlyWhatItProbes) {
  ASSERT_THAT(kernelImages().size(), testing::Ge(4U));
  for (const KernelImage &Image : kernelImages()) {
    Expected<spirv::Module> Read = spirv::parseModule(Image.Spirv);
    ASSERT_TRUE(Read) << Image.Name;
    std::vector<std::string> Wanted;
    if (Image.Name.starts_with("fp64") || Image.Name == "fp16")
      Wanted.emplace_back(Image.Name.substr(0, 4));
    if (Image.Name.starts_with("sub_group_"))
      Wanted.push_back("sub-groups of " +
                       std::string(Image.Name.substr(Image.Entry.size() + 1)));
    if (Image.Name == Image.Entry || !Image.Ptx.empty()) {
      EXPECT_THAT(std::string(Image.Ptx),
                  HasSubstr(".entry " + std::string(Image.Entry)));
    }
    EXPECT_EQ(Read->Kernels.at(0).Name, Image.Entry);
    EXPECT_EQ(needsOf(Read->Kernels.at(0)), Wanted);
  }
}

} // namespace
