// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Python runs the lines of a .pth file that start with "import". Ours needs no
/// package, so any installation of Syclect can switch any environment on.

#include "program/SiteHook.h"

#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace syclect {
namespace {

constexpr const char *HookName = "syclect-enabled.pth";

/// What stands around the library's path, which is in hexadecimal digits:
/// Python reads the file in the locale's encoding, and does not start if that
/// fails. Under `syclect run` there is a library already, perhaps another
/// installation's. Importing all of ctypes would double the cost.
constexpr std::string_view
    HookStart =
        R"(# Written by 'syclect enable', and removed by 'syclect disable'.
import os; exec("try:\n import _ctypes as c\n try: library = c.dlopen('libsyclect.so.0', os.RTLD_NOLOAD)\n except OSError: library = c.dlopen(os.fsdecode(bytes.fromhex(')",
    HookEnd =
        R"(')))\n c.call_function(c.dlsym(library, 'syclect_python_site'), ())\nexcept Exception: {}", {{"os": os}})
)";

/// For a failure in an environment that had our wheel. pip removes the files of
/// a package's RECORD at an upgrade too, so the hook is not among them, and
/// removes itself once the package is gone. While pip upgrades a package, it
/// renames the old folder to "~yclect-...".
constexpr std::string_view LeaveWithWheel =
    R"(\n try:\n  site = os.fsdecode(bytes.fromhex('{}'))\n  if not any(name[1:].startswith('yclect-') and name.endswith('.dist-info') for name in os.listdir(site)): os.remove(site + '/{}')\n except OSError: pass)";

std::string hexOf(std::string_view Bytes) {
  std::string Digits;
  for (unsigned char Byte : Bytes)
    Digits += fmt::format("{:02x}", Byte);
  return Digits;
}

/// The environment's own folder, and not one that it shares with others.
std::string siteOf(const PythonEnvironment &Python) {
  auto Own = std::ranges::find_if(Python.Sites, [&](const std::string &Site) {
    return Site.starts_with(Python.Prefix + "/");
  });
  return Own == Python.Sites.end() ? "" : *Own;
}

/// A Python that starts meanwhile reads the old file or the new one.
Expected<> replaceFile(const std::string &Path, const std::string &Text) {
  std::string Draft = fmt::format("{}.{}", Path, getpid());
  FileDescriptor File(
      open(Draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644));
  // Whoever may read the folder uses the environment, whatever our umask is.
  // A file system without modes refuses this, which does no harm.
  if (struct stat Folder; File && stat(folderOf(Path).c_str(), &Folder) == 0)
    fchmod(File.get(), Folder.st_mode & 0644);
  if (File && writeAll(File.get(), Text) &&
      std::rename(Draft.c_str(), Path.c_str()) == 0)
    return {};
  Error Failure = systemError("cannot write " + printable(Path));
  unlink(Draft.c_str());
  return Failure;
}

} // namespace

Expected<std::string> addSiteHook(const PythonEnvironment &Python) {
  const std::string Site = siteOf(Python);
  if (Site.empty())
    return Error{printable(Python.Prefix) + " has no site-packages folder"};
  const std::string Path = Site + "/" + HookName,
                    Library = installedFile(OurLibrary);
  std::string OnFailure =
      Library.starts_with(realPath(Site) + "/")
          ? fmt::format(LeaveWithWheel, hexOf(Site), HookName)
          : "pass";
  Expected<> Done = replaceFile(Path, std::string(HookStart) + hexOf(Library) +
                                          fmt::format(HookEnd, OnFailure));
  return Done ? Expected<std::string>(Path) : Done.error();
}

Expected<std::string> removeSiteHook(const PythonEnvironment &Python) {
  std::string Path = siteOf(Python) + "/" + HookName;
  if (unlink(Path.c_str()) != 0)
    return errno == ENOENT ? Expected<std::string>("")
                           : systemError("cannot remove " + printable(Path));
  return Path;
}

bool hasSiteHook(const PythonEnvironment &Python) {
  return std::ranges::any_of(Python.Sites, [](const std::string &Site) {
    Expected<std::string> Text = readFile(Site + "/" + HookName, 1 << 16);
    if (!Text || !Text->starts_with(HookStart))
      return false;
    std::string Digits = Text->substr(HookStart.size());
    return access(bytesOfHex(Digits.substr(0, Digits.find('\''))).c_str(),
                  R_OK) == 0;
  });
}

} // namespace syclect
