// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/Options.h"

#include "support/Text.h"

#include <algorithm>
#include <optional>

namespace syclect::checks {
namespace {

constexpr std::array DefaultSeverities{
#define CHECK(ID, NAME, SEVERITY, SUMMARY) Severity::SEVERITY,
#include "checks/Checks.def"
};

/// Also takes a name as pasted from a diagnostic: "syclect-unit".
std::string normalize(std::string_view Item) {
  std::string Name = lower(trim(Item));
  std::replace(Name.begin(), Name.end(), '_', '-');
  if (Name.starts_with("syclect-"))
    Name.erase(0, Name.find('-') + 1);
  return Name;
}

std::optional<Severity> severityAfter(std::string_view Verb, Check Which) {
  if (Verb == "disable")
    return Severity::Off;
  if (Verb == "enable")
    return std::max(Severity::Warning,
                    DefaultSeverities[static_cast<size_t>(Which)]);
  if (Verb == "error")
    return Severity::Error;
  if (Verb == "no-error")
    return Severity::NeverError;
  return std::nullopt;
}

} // namespace

std::string_view nameOf(Check Which) {
  constexpr std::string_view Names[] = {
#define CHECK(ID, NAME, SEVERITY, SUMMARY) NAME,
#include "checks/Checks.def"
  };
  return Names[static_cast<size_t>(Which)];
}

std::string_view summaryOf(Check Which) {
  constexpr std::string_view Summaries[] = {
#define CHECK(ID, NAME, SEVERITY, SUMMARY) SUMMARY,
#include "checks/Checks.def"
  };
  return Summaries[static_cast<size_t>(Which)];
}

Options::Options() : Severities(DefaultSeverities) {}

bool Options::excludes(const std::string &RealPath) const {
  return std::ranges::any_of(Excluded, [&](const std::string &Folder) {
    return (RealPath + "/").starts_with(Folder + "/");
  });
}

Expected<> Options::apply(std::string_view Argument) {
  const size_t Equals = Argument.find('=');
  const std::string Verb = lower(trim(Argument.substr(0, Equals)));
  if (Equals == std::string_view::npos || !severityAfter(Verb, Check{}))
    return Error{"unknown plugin argument '" + printable(Argument) +
                 "'; the checks take disable=, enable=, error= and no-error=, "
                 "each with a list of names"};
  for (std::string_view Item : split(Argument.substr(Equals + 1), ',')) {
    const std::string Name = normalize(Item);
    bool IsKnown = Name == "by-name" && (Verb == "enable" || Verb == "disable");
    if (IsKnown)
      JudgesByName = Verb == "enable";
    std::vector<std::string> Valid;
    for (Check Which : AllChecks) {
      Valid.emplace_back(nameOf(Which));
      if (Name != "all" && Name != nameOf(Which))
        continue;
      IsKnown = true;
      // As with Clang's warnings, only error=NAME also turns a check on.
      Severity &Current = Severities[static_cast<size_t>(Which)];
      if (Current == Severity::Off &&
          (Verb == "no-error" || (Verb == "error" && Name == "all")))
        continue;
      Current = *severityAfter(Verb, Which);
    }
    if (!IsKnown)
      return Error{"no check is named '" + printable(trim(Item)) +
                   "'; choose from " + join(Valid, ", ") + " or all"};
  }
  return {};
}

} // namespace syclect::checks
