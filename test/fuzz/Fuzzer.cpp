// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The libFuzzer targets, chosen by --parser=NAME. Besides not crashing, each
/// parser must give a cause for what it refuses, and read back what we write.

#include "model/MachineFile.h"
#include "plan/Wording.h"
#include "program/Reconcile.h"
#include "selector/Filter.h"
#include "selector/Requirement.h"
#include "settings/SettingsFile.h"
#include "settings/Wishes.h"

#include <cstdio>
#include <cstdlib>

using namespace syclect;

namespace {

void expect(bool Holds, const char *Rule) {
  if (Holds)
    return;
  std::fprintf(stderr, "broken rule: %s\n", Rule);
  std::abort();
}

template <class T> bool accepted(const Expected<T> &Result) {
  expect(Result || !Result.error().Message.empty(), "an error has a cause");
  return static_cast<bool>(Result);
}

/// A CPU, and a GPU with two tiles.
Inventory smallMachine() {
  Device Gpu{.Name = "Gpu", .Path = {1}, .Id = "gpu", .MaxWorkGroupSize = 256};
  for (unsigned Tile : {0, 1})
    Gpu.Parts.push_back({.Position = Tile,
                         .Path = {1, Tile},
                         .Id = "tile" + std::to_string(Tile)});
  Device Cpu{.Type = DeviceType::Cpu, .Name = "Cpu", .Path = {0}, .Id = "cpu"};
  return {.Drivers = {{}}, .Devices = {Cpu, Gpu}};
}

/// Also words the plan.
Plan planWith(std::string_view Key, std::string_view Text) {
  static const Inventory Machine = smallMachine();
  Wishes Wanted;
  (void)Wanted.set(Key, {std::string(Text)});
  Plan Result = makePlan(Machine, Wanted, {});
  messagesOf(Machine, Wanted, {}, Result);
  return Result;
}

void expectPlanRefusedUnless(bool Valid, const Plan &Result) {
  expect(Valid || (Result.Refused && Result.kept().empty()),
         "bad input leaves no device");
}

void fuzzSelector(std::string_view Text) {
  Expected<Selector> Parsed = parseSelector(Text);
  expectPlanRefusedUnless(accepted(Parsed), planWith("selector", Text));
  if (!Parsed)
    return;
  Expected<Selector> Again = parseSelector(spell(Parsed->Terms));
  expect(Again && Again->Terms == Parsed->Terms, "a spelling reads back");
}

void fuzzRequirement(std::string_view Text) {
  expectPlanRefusedUnless(accepted(parseRequirements(Text)),
                          planWith("require", Text));
  accepted(parsePreferences(Text));
  expect(!planWith("prefer", Text).kept().empty(),
         "a preference leaves a device");
}

void fuzzSettings(std::string_view Text) {
  FileSettings Read;
  parseSettingsFile(Text, "config.toml", std::array<std::string, 1>{"app"},
                    Read);
  for (const auto &[Key, Given] : Read.Values)
    expect(bool(findWishKind(Key)->check(Given.Text)),
           "only valid settings are taken");
}

void fuzzFilter(std::string_view Text) {
  constexpr DeviceKind Visible[] = {{Backend::LevelZero, DeviceType::Gpu},
                                    {Backend::OpenCL, DeviceType::Cpu},
                                    {std::nullopt, DeviceType::Gpu}};
  accepted(parseFilterList(Text));
  if (auto Filters = parseFilters(Text); accepted(Filters))
    expect(pickDevice(*Filters, Visible).value_or(0) < std::size(Visible),
           "a filter picks a visible device");
}

void fuzzRecord(std::string_view Bytes) {
  accepted(decodeNote(note::DeclarationType, Bytes));
  Expected<Record> Decoded = decodeRecord(Bytes);
  if (!accepted(Decoded))
    return;
  Expected<Record> Again = decodeRecord(encodeRecord(*Decoded));
  expect(Again && Again->Kernels == Decoded->Kernels, "a record reads back");
  makePlan(smallMachine(), {}, reconcile({{.Records = {*Decoded, *Again}}}));
}

void fuzzMachine(std::string_view Text) {
  Expected<Inventory> Machine = parseMachineFile(Text);
  if (!accepted(Machine))
    return;
  std::string Written = writeMachineFile(*Machine);
  Expected<Inventory> Again = parseMachineFile(Written);
  expect(Again && writeMachineFile(*Again) == Written, "a machine reads back");
  Wishes Wanted{.LocalRank = Rank{1, 3}};
  (void)Wanted.set("selector", {"*:*,*.*"});
  makePlan(*Machine, Wanted, {});
}

void fuzzElf(std::string_view Bytes) {
  // A thin archive would have us open whichever files it names.
  if (Bytes.starts_with("!<thin>"))
    return;
  if (Expected<Elf> File = Elf::ofFile(Bytes); File) {
    File->defines("main");
    File->undefinedReferences();
  }
  if (auto Binaries = readBinaries(Bytes, "input"); accepted(Binaries))
    reconcile(std::move(*Binaries));
}

constexpr std::pair<std::string_view, void (*)(std::string_view)> Targets[] = {
    {"--parser=selector", fuzzSelector},
    {"--parser=requirement", fuzzRequirement},
    {"--parser=settings", fuzzSettings},
    {"--parser=filter", fuzzFilter},
    {"--parser=record", fuzzRecord},
    {"--parser=machine", fuzzMachine},
    {"--parser=elf", fuzzElf}};

void (*Chosen)(std::string_view);

} // namespace

extern "C" [[gnu::visibility("default")]] int
LLVMFuzzerInitialize(int *Count, char ***Arguments) {
  for (int I = 1; I < *Count; ++I)
    for (auto [Flag, Target] : Targets)
      if (Flag == (*Arguments)[I])
        Chosen = Target;
  expect(Chosen, "--parser names a parser");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  Chosen({Data, Size});
  return 0;
}
