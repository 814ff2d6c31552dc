// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The machine file and the cache's binary form.

#include "model/MachineFile.h"
#include "model/MachineFields.h"
#include "support/Wire.h"

#include <gmock/gmock.h>

using namespace syclect;

namespace {

/// Later members replace earlier ones.
std::string machineWith(const std::string &Members) {
  return R"({"format": "syclect-machine", "version": 1, "drivers": [{"backend": "opencl"}], "devices": [
    {"backend": "opencl", "path": [1], "type": "cpu", "name": "B", "id": "b"},
    {"backend": "opencl", "path": [0], "type": "gpu", "name": "A", "id": "a")" +
         Members + "}]}";
}

std::string errorOf(const std::string &Text) {
  Expected<Inventory> Machine = parseMachineFile(Text);
  return Machine ? "accepted" : Machine.error().Message;
}

TEST(MachineFile, TakesWhatPeopleAndToolsWrite) {
  Expected<Inventory> Machine =
      parseMachineFile(machineWith(R"(, "type": " FPGA", "pci": "0000:3B:00.0",
      "max_work_group_size": 1.024e3, "aspects": {"fp64": null}, "later": [] /* comment */)"));
  ASSERT_TRUE(Machine) << Machine.error().Message;
  const Device &First = Machine->Devices[0];
  EXPECT_EQ(First.title(), "opencl:0 (A)");
  EXPECT_EQ(First.Type, DeviceType::Accelerator);
  EXPECT_EQ(First.Pci, "0000:3b:00.0");
  EXPECT_EQ(First.MaxWorkGroupSize, 1024U);
  EXPECT_EQ(First.has("fp64"), std::nullopt);
  EXPECT_EQ(First.GlobalMemory, std::nullopt);
}

TEST(MachineFile, NamesTheMemberAtFault) {
  for (
      auto [Members, Message] :
      {std::pair{R"(, "type": "dsp")",
                 "devices[1].type must be one of cpu, gpu, fpga, custom"},
       {R"(, "name": null)", "devices[1].name must be a string"},
       {R"(, "global_mem_size": -1)",
        "devices[1].global_mem_size must be a whole number, 0 or more"},
       {R"(, "vendor_id": 4294967296)", "devices[1].vendor_id must be smaller"},
       {R"(, "aspects": {"fp64": "yes"})",
        "devices[1].aspects.fp64 must be true or false"},
       {R"(, "max_work_item_sizes": [1, 2])",
        "devices[1].max_work_item_sizes must be 3 numbers"},
       {R"(, "driver": 1)", "devices[1].driver must be an index into drivers"},
       {R"(, "path": [])", "devices[1].path must be one number below 2^31"},
       {R"(, "path": [1])", "two devices are opencl:1"},
       {R"(, "parts": [{"backend": "opencl", "path": [0, 1], "type": "gpu", "name": "", "id": "c"}])",
        "devices[1].parts[0].path must be [0,0]"}})
    EXPECT_EQ(errorOf(machineWith(Members)), Message);
}

TEST(MachineFile, RefusesOtherFiles) {
  using testing::HasSubstr;
  EXPECT_THAT(errorOf(" \n"), HasSubstr("empty"));
  EXPECT_THAT(errorOf("[1]"), HasSubstr("not a machine file"));
  EXPECT_THAT(errorOf(R"({"format": "syclect-machine", "version": 2})"),
              HasSubstr("has version 2"));
  EXPECT_THAT(errorOf(std::string(1 << 20, '[')),
              HasSubstr("more than 32 levels"));
  EXPECT_THAT(errorOf(std::string(MaxMachineFileSize + 1, ' ')),
              HasSubstr("at most 16 MiB"));
  EXPECT_EQ(
      errorOf(machineWith(R"(, "name": "\")" + std::string(99, '[') + '"')),
      "accepted");
}

TEST(Wire, KeepsAnInventoryAndRefusesEveryPrefix) {
  Inventory Machine =
      *parseMachineFile(machineWith(R"(, "max_work_item_sizes": [1, 2, 3],
      "descriptors": {"a": true, "b": 2, "c": "text", "d": [4]})"));
  std::string Bytes = toWire(Machine);
  EXPECT_EQ(writeMachineFile(fromWire<Inventory>(Bytes).value()),
            writeMachineFile(Machine));
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(fromWire<Inventory>(Bytes.substr(0, Size))) << Size;
}

} // namespace
