// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One config.toml.

#ifndef SYCLECT_SETTINGS_SETTINGSFILE_H
#define SYCLECT_SETTINGS_SETTINGSFILE_H

#include "settings/Wishes.h"

namespace syclect {

inline constexpr size_t MaxSettingsFileSize = 1 << 20;

struct FileSettings {
  /// By WishKind::Key. Each is valid.
  std::map<std::string_view, Wish> Values;
  /// What was ignored and why, one message each.
  std::vector<std::string> Problems;
};

/// Adds what holds for a program with these names, unless Into has that setting
/// already. The section of an earlier name beats that of a later one.
void parseSettingsFile(std::string_view Text, const std::string &Path,
                       std::span<const std::string> Names, FileSettings &Into);

} // namespace syclect

#endif
