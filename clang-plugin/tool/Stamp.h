// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Telling that a file has changed without reading it.

#ifndef SYCLECT_TOOL_STAMP_H
#define SYCLECT_TOOL_STAMP_H

#include <fmt/core.h>
#include <string>
#include <sys/stat.h>

namespace syclect {

/// Differs once the file is written, replaced, made or removed. Package
/// managers set the time of modification, but not that of the last change.
inline std::string stampOf(const std::string &Path) {
  struct stat File;
  if (stat(Path.c_str(), &File) != 0)
    return "missing";
  if (S_ISDIR(File.st_mode))
    return "folder";
  return fmt::format("{} {} {}.{}", File.st_ino, File.st_size,
                     File.st_ctim.tv_sec, File.st_ctim.tv_nsec);
}

} // namespace syclect

#endif
