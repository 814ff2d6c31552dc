// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Check.h"

#include "support/Json.h"
#include "support/Text.h"
#include "tool/Baseline.h"
#include "tool/Fixes.h"
#include "tool/Reparse.h"
#include "tool/Sarif.h"

#include "llvm/Support/Process.h"

#include "tool/Survey.h"
#include <future>
#include <nlohmann/json.hpp>

namespace syclect {
namespace {

/// As for the other commands.
enum ExitCode { Clean = 0, HasFindings = 1, BadInput = 2 };

int fail(const Error &Failure) {
  llvm::errs() << "syclect: " << Failure.Message << "\n";
  return BadInput;
}

nlohmann::ordered_json reportOf(const Survey &All, const Fixed &Fixes) {
  using Json = nlohmann::ordered_json;
  const auto PlaceOf = [](const Remark &Said) -> Json {
    return {{"file", Said.File}, {"line", Said.Line}, {"column", Said.Column}};
  };
  Json Findings = Json::array(), Failures = Json::array();
  for (const auto &[Found, IsFixed] : llvm::zip(All.Findings, Fixes.Applied)) {
    Json Notes = Json::array();
    for (const Remark &Note : Found.Notes)
      Notes.emplace_back(PlaceOf(Note))["message"] = Note.Message;
    Findings.emplace_back(PlaceOf(Found))
        .update({{"check", Found.Check},
                 {"severity", Found.IsError ? "error" : "warning"},
                 {"message", Found.Message},
                 {"fixable", !Found.Fixes.empty()},
                 {"fixed", bool(IsFixed)},
                 {"new", Found.IsNew},
                 {"notes", Notes}});
  }
  for (const Skipped &Failure : All.Failures)
    Failures.push_back({{"file", Failure.File}, {"cause", Failure.Cause}});
  return {{"version", 1},
          {"files", All.Files},
          {"kernels_not_analysed", All.UnanalysedKernels},
          {"findings", Findings},
          {"failures", Failures}};
}

void printText(const Survey &All, const Fixed &Fixes,
               const CheckOptions &Options) {
  std::vector<Finding> New;
  llvm::copy_if(All.Findings, std::back_inserter(New),
                std::mem_fn(&Finding::IsNew));
  if (Options.Baseline)
    for (const Finding &Found : New)
      llvm::outs() << Found.Text;

  std::vector<std::string> Gaps;
  if (!All.Failures.empty())
    Gaps.push_back(std::to_string(All.Failures.size()) + " not fully checked");
  if (All.UnanalysedKernels != 0)
    Gaps.push_back(counted(All.UnanalysedKernels, "kernel") +
                   " not fully analysed");
  const char *None = !Gaps.empty()
                         ? (Options.Baseline ? "Nothing new in what was read"
                                             : "Nothing found in what was read")
                     : Options.Baseline ? "No new findings"
                                        : "No findings";
  llvm::outs() << (New.empty() ? None : tally(New))
               << (New.empty() && !Gaps.empty() ? " of " : " in ")
               << counted(All.Files, "file");
  if (!Gaps.empty())
    llvm::outs() << " (" << join(Gaps, "; ") << ")";
  if (const size_t Known = All.Findings.size() - New.size())
    llvm::outs() << ", besides " << Known << " in the baseline";
  const auto Fixable = llvm::count_if(
      New, [](const Finding &Found) { return !Found.Fixes.empty(); });
  if (Fixable != 0 && Options.Fix)
    llvm::outs() << "; fixed " << llvm::count(Fixes.Applied, true);
  else if (Fixable != 0)
    llvm::outs() << "; --fix can mend " << Fixable;
  llvm::outs() << ".\n";
}

} // namespace

int check(const CheckOptions &Options) {
  if (const auto Chosen = PluginArguments::of("", Options.PluginOptions);
      !Chosen)
    return fail(Chosen.error());
  const Expected<Baseline> Known =
      Options.Baseline ? Baseline::read(*Options.Baseline) : Baseline();
  if (!Known)
    return fail(Known.error());
  const auto Entries = commandsToCheck(Options.Database, Options.Paths);
  if (!Entries)
    return fail(Entries.error());

  SurveyOptions How{
      .PluginOptions = Options.PluginOptions,
      .Jobs = Options.Jobs,
      .Colors = llvm::sys::Process::StandardOutHasColors() &&
                llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty(),
      .OnMessage = [](const std::string &Text) { fail({printable(Text)}); }};
  // What the baseline has is known only when all findings are.
  if (!Options.Json && !Options.Sarif && !Options.Baseline)
    How.OnFinding = [](const Finding &Found) {
      (llvm::outs() << Found.Text).flush();
    };
  const auto Start = std::chrono::system_clock::now();
  Survey All = survey(*Entries, How);
  Known->match(All.Findings, Options.Paths.empty());
  const Fixed Fixes = Options.Fix
                          ? applyFixes(All.Findings, Start)
                          : Fixed{std::vector<bool>(All.Findings.size())};
  for (const Error &Failure : Fixes.Failures)
    fail(Failure);
  if (Options.Sarif)
    llvm::outs() << jsonText(
        sarifOf(All.Findings, All.Failures, Options.Baseline.has_value()));
  else if (Options.Json)
    llvm::outs() << jsonText(reportOf(All, Fixes));
  else
    printText(All, Fixes, Options);

  for (const auto &[Found, IsFixed] : llvm::zip(All.Findings, Fixes.Applied))
    if (Found.IsNew && !IsFixed)
      return HasFindings;
  return All.Failures.empty() && Fixes.Failures.empty() ? Clean : BadInput;
}

} // namespace syclect
