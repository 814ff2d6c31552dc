// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Static libraries, in the format of GNU ar and llvm-ar.

#ifndef SYCLECT_ELF_ARCHIVE_H
#define SYCLECT_ELF_ARCHIVE_H

#include <optional>
#include <string_view>
#include <vector>

namespace syclect {

struct ArchiveMember {
  std::string_view Name;
  /// Absent in a thin archive, where Name is a path relative to the archive.
  std::optional<std::string_view> Bytes;
};

bool isArchive(std::string_view Bytes);

/// Skips the symbol and name tables. Absent if the archive is damaged.
std::optional<std::vector<ArchiveMember>> membersOf(std::string_view Archive);

} // namespace syclect

#endif
