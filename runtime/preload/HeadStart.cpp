// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Libraries that the program is about to load, and that we load for it.

#include "preload/HeadStart.h"

#include "scan/IcdLoader.h"
#include "support/Files.h"
#include "support/System.h"

#include <algorithm>
#include <dlfcn.h>

namespace syclect {

/// Null on failure, which leaves no error for the program's dlerror to find.
static void *load(const std::string &Path) {
  void *Handle = dlopen(Path.c_str(), RTLD_LAZY);
  if (!Handle)
    dlerror();
  return Handle;
}

void loadOnlyDriver(const Stack &Software) {
  if (Software.OpenCLLoader.empty() || !deviceNodes().empty())
    return;
  std::vector<Driver> Drivers =
      listIcds(describeIcdLoader(Software.OpenCLLoader)).all();
  if (Drivers.size() != 1 || !Drivers[0].Library.starts_with('/') ||
      !realPath(Drivers[0].Library)
           .starts_with(folderOf(Software.RuntimeLibrary) + "/"))
    return;
  // These are the loader's own first steps. Its next may not be taken for it.
  void *Handle = load(Drivers[0].Library);
  auto *Find = reinterpret_cast<void *(*)(const char *)>(
      Handle ? dlsym(Handle, "clGetExtensionFunctionAddress") : nullptr);
  auto *List = reinterpret_cast<int (*)(unsigned, void *, unsigned *)>(
      Find ? Find("clIcdGetPlatformIDsKHR") : nullptr);
  if (unsigned Count = 0; List)
    List(0, nullptr, &Count);
}

void loadWhatLoaderBorrows(const IcdLoader &Loader) {
  std::ranges::for_each(Loader.Borrows, load);
}

} // namespace syclect
