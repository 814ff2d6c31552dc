// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Takes each file in the database's order, and then again those that read a
/// value of another's.

#include "tool/Survey.h"
#include "tool/Database.h"
#include "tool/KeptResults.h"

#include "llvm/Support/ThreadPool.h"

#include "llvm/ADT/Sequence.h"
#include <set>

using clang::tooling::CompileCommand;

namespace syclect {
namespace {

/// How often a value may pass from one file to the next.
constexpr unsigned MaxHandovers = 4;

class Surveyor {
public:
  Surveyor(llvm::ArrayRef<CompileCommand> Entries, const SurveyOptions &Options)
      : Entries(Entries), Options(Options), Given(Entries.size()),
        Uses(Entries.size()), Pool(llvm::hardware_concurrency(Options.Jobs)) {}

  Survey run() &&;

private:
  FileResult checkFile(size_t Index);
  void checkAll(llvm::ArrayRef<size_t> Indices, bool IsFirstRound);
  void count(const CompileCommand &Entry, const FileResult &Result);

  const llvm::ArrayRef<CompileCommand> Entries;
  const SurveyOptions &Options;
  std::vector<checks::SharedValues> Given;
  std::vector<checks::SharedUses> Uses;
  Drivers Compilers;
  KeptResults Kept;
  Survey All;
  std::set<std::tuple<std::string, unsigned, unsigned, std::string>> Seen;
  llvm::DefaultThreadPool Pool;
};

FileResult Surveyor::checkFile(size_t Index) {
  Expected<Invocation> What = Compilers.invocationOf(Entries[Index]);
  if (!What)
    return {.Failure = What.error().Message};
  llvm::append_range(What->Plugin, Options.PluginOptions);
  const auto Chosen =
      PluginArguments::of(What->absolute(What->File), What->Plugin);
  if (!Chosen)
    return {.Failure = Chosen.error().Message};
  // How the build shows its warnings has no bearing on this report.
  What->Diagnostics = {"-fdiagnostics-absolute-paths"};
  if (Options.Colors)
    What->Diagnostics.emplace_back("-fcolor-diagnostics");
  return Kept.get(*What, *Chosen, Given[Index]);
}

void Surveyor::count(const CompileCommand &Entry, const FileResult &Result) {
  const bool IsBorrowed = !Entry.Heuristic.empty();
  const std::string Flags =
      IsBorrowed ? " with flags " + Entry.Heuristic : std::string();
  // Such a file may well belong to no build, and a header need not stand alone.
  if (IsBorrowed && !Result.Failure.empty() &&
      (isHeader(Entry.Filename) || !mentionsSycl(realPathOf(Entry)))) {
    Options.OnMessage("skipping " + Entry.Filename + ", which has no command " +
                      "and cannot be parsed" + Flags);
    return;
  }
  ++All.Files;
  All.UnanalysedKernels += Result.UnanalysedKernels;
  if (!Result.Failure.empty()) {
    All.Failures.push_back({Entry.Filename, Result.Failure});
    Options.OnMessage(Entry.Filename + " is not fully checked" + Flags + ": " +
                      Result.Failure);
  } else if (IsBorrowed) {
    Options.OnMessage(Entry.Filename + " has no command, so it is checked" +
                      Flags);
  }
}

void Surveyor::checkAll(llvm::ArrayRef<size_t> Indices, bool IsFirstRound) {
  std::vector<std::shared_future<FileResult>> Results;
  for (size_t I : Indices)
    Results.push_back(Pool.async([this, I] { return checkFile(I); }));
  for (const auto &[I, Pending] : llvm::zip(Indices, Results)) {
    const FileResult &Result = Pending.get();
    for (const Finding &Found : Result.Findings)
      if (Seen.emplace(Found.File, Found.Line, Found.Column, Found.Message)
              .second)
        Options.OnFinding(All.Findings.emplace_back(Found));
    Uses[I] = Result.Uses;
    if (IsFirstRound)
      count(Entries[I], Result);
  }
}

Survey Surveyor::run() && {
  checkAll(llvm::to_vector(llvm::seq(Entries.size())), /*IsFirstRound=*/true);
  for (unsigned Round = 0; Round < MaxHandovers; ++Round) {
    const std::vector<checks::SharedValues> Earlier =
        std::exchange(Given, checks::link(Uses));
    std::vector<size_t> Changed;
    for (size_t I = 0; I < Entries.size(); ++I)
      if (Given[I] != Earlier[I])
        Changed.push_back(I);
    if (Changed.empty())
      break;
    checkAll(Changed, /*IsFirstRound=*/false);
  }
  return std::move(All);
}

} // namespace

Expected<std::vector<CompileCommand>>
commandsToCheck(const std::string &Database,
                const std::vector<std::string> &Paths) {
  const auto Entries = readDatabase(Database, Paths);
  if (!Entries)
    return Entries.error();
  std::vector<CompileCommand> Included;
  for (const CompileCommand &Entry : *Entries) {
    const std::string Source = realPathOf(Entry);
    const auto Project = PluginArguments::of(Source, {});
    if (!Project)
      return Project.error();
    if (!Project->Checks.excludes(Source))
      Included.push_back(Entry);
  }
  return Included;
}

Survey survey(llvm::ArrayRef<CompileCommand> Entries,
              const SurveyOptions &Options) {
  return Surveyor(Entries, Options).run();
}

} // namespace syclect
