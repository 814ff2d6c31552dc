// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The findings of an earlier run, which are not to fail this one.

#ifndef SYCLECT_TOOL_BASELINE_H
#define SYCLECT_TOOL_BASELINE_H

#include "support/Expected.h"
#include "tool/Finding.h"

namespace syclect {

/// Users store these hashes, so each must stay as it is under its key.
inline constexpr const char *LineHashKey = "syclectLine/v1";
inline constexpr const char *ContextHashKey = "syclectContext/v1";

/// For a finding at Offset in the text of a file.
Fingerprints fingerprintsOf(llvm::StringRef Check, llvm::StringRef Source,
                            size_t Offset);

class Baseline {
public:
  /// Takes a file that `syclect check --sarif` wrote.
  static Expected<Baseline> read(const std::string &Path);

  /// Clears IsNew in the findings that it has; each entry answers for one. If
  /// these are the findings of all files, one may also have changed its folder.
  void match(std::vector<Finding> &Findings, bool AreOfAllFiles) const;

  struct Entry {
    std::string Uri;
    Fingerprints Hashes;
  };

private:
  std::vector<Entry> Entries;
};

} // namespace syclect

#endif
