// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect run: becomes the program, with the runtime preloaded.

#include "Commands.h"
#include "Output.h"
#include "elf/Elf.h"
#include "program/Program.h"
#include "steer/Wishes.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/MappedFile.h"
#include "support/Text.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <sys/stat.h>
#include <unistd.h>

namespace syclect::tool {

/// Completes "it ...": why the runtime cannot be preloaded into this file.
static std::optional<std::string> obstacleIn(const std::string &Path) {
  struct stat Status;
  if (stat(Path.c_str(), &Status) == 0 &&
      (((Status.st_mode & S_ISUID) && Status.st_uid != getuid()) ||
       ((Status.st_mode & S_ISGID) && Status.st_gid != getgid())))
    return "is setuid or setgid";
  Expected<MappedFile> File = MappedFile::open(Path);
  if (!File || !Elf::hasMagic(File->bytes()))
    return std::nullopt;
  Expected<Elf> Program = Elf::ofFile(File->bytes());
  if (!Program)
    return Program.error().Message;
  std::vector<std::string_view> Needed = Program->dynamicStrings(DT_NEEDED);
  if (Needed.empty())
    return "is linked statically";
  if (std::ranges::any_of(Needed, [](std::string_view Name) {
        return Name == "libc.so" || Name.starts_with("libc.musl");
      }))
    return "is built on musl, not glibc";
  return std::nullopt;
}

/// What the user has set comes first, so it keeps its precedence.
static void extend(const char *Variable, const std::string &Item) {
  std::string List = variable(Variable).value_or("");
  if (std::ranges::count(split(List, ':'), Item) == 0)
    setenv(Variable, (List.empty() ? Item : List + ":" + Item).c_str(), 1);
}

static Expected<> preloadInto(const std::string &Program) {
  if (std::optional<std::string> Obstacle = obstacleIn(Program))
    return Error{printable(Program) + " " + *Obstacle + "; try 'syclect env'"};
  std::string Name = "libsyclect.so.0";
  std::string Library = installedFile("lib/" + Name);
  if (access(Library.c_str(), R_OK) != 0)
    return systemError("cannot read " + Library);
  if (Library.find_first_of(":;") != std::string::npos)
    return Error{"the path " + Library + " has a colon or semicolon in it"};
  // LD_PRELOAD is split at spaces too, but LD_LIBRARY_PATH is not.
  if (Library.find(' ') != std::string::npos)
    extend("LD_LIBRARY_PATH", installedFile("lib"));
  else
    Name = Library;
  extend("LD_PRELOAD", Name);
  // GCC's AddressSanitizer aborts if any library is loaded before its own.
  extend("ASAN_OPTIONS", "verify_asan_link_order=0");
  return {};
}

int run(const RunOptions &Options) {
  if (Options.PerRank)
    setenv("SYCLECT_PER_RANK", "1", 1);
  Expected<std::string> Program = findProgram(Options.Program);
  if (Program && policyFromEnvironment() != Policy::Off)
    if (Expected<> Ready = preloadInto(*Program);
        !Ready && logLevelFromEnvironment() != LogLevel::Quiet)
      tell("devices are not filtered: " + Ready.error().Message);

  std::vector<std::string> Command = Options.Arguments;
  Command.insert(Command.begin(), Options.Program);
  std::vector<char *> Arguments;
  Arguments.reserve(Command.size() + 1);
  for (std::string &Each : Command)
    Arguments.push_back(Each.data());
  Arguments.push_back(nullptr);
  // A bare name that only the current folder has is not run, as in a shell.
  execvp(Arguments[0], Arguments.data());
  int Status = errno == ENOENT ? CommandNotFound : CannotExecute;
  tell(systemError("cannot run " + printable(Command[0])).Message);
  return Status;
}

} // namespace syclect::tool
