// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "front/Forward.h"

#include "front/Note.h"
#include "front/Verdict.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace syclect {
namespace {

struct Report {
  Verdict Outcome;
  std::string Findings;
};

void giveUp(const FrontendJob &Job, std::string_view Cause) {
  writeAll(STDERR_FILENO, noRecordMessage(Job.file(), Cause));
}

Child startAnalysis(const FrontendJob &Job, std::string_view Mode) {
  const std::string Tool = installedFile("libexec/syclect-check");
  Command Analysis{Tool, {Tool, std::string(Mode)}};
  Analysis.Arguments.insert(Analysis.Arguments.end(), Job.Arguments.begin(),
                            Job.Arguments.end());
  return {Analysis, Child::Captured};
}

Report finishAnalysis(Child Analysis) {
  Expected<Completion> Done = Analysis.wait();
  if (!Done)
    return {{.Failure = Done.error().Message}};
  if (auto Outcome = fromWire<Verdict>(Done->Stdout); Outcome && !Done->Status)
    return {std::move(*Outcome), std::move(Done->Stderr)};
  std::string Failure = "syclect-check " + Done->describe();
  if (!Done->Stderr.empty())
    Failure.append(": ").append(split(Done->Stderr, '\n').front());
  return {{.Failure = std::move(Failure)}};
}

Expected<Completion> runCompiler(const FrontendJob &Job,
                                 std::vector<std::string> Arguments,
                                 Child::Streams Output) {
  Arguments.insert(Arguments.begin(), {Job.compiler(), "-cc1"});
  return Child({"/proc/self/exe", std::move(Arguments)}, Output).wait();
}

std::vector<std::string> optionsOf(const FrontendJob &Job) {
  return {Job.Arguments.begin() + 2, Job.Arguments.end()};
}

/// Prints what there is to say, and returns the status of the job as a whole.
int conclude(const FrontendJob &Job, const Report &Analysed, int Status) {
  // What our Clang makes of a file that it misreads must not fail a build.
  if (Status == 0 && !Analysed.Outcome.Failure.empty()) {
    giveUp(Job, Analysed.Outcome.Failure);
    return Status;
  }
  writeAll(STDERR_FILENO, Analysed.Findings);
  if (Status != 0 || !Analysed.Outcome.Rejects)
    return Status;
  const std::string Output = Job.valueOf("-o");
  if (struct stat File; Output != "-" && lstat(Output.c_str(), &File) == 0 &&
                        S_ISREG(File.st_mode))
    unlink(Output.c_str());
  return W_EXITCODE(1, 0);
}

void append(const FrontendJob &Job, const std::string &Path,
            std::string_view Text) {
  FileDescriptor File(
      open(Path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (!File || !writeAll(File.get(), Text))
    giveUp(Job, systemError("cannot write " + Path).Message);
}

/// DPC++ does not start the host's job after an error in a device's, so we act
/// in the latter. The note travels in the integration header, which that job
/// writes and any host compiler includes.
///
/// With several targets, or -save-temps, each job writes the header anew. The
/// first one analyses, and the others carry its part over.
std::optional<int> forwardDeviceJob(const FrontendJob &Job,
                                    const std::string &Header) {
  const std::string Mark =
      "\n// Added by Syclect " + Job.valueOf("-fsycl-unique-prefix=") + "\n";
  auto OurPart = [&] {
    Expected<std::string> Text = readFile(Header, MaxTextBytes);
    size_t Start = Text ? Text->find(Mark) : std::string::npos;
    return Start == std::string::npos ? "" : Text->substr(Start);
  };

  std::string Part = OurPart();
  std::optional<Child> Analysis;
  if (Part.empty())
    Analysis.emplace(startAnalysis(Job, HastyFlag));
  auto Compiled = runCompiler(Job, optionsOf(Job), Child::Inherited);
  Report Analysed = Analysis ? finishAnalysis(std::move(*Analysis)) : Report();
  if (!Compiled) {
    giveUp(Job, Compiled.error().Message);
    return std::nullopt;
  }

  if (Compiled->Status == 0 && !Analysed.Outcome.Failure.empty())
    Analysed = finishAnalysis(startAnalysis(Job, ForwardedFlag));
  if (Analysis)
    Part = Mark + asHeader(Analysed.Outcome.Note);
  if (OurPart().empty())
    append(Job, Header, Part);
  return conclude(Job, Analysed, Compiled->Status);
}

/// Only the compiler itself is sure to write bitcode that it can read.
Expected<MemoryFile> asBitcode(const FrontendJob &Job, std::string_view Note) {
  const MemoryFile Source(asModule(Note));
  auto Done = runCompiler(Job,
                          {"-triple", Job.valueOf("-triple"), "-emit-llvm-bc",
                           "-w", "-o", "-", "-x", "ir", Source.path()},
                          Child::Captured);
  if (!Done)
    return Done.error();
  if (Done->Status != 0)
    return Error{"given the record, the compiler " + Done->describe()};
  return MemoryFile(Done->Stdout);
}

/// The note is linked in as bitcode, which leaves the source and its list of
/// dependencies alone.
std::optional<int> forwardPlainJob(const FrontendJob &Job) {
  Report Analysed = finishAnalysis(startAnalysis(Job, ForwardedFlag));

  std::vector<std::string> Options = optionsOf(Job);
  std::optional<MemoryFile> Bitcode;
  if (!Analysed.Outcome.Note.empty() && !Job.has("-fsyntax-only")) {
    if (Expected<MemoryFile> Made = asBitcode(Job, Analysed.Outcome.Note))
      Options.insert(
          Options.begin(),
          {"-mlink-bitcode-file", Bitcode.emplace(std::move(*Made)).path()});
    else
      Analysed.Outcome.Failure = Made.error().Message;
  }

  auto Compiled = runCompiler(Job, std::move(Options), Child::Inherited);
  if (!Compiled) {
    giveUp(Job, Compiled.error().Message);
    return std::nullopt;
  }
  return conclude(Job, Analysed, Compiled->Status);
}

bool parsesSource(const FrontendJob &Job) {
  if (Job.language() == "ir")
    return false;
  return Job.has("-emit-obj") || Job.has("-S") || Job.has("-emit-llvm") ||
         Job.has("-emit-llvm-bc") || Job.has("-fsyntax-only");
}

/// Whether it is DPC++'s job for the host, and its header has our part. Source
/// that was preprocessed has that header in it, made with the plugin or not.
bool followsDeviceJob(const FrontendJob &Job) {
  if (Job.valueOf("-fsycl-unique-prefix=").empty())
    return false;
  if (!Job.language().ends_with("cpp-output"))
    return true;
  Expected<std::string> Text = readFile(Job.file(), MaxTextBytes);
  return Text && Text->find(HeaderSign) != std::string::npos;
}

} // namespace

std::optional<int> forward(const FrontendJob &Job) {
  if (const std::string Header = Job.valueOf("-fsycl-int-header=");
      !Header.empty()) {
    // With -save-temps, only the preprocessor's job sees the source.
    if (parsesSource(Job) || !Job.valueOf("-save-temps=").empty())
      return forwardDeviceJob(Job, Header);
    return std::nullopt;
  }
  if (!parsesSource(Job) || Job.isForDevice() || followsDeviceJob(Job))
    return std::nullopt;
  return forwardPlainJob(Job);
}

} // namespace syclect
