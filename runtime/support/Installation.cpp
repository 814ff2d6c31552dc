// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Where Syclect's own files are.

#include "support/Installation.h"

#include "support/Files.h"
#include "support/Text.h"

#include <charconv>
#include <dlfcn.h>
#include <link.h>

namespace syclect {

std::string pathOfModule(const char *Name, const void *Address) {
  if (!*Name)
    return realPath("/proc/self/exe");
  // The kernel's own module has a bare name, and no file.
  if (*Name == '/' || !contains(Name, "/"))
    return Name;
  Expected<std::string> Maps = readFile("/proc/self/maps", 64 << 20);
  for (std::string_view Line :
       split(Maps ? std::string_view(*Maps) : "", '\n')) {
    uintptr_t Start = 0, End = 0, Wanted = reinterpret_cast<uintptr_t>(Address);
    size_t Slash = Line.find('/');
    if (Slash == Line.npos)
      continue;
    const char *Dash = std::from_chars(Line.begin(), Line.end(), Start, 16).ptr;
    std::from_chars(Dash + 1, Line.end(), End, 16);
    if (std::string Mapped(Line.substr(Slash));
        Start <= Wanted && Wanted < End && !isSameFile(Mapped, Name))
      return Mapped;
  }
  return Name;
}

static const link_map &ownModule() {
  Dl_info Symbol;
  link_map *Module = nullptr;
  dladdr1(reinterpret_cast<void *>(&ownModule), &Symbol,
          reinterpret_cast<void **>(&Module), RTLD_DL_LINKMAP);
  return *Module;
}

bool isInSharedLibrary() { return *ownModule().l_name; }

std::string ownPath() {
  const link_map &Own = ownModule();
  return realPath(pathOfModule(Own.l_name, Own.l_ld));
}

std::string installedFile(std::string_view Relative) {
  // Every file of ours lies one folder below the prefix.
  std::string Prefix = ownPath();
  for (int Level = 0; Level < 2; ++Level)
    Prefix = Prefix.substr(0, Prefix.rfind('/'));
  return Prefix + "/" + std::string(Relative);
}

} // namespace syclect
