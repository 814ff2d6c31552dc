// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A file's bytes, paged in as they are read.

#include "support/MappedFile.h"

#include "support/Files.h"
#include "support/Text.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace syclect {

void MappedFile::Unmap::operator()(char *Address) const {
  munmap(Address, Size);
}

Expected<MappedFile> MappedFile::open(const std::string &Path) {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  FileDescriptor File(::open(Path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat Status;
  if (!File || fstat(File.get(), &Status) != 0)
    return systemError("cannot open " + printable(Path));
  if (!S_ISREG(Status.st_mode))
    return Error{printable(Path) + (S_ISDIR(Status.st_mode)
                                        ? " is a folder"
                                        : " is not a regular file")};
  MappedFile Result;
  if (size_t Size = Status.st_size) {
    void *Address = mmap(nullptr, Size, PROT_READ, MAP_PRIVATE, File.get(), 0);
    if (Address == MAP_FAILED)
      return systemError("cannot read " + printable(Path));
    Result.Start = {static_cast<char *>(Address), Unmap{Size}};
  }
  return Result;
}

} // namespace syclect
