// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Database.h"

#include "support/Installation.h"
#include "support/Text.h"
#include "support/Wire.h"
#include "tool/Includes.h"

#include "clang/Driver/Types.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#else
#include "clang/Frontend/Utils.h"
#endif

using namespace clang;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace syclect {
namespace {

/// Fortran and assembly share a database with C++.
bool mayHoldSycl(const tooling::CompileCommand &Entry) {
  using namespace driver::types;
  const ID Type =
      lookupTypeForExtension(path::extension(Entry.Filename).substr(1));
  return Type == TY_INVALID || Type == TY_C || isCXX(Type);
}

/// For GCC, and for a compiler that is not on this machine. Options that Clang
/// does not know are skipped.
std::optional<FrontendJob>
jobOfOurDriver(const tooling::CompileCommand &Entry) {
  std::vector<const char *> Arguments;
  Arguments.reserve(Entry.CommandLine.size());
  for (const std::string &Argument : Entry.CommandLine)
    Arguments.push_back(Argument.c_str());
  const std::string Resources = installedFile(ClangResources);
  Arguments.insert(Arguments.begin() + 1, {"-resource-dir", Resources.c_str()});

  std::vector<std::string> Job;
  CreateInvocationOptions Options{.VFS = llvm::vfs::createPhysicalFileSystem(),
                                  .RecoverOnError = true,
                                  .CC1Args = &Job};
  if (Options.VFS->setCurrentWorkingDirectory(Entry.Directory))
    return std::nullopt;
#if LLVM_VERSION_MAJOR >= 21
  DiagnosticOptions Silent;
#else
  auto *Silent = new DiagnosticOptions;
#endif
  Options.Diags = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      new DiagnosticIDs, Silent, new IgnoringDiagConsumer);
  createInvocation(Arguments, std::move(Options));
  Job.insert(Job.begin(), Entry.CommandLine.front());
  return FrontendJob::from(std::move(Job));
}

std::optional<tooling::CompileCommand>
borrowedCommand(const tooling::CompilationDatabase &Inferring, StringRef Path) {
  using namespace driver::types;
  if (!isHeader(Path) &&
      !isCXX(lookupTypeForExtension(path::extension(Path).substr(1))))
    return std::nullopt;
  std::vector<tooling::CompileCommand> Found =
      Inferring.getCompileCommands(Path);
  if (Found.empty())
    return std::nullopt;
  // Not every compiler takes "--", or compiles a header as SYCL.
  std::vector<std::string> &Line = Found[0].CommandLine;
  llvm::erase(Line, "--");
  if (isHeader(Path))
    Line.insert(Line.end() - 1, {"-x", "c++"});
  return std::move(Found[0]);
}

Expected<Invocation> askDriver(const tooling::CompileCommand &Entry,
                               const std::vector<std::string> &Arguments,
                               StringRef Directory) {
  std::vector<FrontendJob> Jobs =
      FrontendJob::ofDriver({Arguments.front(), Arguments, Entry.Directory});
  auto Host = llvm::find_if_not(Jobs, std::mem_fn(&FrontendJob::isForDevice));
  std::optional<FrontendJob> Job =
      Host != Jobs.end() ? *Host : jobOfOurDriver(Entry);
  if (!Job)
    return Error{"its command does not compile one file"};
  return Invocation(*Job, Directory.str());
}

} // namespace

bool isHeader(StringRef Path) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx"},
                            path::extension(Path).lower());
}

bool mentionsSycl(const std::string &Path) {
  const auto Text = llvm::MemoryBuffer::getFile(Path);
  return Text && (*Text)->getBuffer().contains_insensitive("sycl");
}

std::string realPathOf(const tooling::CompileCommand &Entry) {
  SmallString<128> Path(path::is_absolute(Entry.Filename) ? ""
                                                          : Entry.Directory);
  path::append(Path, Entry.Filename);
  SmallString<128> Real;
  return std::string(fs::real_path(Path, Real) ? Path : Real);
}

Expected<std::vector<tooling::CompileCommand>>
readDatabase(const std::string &Database,
             const std::vector<std::string> &Paths) {
  const std::string File = fs::is_directory(Database)
                               ? Database + "/compile_commands.json"
                               : Database;
  if (!fs::exists(File))
    return Error{"there is no " + File +
                 "; name the build folder with -p (CMake writes the file with "
                 "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON)"};
  std::string Cause;
  std::unique_ptr<tooling::CompilationDatabase> Loaded =
      tooling::JSONCompilationDatabase::loadFromFile(
          File, Cause, tooling::JSONCommandLineSyntax::Gnu);
  if (!Loaded)
    return Error{File + " is not a compilation database: " + Cause};

  Loaded = tooling::expandResponseFiles(std::move(Loaded),
                                        llvm::vfs::getRealFileSystem());
  std::vector<tooling::CompileCommand> Entries =
      Loaded->getAllCompileCommands();
  llvm::erase_if(Entries, std::not_fn(mayHoldSycl));
  if (Paths.empty())
    return Entries;

  std::vector<bool> IsChosen(Entries.size());
  IncludeGraph Includes;
  Loaded = tooling::inferMissingCompileCommands(std::move(Loaded));
  // A new header may be included by a new source file alone.
  std::vector<std::string> SourcesFirst = Paths;
  std::ranges::stable_partition(SourcesFirst, std::not_fn(isHeader));
  for (const std::string &Path : SourcesFirst) {
    SmallString<128> Real;
    if (std::error_code Failure = fs::real_path(Path, Real))
      return Error{Path + ": " + Failure.message()};
    const auto Choose = [&](const auto &Test) {
      bool Any = false;
      for (size_t I = 0; I < Entries.size(); ++I)
        if (Test(Entries[I]))
          IsChosen[I] = Any = true;
      return Any;
    };
    if (Choose([&](const tooling::CompileCommand &Entry) {
          return (realPathOf(Entry) + "/").starts_with((Real + "/").str());
        }) ||
        Choose([&](const tooling::CompileCommand &Entry) {
          return Includes.reaches(Entry, std::string(Real));
        }))
      continue;
    if (fs::is_directory(Real))
      return Error{(File + " has no C++ command for " + Twine(Path)).str()};
    if (auto Borrowed = borrowedCommand(*Loaded, Real)) {
      Entries.push_back(std::move(*Borrowed));
      IsChosen.push_back(true);
      continue;
    }
    llvm::errs() << "syclect: skipping " << printable(Path)
                 << ", which no C++ command in " << printable(File)
                 << " compiles or includes\n";
  }
  std::vector<tooling::CompileCommand> Chosen;
  for (size_t I = 0; I < Entries.size(); ++I)
    if (IsChosen[I])
      Chosen.push_back(Entries[I]);
  return Chosen;
}

Expected<Invocation>
Drivers::invocationOf(const tooling::CompileCommand &Entry) {
  if (Entry.CommandLine.empty())
    return Error{"its command is empty"};
  if (!fs::exists(realPathOf(Entry)))
    return Error{"the file does not exist"};
  SmallString<128> Directory(Entry.Directory);
  if (fs::make_absolute(Directory) || !fs::is_directory(Directory))
    return Error{"there is no folder " + Entry.Directory};

  // Among other things this drops -save-temps, whose jobs read files that are
  // not there.
  const std::vector<std::string> Arguments =
      tooling::getClangSyntaxOnlyAdjuster()(Entry.CommandLine, Entry.Filename);
  std::vector<std::string> Shared =
      tooling::combineAdjusters(tooling::getClangStripOutputAdjuster(),
                                tooling::getClangStripDependencyFileAdjuster())(
          Arguments, Entry.Filename);
  // A driver passes the source on as the command spells it.
  const auto Source = llvm::find_if(Shared, [&](const std::string &Argument) {
    return path::filename(Argument) == path::filename(Entry.Filename) &&
           realPathOf({Entry.Directory, Argument, {}, ""}) == realPathOf(Entry);
  });
  if (Source == Shared.end())
    return askDriver(Entry, Arguments, Directory);
  const std::string File =
      std::exchange(*Source, path::extension(Entry.Filename).str());
  Expected<Invocation> What = Known.get(toWire(Shared) + Entry.Directory, [&] {
    return askDriver(Entry, Arguments, Directory);
  });
  if (What)
    What->File = File;
  return What;
}

} // namespace syclect
