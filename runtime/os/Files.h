// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whole files, read with a limit.

#ifndef SYCLECT_OS_FILES_H
#define SYCLECT_OS_FILES_H

#include "model/Expected.h"

#include <cstddef>

namespace syclect {

/// Owns a file descriptor.
class FileDescriptor {
public:
  explicit FileDescriptor(int Number = -1) : Number(Number) {}
  FileDescriptor(FileDescriptor &&Other) noexcept
      : Number(std::exchange(Other.Number, -1)) {}
  FileDescriptor &operator=(FileDescriptor Other) noexcept {
    std::swap(Number, Other.Number);
    return *this;
  }
  ~FileDescriptor();

  explicit operator bool() const { return Number >= 0; }
  int get() const { return Number; }

private:
  int Number;
};

/// "<What>: <the text of errno>".
Error systemError(const std::string &What);

/// Refuses a file of more than Limit bytes.
Expected<std::string> readFile(const std::string &Path, size_t Limit);

} // namespace syclect

#endif
