// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The record's bytes, and analyzeProgram() on outlines that no compiler would
/// write.

#include "record/Record.h"

#include <gmock/gmock.h>

using namespace syclect;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Op = Outline::Op;
using Role = Outline::Role;

namespace {

Need doubles() { return {.Feature = "fp64", .Where = {"a.cpp", 7}}; }

/// main() { if (has(fp64)) launch(0); }
Record sample() {
  Record File{.Source = "a.cpp", .PicksDevices = true};
  Need Group{"work_group", 32, {4, 8}, false, {"b.h", 300}};
  File.Kernels = {
      {"step", "_ZTS4step", {"a.cpp", 5}, {doubles(), Group}, {"x"}}};
  File.HostNeeds = {{.Feature = "usm_host_allocations"}};
  File.SelectedTypes = {DeviceType::Gpu, DeviceType::Accelerator};
  File.Declarations = {{"memory>=8GiB", {"a.cpp", 1}}};
  File.Code = {{UINT64_MAX},
               {"fp64"},
               {{Role::Main,
                 {0},
                 {{Op::Branch, 0, 4}, {Op::Ask}, {Op::Launch}, {Op::All}}}}};
  return File;
}

std::string faultOf(std::string_view Bytes) {
  Expected<Record> Read = decodeRecord(Bytes);
  return Read ? "none" : Read.error().Message;
}

TEST(Record, SurvivesEncoding) {
  Record Written = sample();
  Expected<Record> Read = decodeRecord(encodeRecord(Written));
  ASSERT_TRUE(Read);
  EXPECT_EQ(Read->Source, "a.cpp");
  EXPECT_EQ(Read->Kernels, Written.Kernels);
  EXPECT_EQ(Read->HostNeeds, Written.HostNeeds);
  EXPECT_EQ(Read->SelectedTypes, Written.SelectedTypes);
  EXPECT_EQ(Read->Code, Written.Code);
  EXPECT_EQ(encodeRecord(*Read), encodeRecord(Written));
}

/// Spelled out from docs/record.md, so that a change of format fails here.
TEST(Record, ReadsVersionOneAndSkipsAdditions) {
  Expected<Record> Read = decodeRecord("\1"
                                       "\1\4fp64\1\1k\1\0"
                                       "\143\3new"
                                       "\3\20\1\2\2\5\1\7\0\0\1\2\7\0+\0++"
                                       "\5\1\12"
                                       "\0\0"s);
  ASSERT_TRUE(Read) << Read.error().Message;
  KernelRecord Kernel{
      "k", "", {"", 5}, {{.Feature = "fp64", .Where = {"", 7}}}};
  EXPECT_THAT(Read->Kernels, ElementsAre(Kernel));
  EXPECT_TRUE(Read->UsesDefaultSelector);
  EXPECT_THAT(Read->SelectedTypes, ElementsAre(DeviceType::Gpu));
}

TEST(Record, TakesAnUnknownStepForUnknownCode) {
  Record File = sample();
  File.Code.Functions[0].Body[3].Kind = static_cast<Op>(99);
  EXPECT_EQ(decodeRecord(encodeRecord(File))->Code.Functions[0].Body[3].Kind,
            Op::Opaque);
}

TEST(Record, NamesWhatIsWrong) {
  EXPECT_THAT(faultOf("\2\0\0"s), HasSubstr("version 2"));
  EXPECT_THAT(faultOf("\1\2\1\0\0\0"s), HasSubstr("a string"));
  EXPECT_THAT(faultOf(std::string(MaxRecordBytes + 1, '\1')),
              HasSubstr("the limit is 16 MiB"));
  std::string Whole = encodeRecord(sample());
  for (size_t Size = 0; Size < Whole.size(); ++Size)
    EXPECT_THAT(faultOf(Whole.substr(0, Size)), HasSubstr("ends too early"));

  Record File = sample();
  File.Kernels.clear();
  EXPECT_THAT(faultOf(encodeRecord(File)), HasSubstr("outline"));
  File = sample();
  File.Code.Functions[0].Body.clear();
  for (uint32_t Size = Outline::MaxDepth + 1; Size > 0; --Size)
    File.Code.Functions[0].Body.push_back({Op::Block, 0, Size});
  EXPECT_THAT(faultOf(encodeRecord(File)), HasSubstr("outline"));
}

TEST(Record, RefusesToUnpackWithoutBound) {
  // One string of 1 MiB, as the name of 200 features.
  std::string Bytes = "\1\1\x80\x80\x40" + std::string(1 << 20, 'x');
  for (int I = 0; I < 200; ++I)
    Bytes += "\10\1\0"s;
  EXPECT_THAT(faultOf(Bytes + "\0\0"s), HasSubstr("unpacks"));
}

TEST(Record, ReadsDeclarationsAndIgnoresUnknownNotes) {
  auto Read = decodeNote(note::DeclarationType, "12\0a.c\0fp64\0"s);
  ASSERT_TRUE(Read);
  EXPECT_EQ(Read->Declarations.at(0).Text, "fp64");
  EXPECT_EQ(Read->Declarations[0].Where, (Location{"a.c", 12}));
  EXPECT_FALSE(decodeNote(note::DeclarationType, "12\0a.c\0fp"s));
  EXPECT_TRUE(decodeNote(77, "anything")->empty());
}

TEST(Settle, TakesWhateverDecodes) {
  std::string Whole = encodeRecord(sample());
  int Decoded = 0;
  for (size_t At = 0; At < Whole.size(); ++At)
    for (char Byte = 0; Byte < 24; ++Byte) {
      std::string Bytes = Whole;
      Bytes[At] = Byte;
      if (Expected<Record> Read = decodeRecord(Bytes)) {
        ++Decoded;
        EXPECT_LE(analyzeProgram({&*Read, 1}).AdaptsTo.size(), 1U);
      }
    }
  EXPECT_GT(Decoded, 1000);
}

TEST(Settle, GivesUpOnAChainOfCallsTooLongForTheStack) {
  auto Chain = [](uint32_t Length) {
    Record File = sample();
    File.Code.Symbols.resize(Length + 1, Outline::Private);
    File.Code.Functions.clear();
    for (uint32_t I = 0; I < Length; ++I)
      File.Code.Functions.push_back(
          {I ? Role::Plain : Role::Main, {I}, {{Op::Call, I + 1}}});
    File.Code.Functions.push_back({Role::Plain, {Length}, {{Op::Launch}}});
    return analyzeProgram({&File, 1}).OnEveryPath;
  };
  EXPECT_THAT(Chain(50), ElementsAre(doubles()));
  EXPECT_THAT(Chain(100000), ElementsAre());
}

} // namespace
