// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A short-lived folder of .icd files.

#include "preload/VendorFolder.h"

#include "support/Environment.h"
#include "support/Files.h"

#include <atomic>
#include <cstdlib>
#include <fcntl.h>
#include <memory>
#include <unistd.h>

namespace syclect {
namespace {

struct Folder {
  std::string Path;
  std::vector<std::string> Drivers;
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

std::atomic<Folder *> Live;

Expected<std::unique_ptr<Folder>>
makeUnder(const std::string &Parent, const std::vector<std::string> &Drivers) {
  std::string Path = Parent + "/syclect-XXXXXX";
  if (!mkdtemp(Path.data()))
    return systemError("cannot make a folder in " + Parent);
  auto Made = std::make_unique<Folder>();
  Made->Path = Path;
  Made->Drivers = Drivers;
  for (const std::string &Library : Drivers) {
    const std::string &Name = Made->Files.emplace_back(
        Path + "/" + std::to_string(Made->Files.size()) + ".icd");
    FileDescriptor File(
        open(Name.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    if (write(File.get(), Library.data(), Library.size()) !=
        ssize_t(Library.size()))
      return systemError("cannot write " + Name);
  }
  return Made;
}

std::string publish(std::unique_ptr<Folder> Made) {
  std::string Path = Made->Path;
  delete Live.exchange(Made.release());
  return Path;
}

__attribute__((destructor)) void unload() { removeVendorFolder(); }

} // namespace

Expected<std::string> vendorFolder(const std::vector<std::string> &Drivers) {
  if (std::unique_ptr<Folder> Earlier(Live.exchange(nullptr));
      Earlier && Earlier->Drivers == Drivers)
    return publish(std::move(Earlier));
  // Memory first: it is quicker, and is there when the disk is full.
  auto Made = makeUnder("/dev/shm", Drivers);
  if (!Made)
    Made = makeUnder(variable("TMPDIR").value_or("/tmp"), Drivers);
  if (!Made)
    return Made.error();
  return publish(std::move(*Made));
}

void removeVendorFolder() noexcept { delete Live.exchange(nullptr); }

} // namespace syclect
