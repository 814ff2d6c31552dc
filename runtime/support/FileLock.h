// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A lock between the processes of one user. Nothing here blocks, because a
/// blocking flock can only be cut short by a signal.

#ifndef SYCLECT_SUPPORT_FILELOCK_H
#define SYCLECT_SUPPORT_FILELOCK_H

#include "support/Files.h"

namespace syclect {

class FileLock {
public:
  /// Opens the file in that open folder, making it if need be.
  FileLock(int Folder, const std::string &Name);
  ~FileLock();

  /// False if the file cannot be opened or is another user's.
  explicit operator bool() const { return bool(File); }

  /// False only while someone else holds it. It is held until this object ends.
  bool tryLock();

  /// Whether someone else holds it. Called by the holder, it unlocks.
  bool isHeld() const;

  /// After Ctrl-Z, a process may keep its lock for any length of time.
  bool isHolderStopped() const;

private:
  bool isBusyFor(int How) const;

  FileDescriptor File;
};

} // namespace syclect

#endif
