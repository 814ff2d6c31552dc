// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One config.toml.

#ifndef SYCLECT_SETTINGS_SETTINGSFILE_H
#define SYCLECT_SETTINGS_SETTINGSFILE_H

#include <map>
#include <span>
#include <string>
#include <vector>

namespace syclect {

inline constexpr size_t MaxSettingsFileSize = 1 << 20;

struct Setting {
  std::string Value;
  /// "/etc/syclect/config.toml:3"; empty for a variable.
  std::string Place;
};

struct FileSettings {
  /// By Wish::Key. Each is valid.
  std::map<std::string_view, Setting> Values;
  /// What was ignored and why, one message each.
  std::vector<std::string> Problems;
};

/// Adds what holds for a program with these names, unless Into has that setting
/// already. The section of an earlier name beats that of a later one.
void parseSettingsFile(std::string_view Text, const std::string &Path,
                       std::span<const std::string> Names, FileSettings &Into);

} // namespace syclect

#endif
