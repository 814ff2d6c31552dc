// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whole files, read with a limit.

#include "os/Files.h"

#include "model/Text.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace syclect {

FileDescriptor::~FileDescriptor() {
  if (Number >= 0)
    close(Number);
}

Error systemError(const std::string &What) {
  return {What + ": " + std::strerror(errno)};
}

Expected<std::string> readFile(const std::string &Path, size_t Limit) {
  FileDescriptor File(open(Path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!File)
    return systemError("cannot open " + Path);
  std::string Content;
  char Buffer[16384];
  while (ssize_t Count = read(File.get(), Buffer, sizeof Buffer)) {
    if (Count < 0 && errno != EINTR)
      return systemError("cannot read " + Path);
    if (Count > 0)
      Content.append(Buffer, Count);
    if (Content.size() > Limit)
      return Error{Path + " is larger than " + formatBytes(Limit)};
  }
  return Content;
}

} // namespace syclect
