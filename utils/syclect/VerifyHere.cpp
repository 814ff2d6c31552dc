// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect verify, on this machine's devices: whether a program's kernels
/// build, and their limits.

#include "Verification.h"
#include "VerifyReport.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace syclect::tool {
namespace {

using Json = nlohmann::ordered_json;

Json kernelAsJson(const Kernel &Which, const DeviceResults &On) {
  constexpr std::array Statuses{"unknown", "built",    "incompatible", "failed",
                                "crashed", "doubtful", "built"};
  const VerifiedKernel &Result = On.Builds.at(&Which);
  const KernelBuild &Build = Result.Build;
  auto Found = On.Objections.find(&Which);
  const Objection *Gravest =
      Found == On.Objections.end() ? nullptr : &Found->second[0];
  return {
      {"name", Which.Name},
      {"symbol", Which.Symbol},
      {"location", locationAsJson(Which.Where)},
      {"binary", Which.Binary},
      {"status", Statuses[Build.What]},
      {"cause", Build.Cause.empty() || Build.What == KernelBuild::Obstructed
                    ? Json()
                    : Json(Build.Cause)},
      {"problem", Gravest ? Json(Gravest->Text + Gravest->Ending) : Json()},
      {"fatal", Gravest && Gravest->Answer == CanRun::No},
      {"work_group_size", orNull(Build.WorkGroupSize)},
      {"preferred_work_group_size_multiple", orNull(Build.PreferredMultiple)},
      {"sub_group_size", orNull(Build.SubGroupSize)},
      {"local_mem_size", orNull(Build.LocalMemory)},
      {"private_mem_size", orNull(Build.PrivateMemory)},
      {"spill_memory_size", orNull(Build.SpilledMemory)},
      {"cached", Result.Cached}};
}

Json reportOf(const std::string &Program, const Verification &Done) {
  Json Devices = Json::array();
  for (const DeviceResults &On : Done.Results) {
    Json Entries = Json::array();
    for (const Kernel *Each : Done.Verified)
      Entries.push_back(kernelAsJson(*Each, On));
    Json OfHost = Json::array();
    for (const Objection &Each : On.HostObjections)
      OfHost.push_back({{"problem", Each.Text + Each.Ending},
                        {"from", locationAsJson(Each.Unmet->Where)},
                        {"fatal", Each.Answer == CanRun::No}});
    for (const Device *Target : On.Devices)
      Devices.push_back({{"label", Target->label()},
                         {"name", Target->Name},
                         {"id", Target->Id},
                         {"can_run", orNull(isRunnable(On.answer()))},
                         {"host_problems", OfHost},
                         {"kernels", Entries}});
  }
  return {{"program", Program},
          {"kernels_left_out", Done.LeftOut},
          {"devices", std::move(Devices)}};
}

std::vector<std::string> limitsOf(const KernelBuild &Build) {
  std::vector<std::string> Texts;
  for (const auto &Size :
       {Build.WorkGroupSize, Build.PreferredMultiple, Build.SubGroupSize})
    Texts.push_back(Size ? std::to_string(*Size) : "-");
  for (const auto &Bytes :
       {Build.LocalMemory, Build.PrivateMemory, Build.SpilledMemory})
    Texts.push_back(Bytes > 0U ? formatBytes(*Bytes) : Bytes ? "0" : "-");
  return Texts;
}

void printLimits(const Kernels &Built, const DeviceResults &On, bool All) {
  auto Limits = [&](const Kernel &Each) {
    return limitsOf(On.Builds.at(&Each).Build);
  };
  std::vector<std::string> Headings{"KERNEL",    "WORK-GROUP", "MULTIPLE",
                                    "SUB-GROUP", "LOCAL",      "PRIVATE",
                                    "SPILLED"};
  if (std::ranges::any_of(
          Built, [](const Kernel *Each) { return !Each->Where.File.empty(); }))
    Headings.emplace_back("AT");
  Table Lines(Headings);
  std::vector<KernelRow> Rows = rowsOf(
      Built, All, [&](const Kernel &Each) { return join(Limits(Each), " "); });
  for (const KernelRow &Row : Rows) {
    std::vector<Cell> Cells{Row.Title};
    std::ranges::move(Limits(*Row.Members[0]), std::back_inserter(Cells));
    Cells.emplace_back(describe(Row.Members[0]->Where));
    Lines.add(std::move(Cells));
  }
  Lines.print(2);
  printOmitted(Built, Rows, 2);
}

std::string labelOf(const Objection &Each) {
  return Each.Answer == CanRun::No ? styled("error:", Style::Bad)
                                   : styled("note:", Style::Warning);
}

void printTroubles(Kernels Troubled, const DeviceResults &On, bool All) {
  constexpr size_t MostAlike = 3;
  auto IsFatal = [&](const Kernel *Each) {
    return On.Objections.at(Each)[0].Answer == CanRun::No;
  };
  std::ranges::stable_partition(Troubled, IsFatal);
  auto TextOf = [&](const Kernel &Each) {
    const Objection &Gravest = On.Objections.at(&Each)[0];
    return Gravest.Text + Gravest.Ending;
  };
  std::map<std::string, size_t> Alike;
  for (const Kernel *Each : Troubled)
    ++Alike[TextOf(*Each)];
  // One kernel stands for the many that have its trouble.
  std::set<std::string> Seen;
  std::erase_if(Troubled, [&](const Kernel *Each) {
    return !All && Alike[TextOf(*Each)] > MostAlike &&
           !Seen.insert(TextOf(*Each)).second;
  });
  std::vector<KernelRow> Rows = rowsOf(Troubled, All, TextOf);
  for (const KernelRow &Row : Rows) {
    std::string Text = TextOf(*Row.Members[0]);
    std::string Who = withLocation(Row.Title, Row.Members[0]->Where);
    if (Seen.contains(Text))
      Who = fmt::format("each of {} kernels, such as {},", Alike[Text], Who);
    fmt::print("  {} {} {}\n", labelOf(On.Objections.at(Row.Members[0])[0]),
               Who, printable(Text));
  }
  printOmitted(Troubled, Rows, 2);
}

void printDevice(const Verification &Done, const DeviceResults &On, bool All) {
  Kernels Built, Troubled;
  bool Cached = true;
  size_t Obstructed = 0;
  for (const Kernel *Each : Done.Verified) {
    const VerifiedKernel &Result = On.Builds.at(Each);
    Cached &= Result.Cached;
    bool IsObstructed = Result.Build.What == KernelBuild::Obstructed;
    Obstructed += IsObstructed;
    if (Result.Build.What == KernelBuild::Built || IsObstructed)
      Built.push_back(Each);
    if (On.Objections.contains(Each) && !IsObstructed)
      Troubled.push_back(Each);
  }
  std::string Twins =
      On.Devices.size() > 1
          ? fmt::format(" and {} more like it", On.Devices.size() - 1)
          : "";
  fmt::print("{}{}, {}: {} of {} built{}\n",
             styled(On.Devices[0]->title(), Style::Bold), Twins,
             printable(On.Devices[0]->PlatformName), Built.size(),
             counted(Done.Verified.size(), "kernel"), Cached ? ", cached" : "");
  for (const Objection &Each : On.HostObjections)
    fmt::print("  {} the program {}{}\n", labelOf(Each),
               withLocation(Each.Text, Each.Unmet->Where), Each.Ending);
  printTroubles(Troubled, On, All);
  if (Obstructed)
    fmt::print(
        "  {} of those that build, {} cannot be launched, since DPC++ builds "
        "a whole device image at once;\n        "
        "-fsycl-device-code-split=per_kernel gives each kernel its own\n",
        styled("note:", Style::Warning), Obstructed);
  if (!Built.empty())
    printLimits(Built, On, All);
  fmt::print("\n");
}

} // namespace

Expected<VerifyReport> verifyHere(const VerifyOptions &Options) {
  Expected<Verification> Done = verifyProgram(Options);
  if (!Done)
    return Done.error();
  std::ranges::for_each(Done->Resolved.messages(), tell);
  std::vector<std::string> Able, Doubtful;
  bool IsUnverified = false, HasNotes = false;
  for (const DeviceResults &On : Done->Results) {
    CanRun Answer = On.answer();
    if (Answer == CanRun::No)
      continue;
    if (!On.isVerified()) {
      IsUnverified = true;
      continue;
    }
    HasNotes |= Answer != CanRun::Unknown && !On.Objections.empty();
    for (const Device *Target : On.Devices)
      (Answer == CanRun::Unknown ? Doubtful : Able).push_back(Target->label());
  }
  VerifyReport Result{Able.empty() && Doubtful.empty() ? Negative : Success};
  Result.LeftOut = Done->LeftOut;
  for (const DeviceResults &On : Done->Results) {
    for (const Objection &Each : On.HostObjections)
      Result.add(Each, nullptr, On.Devices[0]->label());
    for (const auto &[Which, Found] : On.Objections)
      Result.add(Found[0], Which, On.Devices[0]->label());
  }
  if (Options.Json)
    Result.Json = reportOf(Options.Asked.name(), *Done);
  if (Options.Json || Options.Sarif)
    return Result;

  for (const DeviceResults &On : Done->Results)
    printDevice(*Done, On, Options.All);
  if (Done->LeftOut)
    fmt::print("{}\n", describeLeftOut(Done->LeftOut));
  const char *What = Options.Kernel.empty() ? "the program" : "these kernels";
  if (Result.Status == Negative)
    fmt::print("No device {} run {}.\n", IsUnverified ? "was shown to" : "can",
               What);
  if (!Able.empty())
    fmt::print("{} can run {}{}.\n", listAtMost(8, Able), What,
               HasNotes ? ", but see the notes above" : "");
  if (!Doubtful.empty())
    fmt::print("{} may run {}; see the notes above.\n", listAtMost(8, Doubtful),
               What);
  return Result;
}

} // namespace syclect::tool
