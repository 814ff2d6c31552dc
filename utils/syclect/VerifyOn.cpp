// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect verify --on: whether a program would run on GPUs that are not here.

#include "Portability.h"
#include "VerifyReport.h"
#include "stacks/KernelNames.h"
#include "support/Files.h"
#include "support/Sarif.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace syclect::tool {
namespace {

using Report = nlohmann::ordered_json;

void markKnown(KnownProblems Known, Portability &Done) {
  for (GpuVerdict &Verdict : Done.Verdicts)
    for (Misfit &Each : Verdict.Misfits)
      if (auto Found =
              Known.find({Verdict.On.Gpu.Id, Each.Which ? Each.Which->Name : "",
                          Each.Text});
          Found != Known.end() && Each.Answer == CanRun::No) {
        Each.IsNew = false;
        Known.erase(Found);
      }
}

Location originOf(const Misfit &Each) {
  return Each.Unmet ? Each.Unmet->Where : Location();
}
Report portableLocation(const Location &Where) {
  return locationAsJson({portablePath(Where.File), Where.Line});
}

bool isFatal(const Misfit &Each) { return Each.Answer == CanRun::No; }
bool isNewAndFatal(const Misfit &Each) { return isFatal(Each) && Each.IsNew; }

Report verdictAsJson(const GpuVerdict &Verdict, const Kernels &Judged) {
  Report Problems = Report::array(), Builds = Report::array();
  for (const Misfit &Each : Verdict.Misfits)
    Problems.push_back(
        {{"kernel", Each.Which ? Report(Each.Which->Name) : Report()},
         {"symbol", Each.Which ? Report(Each.Which->Symbol) : Report()},
         {"location",
          portableLocation(Each.Which ? Each.Which->Where : Location())},
         {"problem", Each.Text},
         {"message", Each.Text + Each.Ending},
         {"from", portableLocation(originOf(Each))},
         {"fatal", isFatal(Each)},
         {"guarded", Each.Answer == CanRun::Avoided},
         {"new", Each.IsNew}});
  for (const Kernel *Which : Judged)
    if (auto Found = Verdict.Builds.find(Which);
        Found != Verdict.Builds.end() &&
        Found->second.What == KernelBuild::Built)
      Builds.push_back(
          {{"kernel", Which->Name},
           {"symbol", Which->Symbol},
           {"sub_group_size", orNull(Found->second.SubGroupSize)},
           {"spill_memory_size", orNull(Found->second.SpilledMemory)}});
  return {{"name", Verdict.On.Gpu.Id},
          {"model", Verdict.On.Gpu.Name},
          {"source", Verdict.On.Source},
          {"can_run", orNull(isRunnable(Verdict.answer()))},
          {"problems", std::move(Problems)},
          {"built", std::move(Builds)}};
}

/// The misfits that are alike but for their kernels, the gravest first.
std::vector<std::vector<const Misfit *>> groupsOf(const GpuVerdict &Verdict) {
  std::map<std::tuple<int, bool, bool, std::string>,
           std::vector<const Misfit *>>
      Alike;
  for (const Misfit &Each : Verdict.Misfits)
    Alike[{-int(Each.Answer), !Each.IsNew, Each.Which != nullptr,
           Each.Text + Each.Ending}]
        .push_back(&Each);
  std::vector<std::vector<const Misfit *>> Groups;
  Groups.reserve(Alike.size());
  for (auto &[Key, Members] : Alike)
    Groups.push_back(std::move(Members));
  return Groups;
}

std::string endingOf(const Misfit &Each) {
  return Each.Ending + (Each.IsNew ? "" : ", as in the baseline");
}

std::string_view answerOf(const GpuVerdict &Verdict) {
  std::optional<bool> Runs = isRunnable(Verdict.answer());
  return !Runs ? "perhaps" : *Runs ? "yes" : "no";
}

void printMarkdown(const Portability &Done) {
  fmt::print("| GPU | runs | notes |\n| --- | --- | --- |\n");
  for (const GpuVerdict &Verdict : Done.Verdicts) {
    std::vector<std::string> Notes;
    for (const auto &Group : groupsOf(Verdict)) {
      const Misfit &First = *Group[0];
      std::string Who = "the program";
      if (First.Which) {
        Who = shortName(First.Which->Name);
        std::ranges::replace(Who, '`', '\'');
        Who = fmt::format("{}`{}`",
                          Group.size() > 1
                              ? fmt::format("each of {} kernels, such as ",
                                            Group.size())
                              : "",
                          Who) +
              (Group.size() > 1 ? "," : "");
      }
      Notes.push_back(
          fmt::format("{} {}{}", Who, printable(First.Text), endingOf(First)));
    }
    std::string Text;
    for (char Letter : join(Notes, "; "))
      Text += Letter == '|' ? "\\|" : std::string(1, Letter);
    fmt::print("| {} | {} | {} |\n", Verdict.On.Gpu.Name, answerOf(Verdict),
               Text);
  }
}

void printMisfits(const std::vector<const Misfit *> &Group, bool All) {
  constexpr size_t MostRows = 10;
  const Misfit &First = *Group[0];
  std::string Label = isNewAndFatal(First) ? styled("error:", Style::Bad)
                                           : styled("note:", Style::Warning);
  std::string Text = printable(First.Text);
  if (!First.Which)
    return fmt::print("  {} the program {}{}\n", Label,
                      withLocation(Text, originOf(First)), endingOf(First));
  Kernels Members;
  std::map<const Kernel *, Location> From;
  for (const Misfit *Each : Group)
    From[Members.emplace_back(Each->Which)] = originOf(*Each);
  std::vector<KernelRow> Rows = rowsOf(
      Members, All, [&](const Kernel &Each) { return describe(From[&Each]); });
  Rows.resize(All ? Rows.size() : std::min(Rows.size(), MostRows));
  for (const KernelRow &Row : Rows)
    fmt::print("  {} {} {}{}\n", Label,
               withLocation(Row.Title, Row.Members[0]->Where),
               withLocation(Text, From[Row.Members[0]]), endingOf(First));
  printOmitted(Members, Rows, 2);
}

void printBuilds(const GpuVerdict &Verdict, const Kernels &Judged, bool All) {
  Kernels Built, Undecided;
  for (const Kernel *Which : Judged)
    if (auto Found = Verdict.Builds.find(Which); Found == Verdict.Builds.end())
      continue;
    else if (Found->second.What == KernelBuild::Built)
      Built.push_back(Which);
    else if (Found->second.What == KernelBuild::Unknown)
      Undecided.push_back(Which);
  if (!Undecided.empty())
    fmt::print("  {} ocloc decides nothing for {}: it {}\n",
               styled("note:", Style::Warning),
               counted(Undecided.size(), "kernel"),
               printable(Verdict.Builds.at(Undecided[0]).Cause));
  auto Facts = [&](const Kernel &Each) {
    const KernelBuild &Build = Verdict.Builds.at(&Each);
    return std::pair(
        Build.SubGroupSize ? std::to_string(*Build.SubGroupSize) : "-",
        Build.SpilledMemory > 0U ? formatBytes(*Build.SpilledMemory)
        : Build.SpilledMemory    ? "0"
                                 : "-");
  };
  std::ranges::stable_sort(Built, std::greater(), [&](const Kernel *Each) {
    return Verdict.Builds.at(Each).SpilledMemory;
  });
  std::vector<KernelRow> Rows = rowsOf(Built, All, [&](const Kernel &Each) {
    return Facts(Each).first + Facts(Each).second;
  });
  Table Lines({"KERNEL", "SIMD", "SPILLED"});
  for (const KernelRow &Row : Rows)
    Lines.add({withLocation(Row.Title, Row.Members[0]->Where),
               Facts(*Row.Members[0]).first, Facts(*Row.Members[0]).second});
  if (!Built.empty())
    Lines.print(2);
  printOmitted(Built, Rows, 2);
}

void printVerdict(const GpuVerdict &Verdict, const Kernels &Judged, bool All) {
  std::set<const Kernel *> Blamed;
  for (const Misfit &Each : Verdict.Misfits)
    if (isFatal(Each))
      Blamed.insert(Each.Which);
  std::string Answer = answerOf(Verdict) == "yes" ? "can run it" : "may run it";
  if (!Blamed.empty())
    Answer = Blamed.contains(nullptr)
                 ? "cannot run it"
                 : fmt::format("cannot run {} of {}", Blamed.size(),
                               counted(Judged.size(), "kernel"));
  fmt::print("{} ({}) {}\n", styled(Verdict.On.Gpu.Id, Style::Bold),
             Verdict.On.Gpu.Name,
             styled(Answer, Blamed.empty() ? Style::Good : Style::Bad));
  for (const auto &Group : groupsOf(Verdict))
    printMisfits(Group, All);
  printBuilds(Verdict, Judged, All);
}

} // namespace

Expected<VerifyReport> verifyOn(const VerifyOptions &Options,
                                const std::vector<Profile> &Profiles,
                                KnownProblems Known) {
  Expected<Portability> Done = judgePortability(Options, Profiles);
  if (!Done)
    return Done.error();
  std::ranges::for_each(Done->Work.Problems, tell);
  markKnown(std::move(Known), *Done);

  VerifyReport Result{.LeftOut = Done->LeftOut};
  for (const GpuVerdict &Verdict : Done->Verdicts)
    for (const Misfit &Each : Verdict.Misfits) {
      Result.add(Each, Each.Which, Verdict.On.Gpu.Id).IsNew = Each.IsNew;
      if (isNewAndFatal(Each))
        Result.Status = Negative;
    }
  if (Options.Sarif)
    return Result;
  if (Options.Json) {
    Report Gpus = Report::array();
    for (const GpuVerdict &Each : Done->Verdicts)
      Gpus.push_back(verdictAsJson(Each, Done->Judged));
    Result.Json = {{"program", portablePath(Options.Asked.name())},
                   {"kernels", Done->Judged.size()},
                   {"kernels_left_out", Done->LeftOut},
                   {"gpus", std::move(Gpus)}};
    return Result;
  }
  bool IsTable = lower(trim(*Options.On)) == "all" && !Options.All;
  if (IsTable)
    printMarkdown(*Done);
  else
    for (const GpuVerdict &Each : Done->Verdicts)
      printVerdict(Each, Done->Judged, Options.All);
  // Markdown would take the line for one more row.
  if (Done->LeftOut)
    fmt::print("{}{}\n", IsTable ? "\n" : "", describeLeftOut(Done->LeftOut));
  return Result;
}

} // namespace syclect::tool
