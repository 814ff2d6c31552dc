// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A short-lived folder of .icd files.

#include "preload/VendorFolder.h"

#include "preload/Published.h"
#include "support/Environment.h"
#include "support/Files.h"

#include <cstdlib>
#include <memory>
#include <unistd.h>

namespace syclect {
namespace {

struct Folder {
  std::string Path;
  std::vector<std::string> Files;
  pid_t Owner = getpid();

  ~Folder() {
    if (Owner != getpid())
      return;
    for (const std::string &File : Files)
      unlink(File.c_str());
    rmdir(Path.c_str());
  }
};

Published<Folder> Live;

/// It holds only links, so no limit on the size of files stands in its way.
Expected<std::string> makeUnder(const std::string &Parent,
                                const std::vector<std::string> &IcdFiles) {
  auto Made = std::make_unique<Folder>();
  std::string Path = Parent + "/syclect-XXXXXX";
  if (!mkdtemp(Path.data()))
    return systemError("cannot make a folder in " + Parent);
  Made->Path = Path;
  auto Link = [&](const std::string &Name, const std::string &Target) {
    return symlink(Target.c_str(),
                   Made->Files.emplace_back(Path + "/" + Name).c_str()) == 0;
  };
  // Loaders go by the file system's order, which is known only once the names
  // are there. So each name leads to a second link, which is made afterwards.
  for (size_t I = 0; I < IcdFiles.size(); ++I)
    if (!Link(std::to_string(I) + ".icd", std::to_string(I)))
      return systemError("cannot write to " + Path);
  std::vector<std::string> Names = listFolder(Path);
  for (size_t I = 0; I < IcdFiles.size(); ++I)
    if (Names.size() != IcdFiles.size() ||
        !Link(Names[I].substr(0, Names[I].find('.')), realPath(IcdFiles[I])))
      return systemError("cannot write to " + Path);
  delete Live.exchange(Made.release());
  return Path;
}

__attribute__((destructor)) void unload() { removeVendorFolder(); }

} // namespace

Expected<std::string> vendorFolder(const std::vector<std::string> &IcdFiles) {
  // Memory first: it is quicker, and is there when the disk is full.
  Expected<std::string> Made = makeUnder("/dev/shm", IcdFiles);
  return Made ? Made : makeUnder(variable("TMPDIR").value_or("/tmp"), IcdFiles);
}

void removeVendorFolder() noexcept { delete Live.exchange(nullptr); }

} // namespace syclect
