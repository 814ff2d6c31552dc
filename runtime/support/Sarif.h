// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the SARIF 2.1.0 logs of `check` and `verify` share. Users keep such
/// logs as baselines, so they hold no path of the machine.

#ifndef SYCLECT_SUPPORT_SARIF_H
#define SYCLECT_SUPPORT_SARIF_H

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace syclect {

/// Relative to the current folder, so that it holds for any checkout. Only the
/// name is left of a file that is far from there, or on another machine.
std::string portablePath(std::string_view Path);

namespace sarif {

inline constexpr const char *ToolName = "syclect";

std::string uriOf(std::string_view Path);
nlohmann::ordered_json artifactOf(std::string_view Path);
nlohmann::ordered_json textObject(const std::string &Text);
const char *levelOf(bool IsError);

/// Its id is "syclect-" and the name. The summary has no period.
nlohmann::ordered_json ruleOf(const std::string &Name,
                              const std::string &Summary, bool IsError);

/// Each failure tells of a file that could not be judged. Notes leave the run
/// successful.
nlohmann::ordered_json logOf(nlohmann::ordered_json Rules,
                             nlohmann::ordered_json Results,
                             const std::vector<std::string> &Failures,
                             const std::vector<std::string> &Notes = {});

} // namespace sarif
} // namespace syclect

#endif
