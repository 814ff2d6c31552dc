// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect inspect: what one file's kernels need.

#include "Commands.h"
#include "Output.h"
#include "program/Program.h"
#include "program/Reconcile.h"
#include "spirv/Module.h"
#include "support/Files.h"
#include "support/MappedFile.h"
#include "support/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace syclect::tool {
namespace {

using Json = nlohmann::ordered_json;

struct Findings {
  std::string File;
  Workload Work;
  /// The files that were compiled with the plugin.
  std::vector<std::string> Sources;
  bool AwaitsDeviceLink = false;
  bool IsSpirv = false;
};

Expected<Findings> examine(const std::string &Path) {
  Expected<MappedFile> Mapped = MappedFile::open(Path);
  if (!Mapped)
    return Mapped.error();
  Findings Found{Path};
  if (spirv::isModule(Mapped->bytes())) {
    Expected<spirv::Module> Module = spirv::readModule(Path);
    if (!Module)
      return Module.error();
    Found.Work.Kernels = std::move(Module->Kernels);
    Found.Work.UsesDefaultSelector = false;
    Found.IsSpirv = true;
    return Found;
  }
  if (!isBinary(Mapped->bytes()))
    return Error{printable(Path) + " is not an executable, a library, an "
                                   "object, an archive or a SPIR-V module"};
  Expected<std::vector<Binary>> Binaries = readBinaries(Mapped->bytes(), Path);
  if (!Binaries)
    return Binaries.error();
  // The planner assumes the default selector when it sees none. People should
  // read only what the file shows.
  bool UsesDefault = false;
  for (const Binary &Each : *Binaries) {
    Found.AwaitsDeviceLink |= Each.AwaitsDeviceLink && !Each.hasRecord();
    UsesDefault |= Each.Imported.UsesDefaultSelector;
    for (const Record &File : Each.Records) {
      UsesDefault |= File.UsesDefaultSelector;
      if (!File.Source.empty())
        Found.Sources.push_back(File.Source);
    }
  }
  Found.Work = reconcile(std::move(*Binaries));
  Found.Work.UsesDefaultSelector = UsesDefault;
  return Found;
}

Json factsAsJson(const Location &Where) {
  if (Where.File.empty())
    return nullptr;
  return {{"file", Where.File}, {"line", Where.Line}};
}

Json factsAsJson(const std::vector<Need> &Needs) {
  Json List = Json::array();
  for (const Need &Each : Needs) {
    Json &Item = List.emplace_back(Json{{"feature", Each.Feature}});
    if (Each.Amount != 0)
      Item["amount"] = Each.Amount;
    if (!Each.Shape.empty())
      Item["shape"] = Each.Shape;
    Item["certain"] = Each.Certain;
    Item["location"] = factsAsJson(Each.Where);
  }
  return List;
}

std::vector<std::string> selectorsOf(const Workload &Work) {
  std::vector<std::string> Names;
  if (Work.UsesDefaultSelector)
    Names.emplace_back("default");
  for (DeviceType Type : Work.SelectedTypes)
    Names.emplace_back(Type == DeviceType::Accelerator ? "accelerator"
                                                       : nameOf(Type));
  return Names;
}

Json factsAsJson(const Findings &Found) {
  const Workload &Work = Found.Work;
  Json Kernels = Json::array(), Declarations = Json::array(),
       Preferences = Json::array();
  for (const Kernel &Each : Work.Kernels)
    Kernels.push_back(
        {{"name", Each.Name},
         {"location", factsAsJson(Each.Where)},
         {"binary", Each.Binary},
         {"needs", Each.NeedsAreKnown ? factsAsJson(Each.Needs) : Json()}});
  for (const Declaration &Each : Work.Declarations)
    (Each.IsPreference ? Preferences : Declarations)
        .push_back(
            {{"text", Each.Text}, {"location", factsAsJson(Each.Where)}});
  return {{"file", Found.File},
          {"sources", Found.Sources},
          {"targets", Work.Targets},
          {"kernels", std::move(Kernels)},
          {"host_needs", factsAsJson(Work.HostNeeds)},
          {"on_every_path", factsAsJson(Work.OnEveryPath)},
          {"declarations", std::move(Declarations)},
          {"preferences", std::move(Preferences)},
          {"adapts_to", Work.AdaptsTo},
          {"may_adapt_to_any_aspect", Work.MayAdaptToAspects},
          {"picks_devices", Work.PicksDevices},
          {"selectors", selectorsOf(Work)},
          {"problems", Work.Problems}};
}

Cell cellOf(const Need &What) {
  std::string Text = describe(What);
  if (What.Shape.size() > 1)
    Text += " (" + joinNumbers(What.Shape, " x ") + ")";
  return What.Certain ? Cell(Text) : Cell("possibly " + Text, Style::Dim);
}

/// One template's name must not push the other columns off the screen.
std::string shortened(std::string_view Name) {
  constexpr size_t Half = 30;
  if (Name.size() <= 2 * Half + 3)
    return printable(Name);
  auto CharacterAt = [&](size_t At) {
    while (At > 0 && (Name[At] & 0xc0) == 0x80)
      --At;
    return At;
  };
  return printable(Name.substr(0, CharacterAt(Half))) + "..." +
         printable(Name.substr(CharacterAt(Name.size() - Half)));
}

void printKernels(const Findings &Found) {
  const std::vector<Kernel> &Kernels = Found.Work.Kernels;
  if (Kernels.empty())
    return;
  bool HasLines = std::ranges::any_of(
      Kernels, [](const Kernel &Each) { return !Each.Where.File.empty(); });
  Table Rows(HasLines
                 ? std::vector<std::string>{"KERNEL", "AT", "NEEDS", "FROM"}
                 : std::vector<std::string>{"KERNEL", "NEEDS"});
  auto Add = [&](const Kernel *Head, const Cell &What, const Location &From) {
    Cell Name(Head ? shortened(Head->Name) : "");
    if (HasLines)
      Rows.add({Name, Head ? describe(Head->Where) : "", What, describe(From)});
    else
      Rows.add({Name, What});
  };
  for (const Kernel &Each : Kernels) {
    if (Each.Needs.empty())
      Add(&Each, {Each.NeedsAreKnown ? "nothing" : "unknown", Style::Dim}, {});
    for (const Need &What : Each.Needs)
      Add(&What == Each.Needs.data() ? &Each : nullptr, cellOf(What),
          What.Where);
  }
  fmt::print("\n");
  Rows.print();
}

void printConduct(const Findings &Found) {
  const Workload &Work = Found.Work;
  std::vector<std::pair<const char *, std::string>> Facts;
  Facts.reserve(Work.Declarations.size());
  for (const Declaration &Each : Work.Declarations)
    Facts.emplace_back(Each.IsPreference ? "Prefers" : "Declares",
                       withLocation(printable(Each.Text), Each.Where));
  for (const Need &Each : Work.HostNeeds)
    Facts.emplace_back("Host code needs",
                       withLocation(cellOf(Each).Text, Each.Where));
  std::vector<std::string> Always;
  Always.reserve(Work.OnEveryPath.size());
  for (const Need &Each : Work.OnEveryPath)
    Always.push_back(cellOf(Each).Text);
  if (!Always.empty())
    Facts.emplace_back("Every path needs", join(Always, ", "));
  if (!Work.AdaptsTo.empty())
    Facts.emplace_back(
        Found.Sources.empty() ? "May adapt to" : "Adapts to",
        printable(join({Work.AdaptsTo.begin(), Work.AdaptsTo.end()}, ", ")));
  if (Work.MayAdaptToAspects)
    Facts.emplace_back("May adapt to", "any aspect");
  std::vector<std::string> Ways = selectorsOf(Work);
  for (std::string &Way : Ways)
    Way += " selector";
  if (Work.PicksDevices)
    Ways.emplace_back("own list or scores");
  if (!Ways.empty())
    Facts.emplace_back("Chooses by", join(Ways, ", "));
  if (Facts.empty())
    return;
  Table Rows;
  for (auto &[Topic, Fact] : Facts)
    Rows.add({{Topic, Style::Bold}, std::move(Fact)});
  fmt::print("\n");
  Rows.print();
}

std::string counted(size_t Count, std::string_view Noun) {
  return fmt::format("{} {}{}", Count, Noun, Count == 1 ? "" : "s");
}

void print(const Findings &Found) {
  const Workload &Work = Found.Work;
  std::string Summary = Work.Kernels.empty()
                            ? "no known kernels"
                            : counted(Work.Kernels.size(), "kernel");
  if (!Work.Targets.empty())
    Summary += " for " + join({Work.Targets.begin(), Work.Targets.end()}, ", ");
  if (Found.Sources.size() == 1)
    Summary += "; the record of " + fileNameOf(Found.Sources[0]);
  else if (!Found.Sources.empty())
    Summary += "; the records of " + counted(Found.Sources.size(), "file");
  else if (!Found.IsSpirv && Work.Problems.empty())
    Summary += "; built without the plugin";
  fmt::print("{}: {}\n", styled(printable(Found.File), Style::Bold),
             printable(Summary));
  printKernels(Found);
  printConduct(Found);
  if (Found.AwaitsDeviceLink)
    fmt::print("\nWithout the plugin, DPC++ works out needs only as it links. "
               "Inspect the linked binary.\n");
}

} // namespace

int inspect(const InspectOptions &Options) {
  Expected<std::string> Path = Options.File;
  if (access(Options.File.c_str(), F_OK) != 0)
    Path = findProgram(Options.File);
  Expected<Findings> Found = Path ? examine(*Path) : Path.error();
  if (!Found)
    return fail(Found.error());
  if (Options.Json)
    printJson(factsAsJson(*Found));
  else
    print(*Found);
  for (const std::string &Problem : Found->Work.Problems)
    tell(Problem);
  return Found->Work.Problems.empty() ? Success : BadInput;
}

} // namespace syclect::tool
