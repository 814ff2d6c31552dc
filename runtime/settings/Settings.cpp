// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The user's wishes for one program.

#include "settings/Settings.h"

#include "settings/Launchers.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/System.h"
#include "support/Text.h"

#include <fmt/core.h>
#include <sys/stat.h>

namespace syclect {

Settings::Settings(std::span<const std::string> Names) {
  // A privileged process sees neither variable, and so no user's file.
  std::string Folder = variable("XDG_CONFIG_HOME").value_or("");
  if (!Folder.starts_with('/'))
    Folder = variable("HOME").value_or(".") + "/.config";
  if (Folder.starts_with('/'))
    readFileAt(Folder + "/syclect/config.toml", Names);
  readFileAt(systemPath("/etc/syclect/config.toml"), Names);
}

void Settings::readFileAt(const std::string &Path,
                          std::span<const std::string> Names) {
  struct stat Status;
  // A link to /dev/null is the usual way to switch a file off.
  if (stat(Path.c_str(), &Status) != 0 || S_ISCHR(Status.st_mode))
    return;
  Expected<std::string> Text = S_ISREG(Status.st_mode)
                                   ? readFile(Path, MaxSettingsFileSize)
                                   : Error{Path + " is not a file"};
  if (Text)
    parseSettingsFile(*Text, Path, Names, Files);
  else
    Files.Problems.push_back("ignoring settings: " +
                             printable(Text.error().Message));
}

std::optional<Setting> Settings::find(std::string_view Key) const {
  if (std::optional<std::string> Value = variable(findWish(Key)->Variable))
    return Setting{*Value};
  auto Found = Files.Values.find(Key);
  if (Found == Files.Values.end() || Found->second.Value.empty())
    return std::nullopt;
  // With Syclect off, the SYCL runtime sees the variables alone.
  if (Key == "selector" &&
      (variable("SYCL_DEVICE_FILTER") || policy() == Policy::Off))
    return std::nullopt;
  return Found->second;
}

template <class Result>
Result Settings::choice(std::string_view Key,
                        Expected<Result> (*Parse)(std::string_view),
                        std::vector<std::string> *Problems) const {
  Expected<Result> Parsed = Parse(find(Key).value_or(Setting()).Value);
  if (!Parsed && Problems)
    Problems->push_back(fmt::format("ignoring {}={}", findWish(Key)->Variable,
                                    Parsed.error().Message));
  return Parsed ? *Parsed : Result();
}

Policy Settings::policy() const { return choice("policy", parsePolicy); }

LogLevel Settings::logLevel() const { return choice("log", parseLogLevel); }

Request Settings::request(const std::optional<Rank> &Supposed) const {
  auto TextOf = [&](std::string_view Key) {
    std::optional<Setting> Found = find(Key);
    return Found ? std::optional(Found->Value) : std::nullopt;
  };
  Request Wishes{.Selector = TextOf("selector"),
                 .LegacyFilter = variable("SYCL_DEVICE_FILTER"),
                 .Require = TextOf("require"),
                 .Prefer = TextOf("prefer"),
                 .LocalRank = Supposed,
                 .Problems = Files.Problems};
  for (const Wish &Each : allWishes())
    if (std::optional<Setting> Found = find(Each.Key);
        Found && !Found->Place.empty())
      Wishes.Places.emplace(Each.Variable, Found->Place);
  Wishes.Mode = choice("policy", parsePolicy, &Wishes.Problems);
  choice("log", parseLogLevel, &Wishes.Problems);
  std::optional<RankMode> Sharing =
      choice("per_rank", parsePerRank, &Wishes.Problems);
  Wishes.PerRank = Sharing.value_or(RankMode());
  if (!Sharing || Supposed)
    return Wishes;
  if (Expected<Rank> Self = localRank())
    Wishes.LocalRank = *Self;
  // A file speaks for programs that no launcher starts, too.
  else if (find("per_rank")->Place.empty())
    Wishes.Problems.push_back("devices are not shared out by rank: " +
                              Self.error().Message);
  return Wishes;
}

} // namespace syclect
