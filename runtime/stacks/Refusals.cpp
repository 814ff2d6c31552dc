// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The texts are those of DPC++ 2024 to 2026. Too much local memory is not
/// among them, since it comes only as a lack of resources.

#include "stacks/Refusals.h"

#include "stacks/BuildLog.h"
#include "support/Text.h"

#include <algorithm>

namespace syclect {

/// The word that follows Start in Text.
static std::optional<std::string_view> wordAfter(std::string_view Text,
                                                 std::string_view Start) {
  if (!Text.starts_with(Start))
    return std::nullopt;
  return split(Text.substr(Start.size()), ' ')[0];
}

std::optional<Need> needInRefusal(std::string_view Text) {
  auto Sized = [&](std::string_view Feature,
                   std::string_view Start) -> std::optional<Need> {
    std::optional<uint64_t> Size =
        parseDecimal(wordAfter(Text, Start).value_or(""));
    return Size ? std::optional(Need{std::string(Feature), *Size})
                : std::nullopt;
  };
  if (Text.ends_with(" is not supported on the device")) {
    if (auto Aspect = wordAfter(Text, "Required aspect "))
      return Need{std::string(*Aspect)};
    if (auto Size = Sized(feature::SubGroup, "Sub-group size "))
      return Size;
    return Sized(feature::WorkGroup, "Required work-group size ");
  }
  // These do not tell the launch's size, and a limit may be the kernel's own.
  constexpr std::string_view TooLarge = "its work-groups are too large",
                             NoCode = "the program has no code for it";
  constexpr std::pair<std::string_view, std::string_view> Signs[]{
      {"work-group cannot exceed", TooLarge},
      {"Exceeded the number of registers", TooLarge},
      {"_ERROR_INVALID_WORK_GROUP_SIZE", TooLarge},
      {"No kernel named ", NoCode},
      {"_ERROR_INVALID_BINARY", NoCode}};
  for (auto [Sign, Cause] : Signs)
    if (contains(split(Text, '\n')[0], Sign))
      return Need{.Failure = FailedBuild{.Cause = std::string(Cause),
                                         .What = FailedBuild::Launch}};
  std::optional<std::string_view> Log = buildLogIn(Text);
  if (!Log || tellsOfShortage(*Log))
    return std::nullopt;
  std::string Cause = causeInBuildLog(*Log);
  return Need{.Failure = FailedBuild{.Cause = Cause.empty()
                                                  ? "the driver gives no reason"
                                                  : Cause}};
}

} // namespace syclect
