// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whole files and folders.

#include "support/Files.h"

#include "support/Text.h"

#include <cerrno>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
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
  return readFile(File, Path, Limit);
}

Expected<std::string> readFile(const FileDescriptor &File,
                               const std::string &Path, size_t Limit) {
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

bool writeAll(int File, std::string_view Bytes) {
  while (!Bytes.empty()) {
    ssize_t Count = write(File, Bytes.data(), Bytes.size());
    if (Count < 0 && errno != EINTR)
      return false;
    if (Count > 0)
      Bytes.remove_prefix(Count);
  }
  return true;
}

std::vector<std::string> listFolder(const std::string &Path) {
  std::unique_ptr<DIR, int (*)(DIR *)> Folder(opendir(Path.c_str()), closedir);
  std::vector<std::string> Names;
  while (const dirent *Entry = Folder ? readdir(Folder.get()) : nullptr)
    if (std::string_view Name = Entry->d_name; Name != "." && Name != "..")
      Names.emplace_back(Name);
  return Names;
}

bool isSameFile(const std::string &First, const std::string &Second) {
  struct stat One, Other;
  return stat(First.c_str(), &One) == 0 && stat(Second.c_str(), &Other) == 0 &&
         One.st_dev == Other.st_dev && One.st_ino == Other.st_ino;
}

std::string folderOf(std::string_view Path) {
  size_t Slash = Path.rfind('/');
  if (Slash == std::string_view::npos)
    return ".";
  return std::string(Path.substr(0, Slash ? Slash : 1));
}

std::string fileNameOf(std::string_view Path) {
  return std::string(Path.substr(Path.rfind('/') + 1));
}

} // namespace syclect
