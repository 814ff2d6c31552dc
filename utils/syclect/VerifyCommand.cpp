// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect verify: each of the programs that are named, and one report on all.

#include "KernelList.h"
#include "Output.h"
#include "Verification.h"
#include "VerifyReport.h"
#include "plan/Fit.h"
#include "program/Binary.h"
#include "support/Files.h"
#include "support/Json.h"
#include "support/MappedFile.h"
#include "support/Sarif.h"
#include "verify/Profiles.h"

#include <elf.h>
#include <filesystem>
#include <fmt/format.h>

namespace syclect::tool {
namespace {

using Json = nlohmann::ordered_json;
namespace fs = std::filesystem;

/// An executable or a shared library with device code of its own.
bool holdsLinkedKernels(const std::string &Path) {
  Expected<MappedFile> File = MappedFile::open(Path);
  std::string_view Bytes = File ? File->bytes() : "";
  if (Bytes.size() < sizeof(Elf64_Ehdr) || !Bytes.starts_with(ELFMAG) ||
      Bytes[offsetof(Elf64_Ehdr, e_type)] == ET_REL)
    return false;
  auto Read = readBinaries(Bytes, Path, {.Detail = LibraryDetail::Least});
  return Read && !Read->at(0).Images.empty();
}

/// Leaves out links, CMake's own tests, and hidden folders such as .venv.
Expected<std::vector<std::string>> binariesIn(const std::string &Folder) {
  std::vector<std::string> Found;
  for (fs::recursive_directory_iterator
           Entry(Folder, fs::directory_options::skip_permission_denied),
       End;
       Entry != End; ++Entry) {
    std::string Name = Entry->path().filename();
    if (Name.starts_with('.') || Name == "CMakeFiles")
      Entry.disable_recursion_pending();
    else if (fs::is_regular_file(Entry->symlink_status()) &&
             holdsLinkedKernels(Entry->path()))
      Found.push_back(Entry->path());
  }
  if (Found.empty())
    return Error{"no executable or shared library in " + printable(Folder) +
                 " has device code"};
  std::ranges::sort(Found);
  return Found;
}

/// Whether the report is a list, however few programs there turn out to be.
bool namesSeveral(const VerifyOptions &Options) {
  return Options.Programs.size() > 1 || fs::is_directory(Options.Programs[0]);
}

Expected<std::vector<Query>> subjectsOf(const VerifyOptions &Options) {
  std::vector<Query> Subjects;
  for (const std::string &Name : Options.Programs) {
    auto Programs =
        fs::is_directory(Name) ? binariesIn(Name) : std::vector{Name};
    if (!Programs)
      return Programs.error();
    for (const std::string &Program : *Programs) {
      Query Asked = Options.Asked;
      Asked.Program = Program;
      Expected<Query> Subject = withSubject(std::move(Asked));
      if (!Subject)
        return Subject.error();
      Subjects.push_back(std::move(*Subject));
    }
  }
  if (Subjects.size() > 1 && !Options.Kernel.empty())
    narrowTo(Subjects, [&](const Query &Asked) {
      Expected<Workload> Work = workloadFor(Asked);
      Expected<Kernels> Own = Work ? ownKernels(*Work, Asked) : Work.error();
      return Own && kernelsNamed(Options.Kernel, *Own);
    });
  return Subjects;
}

/// One result for each problem, with all the devices that have it.
class SarifResults {
public:
  void add(const VerifyReport &Report, const std::string &Program);
  Json log(bool HasBaseline, const std::vector<std::string> &Failures) const;

private:
  void add(const Problem &Each, const std::string &Program);

  struct Result {
    std::set<std::string> Devices;
    bool IsNew = false;
  };
  /// By the file, the line, the message, and whether it is fatal.
  std::map<std::tuple<std::string, unsigned, std::string, bool>, Result> All;
  std::vector<std::string> Notes;
};

void SarifResults::add(const VerifyReport &Report, const std::string &Program) {
  for (const Problem &Each : Report.Problems)
    add(Each, Program);
  if (Report.LeftOut)
    Notes.push_back(printable(portablePath(Program)) + ": " +
                    describeLeftOut(Report.LeftOut));
}

void SarifResults::add(const Problem &Each, const std::string &Program) {
  if (Each.Answer == CanRun::Avoided)
    return;
  Location Where = Each.Unmet ? Each.Unmet->Where : Location();
  if (Where.File.empty())
    Where = Each.KernelPlace;
  if (Where.File.empty())
    Where = {Program};
  std::string Message = fmt::format(
      "{} {}{}",
      Each.KernelName.empty() ? fileNameOf(Program) : Each.KernelName,
      Each.Text, Each.Ending);
  Result &Entry =
      All[{Where.File, Where.Line, Message, Each.Answer == CanRun::No}];
  Entry.Devices.insert(Each.DeviceName);
  Entry.IsNew |= Each.IsNew;
}

Json SarifResults::log(bool HasBaseline,
                       const std::vector<std::string> &Failures) const {
  const Json Rules = Json::array(
      {sarif::ruleOf("may-not-run", "Code that a device may be unable to run",
                     /*IsError=*/false),
       sarif::ruleOf("cannot-run", "Code that a device cannot run",
                     /*IsError=*/true)});
  Json Results = Json::array();
  for (const auto &[Key, Entry] : All) {
    const auto &[File, Line, Message, IsFatal] = Key;
    Json Place{{"artifactLocation", sarif::artifactOf(File)}};
    if (Line != 0)
      Place["region"]["startLine"] = Line;
    std::string Text = fmt::format(
        "On {}, {}", join({Entry.Devices.begin(), Entry.Devices.end()}, ", "),
        Message);
    Json &Made = Results.emplace_back(
        Json{{"ruleId", Rules[IsFatal]["id"]},
             {"ruleIndex", int(IsFatal)},
             {"level", sarif::levelOf(IsFatal)},
             {"message", sarif::textObject(Text)},
             {"locations", Json::array({{{"physicalLocation", Place}}})}});
    // A baseline holds only what is fatal.
    if (HasBaseline && IsFatal)
      Made["baselineState"] = Entry.IsNew ? "new" : "unchanged";
  }
  return sarif::logOf(Rules, std::move(Results), Failures, Notes);
}

} // namespace

int verify(const VerifyOptions &Options) {
  Expected<VerifyBaseline> Known = Options.Baseline
                                       ? VerifyBaseline::read(*Options.Baseline)
                                       : VerifyBaseline();
  if (!Known)
    return fail(Known.error());
  auto Profiles =
      Options.On ? profilesNamed(*Options.On) : std::vector<Profile>();
  if (!Profiles)
    return fail(Profiles.error());
  Expected<std::vector<Query>> Subjects = subjectsOf(Options);
  if (!Subjects)
    return fail(Subjects.error());

  const bool IsList = namesSeveral(Options);
  const bool PrintsText = !Options.Json && !Options.Sarif;
  int Status = Success;
  Json Reports = Json::array();
  SarifResults Problems;
  std::vector<std::string> Failures;
  for (const Query &Asked : *Subjects) {
    if (IsList && PrintsText)
      fmt::print("{}{}:\n\n", &Asked == Subjects->data() ? "" : "\n",
                 styled(printable(Asked.name()), Style::Bold));
    VerifyOptions One = Options;
    One.Asked = Asked;
    Expected<VerifyReport> Report =
        Options.On ? verifyOn(One, *Profiles, Known->of(Asked.name(), !IsList))
                   : verifyHere(One);
    if (!Report) {
      std::fflush(stdout);
      Status = fail(Report.error());
      Failures.push_back(Report.error().Message);
      continue;
    }
    Status = std::max<int>(Status, Report->Status);
    Reports.push_back(std::move(Report->Json));
    Problems.add(*Report, Asked.name());
  }

  if (Options.Sarif)
    fmt::print("{}",
               jsonText(Problems.log(Options.Baseline.has_value(), Failures)));
  else if (Options.Json && IsList)
    printJson({{"programs", std::move(Reports)}});
  else if (Options.Json && !Reports.empty())
    printJson(Reports[0]);
  return Status;
}

} // namespace syclect::tool
