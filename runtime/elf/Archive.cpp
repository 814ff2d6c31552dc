// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Static libraries, in the format of GNU ar and llvm-ar.

#include "elf/Archive.h"

#include "elf/Elf.h"
#include "support/Text.h"

#include <ar.h>
#include <climits>

namespace syclect {

constexpr std::string_view ThinMagic = "!<thin>\n";

bool isArchive(std::string_view Bytes) {
  return Bytes.starts_with(ARMAG) || Bytes.starts_with(ThinMagic);
}

std::optional<std::vector<ArchiveMember>> membersOf(std::string_view Archive) {
  std::vector<ArchiveMember> Members;
  std::string_view LongNames;
  for (size_t At = SARMAG; At < Archive.size(); At += At % 2) {
    auto Header = valueAt<ar_hdr>(Archive, At);
    if (!Header || std::string_view(Header->ar_fmag, 2) != ARFMAG)
      return std::nullopt;
    std::string_view Name = trim(Archive.substr(At, sizeof Header->ar_name));
    auto Size = parseDecimal(trim({Header->ar_size, sizeof Header->ar_size}));
    At += sizeof *Header;
    bool IsTable = Name == "/" || Name == "//" || Name == "/SYM64/";
    std::optional<std::string_view> Bytes;
    if (IsTable || !Archive.starts_with(ThinMagic)) {
      if (!Size || *Size > Archive.size() - At)
        return std::nullopt;
      Bytes = Archive.substr(At, *Size);
      At += *Size;
    }
    if (Name == "//")
      LongNames = *Bytes;
    if (IsTable)
      continue;
    if (Name.starts_with('/')) {
      auto Offset = parseDecimal(trim(split(Name, '/')[1]));
      if (!Offset || *Offset >= LongNames.size())
        return std::nullopt;
      Name = LongNames.substr(*Offset, PATH_MAX);
      Name = Name.substr(0, Name.find('\n'));
    }
    if (Name.ends_with('/'))
      Name.remove_suffix(1);
    Members.push_back({Name, Bytes});
  }
  return Members;
}

} // namespace syclect
