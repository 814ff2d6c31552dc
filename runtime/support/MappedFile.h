// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A file's bytes, paged in as they are read: binaries run to gigabytes, of
/// which we need a few pages.

#ifndef SYCLECT_SUPPORT_MAPPEDFILE_H
#define SYCLECT_SUPPORT_MAPPEDFILE_H

#include "support/Expected.h"

#include <memory>
#include <string_view>

namespace syclect {

class MappedFile {
public:
  /// Refuses all but regular files.
  static Expected<MappedFile> open(const std::string &Path);

  /// The view stays valid when this object is moved.
  std::string_view bytes() const {
    return {Start.get(), Start ? Start.get_deleter().Size : 0};
  }

private:
  struct Unmap {
    size_t Size;
    void operator()(char *Address) const;
  };
  std::unique_ptr<char, Unmap> Start;
};

} // namespace syclect

#endif
