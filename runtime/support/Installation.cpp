// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Where Syclect's own files are.

#include "support/Installation.h"

#include <climits>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>

namespace syclect {

std::string ownPath() {
  Dl_info Symbol;
  link_map *Module = nullptr;
  dladdr1(reinterpret_cast<void *>(&ownPath), &Symbol,
          reinterpret_cast<void **>(&Module), RTLD_DL_LINKMAP);
  const char *Name = *Module->l_name ? Module->l_name : "/proc/self/exe";
  char Resolved[PATH_MAX];
  return realpath(Name, Resolved) ? Resolved : Name;
}

std::string installedFile(std::string_view Relative) {
  // Every file of ours lies one folder below the prefix.
  std::string Prefix = ownPath();
  for (int Level = 0; Level < 2; ++Level)
    Prefix = Prefix.substr(0, Prefix.rfind('/'));
  return Prefix + "/" + std::string(Relative);
}

} // namespace syclect
