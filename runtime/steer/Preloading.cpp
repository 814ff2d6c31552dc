// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The variables under which other processes load the library.

#include "steer/Preloading.h"

#include "scan/DriverJob.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <algorithm>
#include <unistd.h>

namespace syclect {

Expected<std::map<std::string, std::string>> preloadingVariables() {
  std::map<std::string, std::string> Variables;
  // What the user has set comes first, so it keeps its precedence.
  auto Extend = [&](const char *Name, const std::string &Item) {
    std::string List = variable(Name).value_or("");
    if (std::ranges::count(split(List, ':'), Item) == 0)
      Variables[Name] = List.empty() ? Item : List + ":" + Item;
  };
  std::string Library = installedFile(OurLibrary);
  if (access(Library.c_str(), R_OK) != 0)
    return systemError("cannot read " + Library);
  if (Library.find_first_of(":;") != std::string::npos)
    return Error{"the path " + Library + " has a colon or semicolon in it"};
  // The dynamic linker puts the processor's name in, so that a 32-bit child
  // finds a library of its own. The path stays good if a shell expands the
  // token to nothing, or make to "LATFORM".
  if (exists(folderOf(Library) + "/i686"))
    Library = folderOf(Library) + "/$PLATFORM/" + fileNameOf(Library);
  // LD_PRELOAD is split at spaces too, but LD_LIBRARY_PATH is not.
  if (contains(Library, " ")) {
    Extend("LD_LIBRARY_PATH", folderOf(Library));
    Library = fileNameOf(Library);
  }
  // Ours takes the place of another installation's, from an outer 'run'.
  std::optional<std::string> Others = withoutOurLibrary("LD_PRELOAD");
  std::string Preloads = Others ? *Others + ":" + Library : Library;
  if (Preloads != variable("LD_PRELOAD"))
    Variables["LD_PRELOAD"] = Preloads;
  // For a program whose own __asan_default_options hides the library's.
  Extend("ASAN_OPTIONS", "verify_asan_link_order=0");
  return Variables;
}

} // namespace syclect
