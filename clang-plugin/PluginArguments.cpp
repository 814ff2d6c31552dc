// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "PluginArguments.h"

#include "selector/Mistake.h"
#include "selector/Requirement.h"
#include "settings/SettingsFile.h"
#include "settings/Toml.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

namespace syclect {
namespace {

/// The search ends at the top of a repository. Empty if there is none.
std::string projectFileOf(const std::string &Source) {
  for (std::string Folder = realPath(folderOf(Source));;
       Folder = folderOf(Folder)) {
    if (std::string Path = Folder + "/.syclect.toml"; exists(Path))
      return Path;
    if (Folder.size() <= 1 || exists(Folder + "/.git"))
      return {};
  }
}

/// A table has no order, so the keys apply in this one.
constexpr std::string_view ProjectKeys[] = {
    "disable", "enable", "error", "no-error", "cache-size", "exclude"};

Expected<> applyEntry(const TomlEntry &Entry, const std::string &Folder,
                      PluginArguments &Chosen) {
  if (!llvm::is_contained(ProjectKeys, Entry.Key))
    return Error{fmt::format(
        "unknown key {}; {}", quote(Entry.Key),
        suggest(
            Entry.Key, ProjectKeys,
            "the keys are " +
                join({std::begin(ProjectKeys), std::end(ProjectKeys)}, ", ")))};
  if (!Entry.Items)
    return Error{Entry.Key + " must be a string or an array of strings"};
  if (Entry.Key != "exclude")
    return Entry.Items->empty()
               ? Expected<>()
               : Chosen.apply(Entry.Key + "=" + join(*Entry.Items, ","));
  for (const std::string &Item : *Entry.Items) {
    if (Item.find_first_of("*?") != Item.npos)
      return Error{"exclude takes folders and files, and no pattern such as " +
                   quote(Item)};
    const std::string Path(trim(Item));
    if (!Path.empty())
      Chosen.Checks.Excluded.push_back(realPath(
          Path.starts_with('/') ? Path : fmt::format("{}/{}", Folder, Path)));
  }
  return {};
}

Expected<> applyProjectFile(const std::string &Path, PluginArguments &Chosen) {
  const auto MistakeAt = [&](size_t Line, const std::string &Cause) {
    return Error{fmt::format("{}:{}: {}", printable(Path), Line, Cause)};
  };
  Expected<std::string> Text = readFile(Path, MaxSettingsFileSize);
  if (!Text)
    return Text.error();
  auto Document = parseToml(*Text);
  if (const auto *Failure = std::get_if<TomlMistake>(&Document))
    return MistakeAt(Failure->Line, Failure->Cause);
  std::vector<TomlEntry> &Entries = std::get<0>(Document);
  for (TomlEntry &Entry : Entries) {
    Entry.Key = lower(Entry.Key);
    std::ranges::replace(Entry.Key, '_', '-');
  }
  std::ranges::stable_sort(Entries, {}, [](const TomlEntry &Entry) {
    return llvm::find(ProjectKeys, Entry.Key);
  });
  for (const TomlEntry &Entry : Entries)
    if (Expected<> Applied = applyEntry(Entry, folderOf(Path), Chosen);
        !Applied)
      return MistakeAt(Entry.Line, Applied.error().Message);
  return {};
}

} // namespace

Expected<PluginArguments>
PluginArguments::of(const std::string &Source,
                    const std::vector<std::string> &Arguments) {
  PluginArguments Chosen;
  const std::string Path = Source.empty() ? "" : projectFileOf(Source);
  Expected<> Applied =
      Path.empty() ? Expected<>() : applyProjectFile(Path, Chosen);
  for (const std::string &Argument : Arguments)
    if (Applied)
      Applied = Chosen.apply(Argument);
  return Applied ? Expected<PluginArguments>(std::move(Chosen))
                 : Applied.error();
}

Expected<> PluginArguments::apply(std::string_view Argument) {
  auto [Key, Value] = llvm::StringRef(Argument).split('=');
  const std::string Name = lower(trim(Key));

  if (bool IsPreference = Name == "prefer"; IsPreference || Name == "require") {
    // No quoting of ">=" suits both a Makefile and a shell's $(...), so
    // `syclect flags` writes such characters as %XX.
    std::string Text = percentDecoded(trim(Value));
    auto Parsed =
        IsPreference ? parsePreferences(Text) : parseRequirements(Text);
    if (!Parsed)
      return Parsed.error();
    if (!Parsed->empty())
      Declarations.push_back({std::move(Text), {}, IsPreference});
    return {};
  }

  if (Name == "cache-size") {
    std::optional<uint64_t> Mebibytes = parseDecimal(trim(Value));
    if (!Mebibytes || *Mebibytes > UINT32_MAX)
      return Error{fmt::format("cache-size takes a number of MiB, not '{}'",
                               printable(Value))};
    CacheBytes = *Mebibytes << 20;
    return {};
  }

  if (llvm::is_contained({"disable", "enable", "error", "no-error"}, Name))
    return Checks.apply(Argument);
  return Error{fmt::format("unknown option '{}'; choose from disable, enable, "
                           "error, no-error, require, prefer or cache-size",
                           printable(Key))};
}

} // namespace syclect
