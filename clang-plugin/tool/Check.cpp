// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Check.h"

#include "support/Text.h"
#include "tool/Database.h"
#include "tool/Fixes.h"
#include "tool/Reparse.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ThreadPool.h"

#include <future>

using clang::tooling::CompileCommand;

namespace syclect {
namespace {

/// As for the other commands.
enum ExitCode { Clean = 0, HasFindings = 1, BadInput = 2 };

struct Skipped {
  std::string File;
  std::string Cause;
};

struct Survey {
  size_t Files = 0;
  std::vector<Finding> Findings;
  std::vector<Skipped> Failures;
};

int fail(const Error &Failure) {
  llvm::errs() << "syclect: " << Failure.Message << "\n";
  return BadInput;
}

Expected<PluginArguments>
parseArguments(const std::vector<std::string> &Arguments) {
  PluginArguments Chosen;
  for (const std::string &Argument : Arguments)
    if (Expected<> Applied = Chosen.apply(Argument); !Applied)
      return Applied.error();
  return Chosen;
}

Reparsed checkFile(const CompileCommand &Entry, const CheckOptions &Options) {
  Expected<Invocation> What = invocationOf(Entry);
  if (!What)
    return {.Failure = What.error().Message};
  llvm::append_range(What->Plugin, Options.PluginOptions);
  Expected<PluginArguments> Chosen = parseArguments(What->Plugin);
  if (!Chosen)
    return {.Failure = Chosen.error().Message};

  // How the build shows its warnings has no bearing on this report.
  What->Diagnostics = {"-fdiagnostics-absolute-paths"};
  if (llvm::sys::Process::StandardOutHasColors() &&
      llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty())
    What->Diagnostics.emplace_back("-fcolor-diagnostics");
  return reparse(*What, *Chosen);
}

/// Prints the findings as they come, in the database's order, and a header's
/// only once.
Survey survey(const std::vector<CompileCommand> &Entries,
              const CheckOptions &Options) {
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Options.Jobs));
  std::vector<std::shared_future<Reparsed>> Results;
  Results.reserve(Entries.size());
  for (const CompileCommand &Entry : Entries)
    Results.push_back(Pool.async([&] { return checkFile(Entry, Options); }));

  Survey All{Entries.size()};
  std::set<std::tuple<std::string, unsigned, unsigned, std::string>> Seen;
  for (const auto &[Entry, Result] : llvm::zip(Entries, Results)) {
    const Reparsed &File = Result.get();
    for (const Finding &Found : File.Findings)
      if (Seen.emplace(Found.File, Found.Line, Found.Column, Found.Message)
              .second) {
        All.Findings.push_back(Found);
        if (!Options.Json)
          llvm::outs() << Found.Text;
      }
    llvm::outs().flush();
    if (!File.Failure.empty()) {
      All.Failures.push_back({Entry.Filename, File.Failure});
      fail({printable(Entry.Filename +
                      " is not fully checked: " + File.Failure)});
    }
  }
  return All;
}

llvm::json::Value textOf(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

void printJson(const Survey &All, const Fixed &Fixes) {
  llvm::json::OStream Json(llvm::outs(), /*IndentSize=*/2);
  auto PrintFinding = [&](const Finding &Found, bool IsFixed) {
    auto [Message, Name] = llvm::StringRef(Found.Message).rsplit(" [syclect-");
    Json.attribute("file", textOf(Found.File));
    Json.attribute("line", Found.Line);
    Json.attribute("column", Found.Column);
    Json.attribute("check", Name.rtrim(']'));
    Json.attribute("severity", Found.IsError ? "error" : "warning");
    Json.attribute("message", textOf(Message));
    Json.attribute("fixable", !Found.Fixes.empty());
    Json.attribute("fixed", IsFixed);
  };
  Json.object([&] {
    Json.attribute("version", 1);
    Json.attribute("files", All.Files);
    Json.attributeArray("findings", [&] {
      for (size_t I = 0; I < All.Findings.size(); ++I)
        Json.object([&] { PrintFinding(All.Findings[I], Fixes.Applied[I]); });
    });
    Json.attributeArray("failures", [&] {
      for (const Skipped &Failure : All.Failures)
        Json.value(llvm::json::Object{{"file", textOf(Failure.File)},
                                      {"cause", textOf(Failure.Cause)}});
    });
  });
  llvm::outs() << "\n";
}

void printSummary(const Survey &All, const Fixed &Fixes, bool Fixing) {
  llvm::outs() << (All.Findings.empty() ? "No findings" : tally(All.Findings))
               << " in " << All.Files << (All.Files == 1 ? " file" : " files");
  if (!All.Failures.empty())
    llvm::outs() << " (" << All.Failures.size() << " not fully checked)";
  const auto Fixable = llvm::count_if(
      All.Findings, [](const Finding &Found) { return !Found.Fixes.empty(); });
  if (Fixable != 0 && Fixing)
    llvm::outs() << "; fixed " << llvm::count(Fixes.Applied, true);
  else if (Fixable != 0)
    llvm::outs() << "; --fix can mend " << Fixable;
  llvm::outs() << ".\n";
}

} // namespace

int check(const CheckOptions &Options) {
  if (Expected<PluginArguments> Chosen = parseArguments(Options.PluginOptions);
      !Chosen)
    return fail(Chosen.error());
  auto Entries = readDatabase(Options.Database, Options.Paths);
  if (!Entries)
    return fail(Entries.error());

  const auto Start = std::chrono::system_clock::now();
  const Survey All = survey(*Entries, Options);
  const Fixed Fixes = Options.Fix
                          ? applyFixes(All.Findings, Start)
                          : Fixed{std::vector<bool>(All.Findings.size())};
  for (const Error &Failure : Fixes.Failures)
    fail(Failure);
  if (Options.Json)
    printJson(All, Fixes);
  else
    printSummary(All, Fixes, Options.Fix);

  if (llvm::is_contained(Fixes.Applied, false))
    return HasFindings;
  return All.Failures.empty() && Fixes.Failures.empty() ? Clean : BadInput;
}

} // namespace syclect
