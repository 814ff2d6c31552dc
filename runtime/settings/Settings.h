// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The user's wishes for one program. A variable beats the program's section,
/// which beats the top of that file, and the user's file beats the machine's.

#ifndef SYCLECT_SETTINGS_SETTINGS_H
#define SYCLECT_SETTINGS_SETTINGS_H

#include "settings/SettingsFile.h"
#include "settings/Wishes.h"

namespace syclect {

/// The files are read once, and the variables at each call.
class Settings {
public:
  /// Takes the names that the program's section may have.
  explicit Settings(std::span<const std::string> Names = {});

  /// Takes a Wish::Key.
  std::optional<Setting> find(std::string_view Key) const;

  /// With a rank, as if a launcher had given that one.
  Request request(const std::optional<Rank> &Supposed = std::nullopt) const;
  /// A bad value gives the default here, and a problem in the request.
  Policy policy() const;
  LogLevel logLevel() const;

private:
  void readFileAt(const std::string &Path, std::span<const std::string> Names);
  template <class Result>
  Result choice(std::string_view Key,
                Expected<Result> (*Parse)(std::string_view),
                std::vector<std::string> *Problems = nullptr) const;

  FileSettings Files;
};

} // namespace syclect

#endif
