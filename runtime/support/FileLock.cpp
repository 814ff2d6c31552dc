// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A lock is a file under flock, which holds its holder's process id.

#include "support/FileLock.h"

#include "support/Text.h"

#include <cerrno>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace syclect {

FileLock::FileLock(int Folder, const std::string &Name)
    : File(openat(Folder, Name.c_str(),
                  O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600)) {
  // In a shared folder, someone else may have put a file or a link there.
  if (struct stat Status; fstat(File.get(), &Status) != 0 ||
                          Status.st_uid != geteuid() || Status.st_nlink != 1)
    File = FileDescriptor();
}

FileLock::~FileLock() {
  // Closing is not enough if the host has forked meanwhile.
  if (File)
    flock(File.get(), LOCK_UN);
}

bool FileLock::isBusyFor(int How) const {
  return flock(File.get(), How | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

bool FileLock::tryLock() {
  if (isBusyFor(LOCK_EX))
    return false;
  if (File)
    writeAll(File.get(), fmt::format("{:<10}", getpid()));
  return true;
}

bool FileLock::isHeld() const {
  if (isBusyFor(LOCK_SH))
    return true;
  flock(File.get(), LOCK_UN);
  return false;
}

bool FileLock::isHolderStopped() const {
  char Id[11] = {};
  if (pread(File.get(), Id, sizeof Id - 1, 0) <= 0)
    return false;
  Expected<std::string> Status =
      readFile(fmt::format("/proc/{}/status", trim(Id)), 1 << 16);
  return Status && contains(lower(*Status), "\nstate:\tt");
}

} // namespace syclect
