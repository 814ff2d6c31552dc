// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Stamp.h"
#include "support/Installation.h"

#include "clang/Basic/Version.h"
#include "llvm/Support/FileSystem.h"

#include <fmt/format.h>

#include <chrono>
#include <sys/stat.h>

namespace syclect {
namespace {

/// Stamps each file before it is read, so that a change in between is seen next
/// time. Failed searches count too: a new header may shadow an old one.
class StampingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  StampingFileSystem(const Invocation &What, Stamps &Seen)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem()), What(What),
        Seen(Seen) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override {
    stamp(Path);
    return ProxyFileSystem::status(Path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override {
    stamp(Path);
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  void stamp(const llvm::Twine &Path) {
    std::string Absolute = What.absolute(Path.str());
    Seen.try_emplace(Absolute, stampOf(Absolute));
  }

  const Invocation &What;
  Stamps &Seen;
};

} // namespace

std::string stampOf(const std::string &Path) {
  struct stat File;
  if (stat(Path.c_str(), &File) != 0)
    return "missing";
  if (S_ISDIR(File.st_mode))
    return "folder";
  // Where times are whole seconds, the next write may get the same one.
  if (File.st_ctim.tv_nsec == 0 &&
      std::abs(time(nullptr) - File.st_ctim.tv_sec) <= 2)
    return fmt::format(
        "fresh {}",
        std::chrono::system_clock::now().time_since_epoch().count());
  // Package managers set the time of modification, but not that of the last
  // change.
  return fmt::format("{} {} {}.{}", File.st_ino, File.st_size,
                     File.st_ctim.tv_sec, File.st_ctim.tv_nsec);
}

bool areCurrent(const Stamps &Files) {
  return llvm::all_of(Files, [](const auto &File) {
    return stampOf(File.first) == File.second;
  });
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
stampingFileSystem(const Invocation &What, Stamps &Seen) {
  return llvm::makeIntrusiveRefCnt<StampingFileSystem>(What, Seen);
}

const std::string &identityOfTool() {
  static const std::string Identity = [] {
    llvm::sys::fs::file_status Tool;
    if (llvm::sys::fs::status(ownPath(), Tool))
      Tool = {};
    return fmt::format("{}\n{} {}", clang::getClangFullVersion(),
                       Tool.getSize(),
                       llvm::sys::toTimeT(Tool.getLastModificationTime()));
  }();
  return Identity;
}

} // namespace syclect
