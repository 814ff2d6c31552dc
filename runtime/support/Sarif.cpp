// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sarif.h"
#include "support/Files.h"
#include "support/Text.h"

#include <cstring>
#include <filesystem>

namespace syclect {

using Json = nlohmann::ordered_json;

std::string portablePath(std::string_view Path) {
  if (!Path.starts_with('/'))
    return std::string(Path);
  static const std::filesystem::path Here = realPath(".");
  const std::string Real = realPath(std::string(Path));
  const std::string Relative =
      std::filesystem::path(Real).lexically_relative(Here);
  // A way that leads through the root spells out the whole path.
  bool IsFar = Relative.ends_with(Real) && Here.parent_path() != "/";
  bool IsBelow = !Relative.starts_with("../");
  return IsBelow || (exists(Real) && !IsFar) ? Relative : fileNameOf(Path);
}

/// Makes each absolute path in a message portable.
static std::string withPortablePaths(std::string_view Message) {
  std::vector<std::string> Words;
  for (std::string_view Word : split(Message, ' ')) {
    std::string_view Path = Word.substr(0, Word.find(':'));
    Words.push_back(portablePath(Path) + std::string(Word.substr(Path.size())));
  }
  return join(Words, " ");
}

std::string sarif::uriOf(std::string_view Path) {
  return percentEncoded(portablePath(Path), [](char Letter) {
    return std::isalnum(static_cast<unsigned char>(Letter)) ||
           std::strchr("/-._~", Letter);
  });
}

Json sarif::artifactOf(std::string_view Path) {
  return {{"uri", uriOf(Path)}, {"uriBaseId", "SRCROOT"}};
}

Json sarif::textObject(const std::string &Text) { return {{"text", Text}}; }

const char *sarif::levelOf(bool IsError) {
  return IsError ? "error" : "warning";
}

Json sarif::ruleOf(const std::string &Name, const std::string &Summary,
                   bool IsError) {
  return {{"id", "syclect-" + Name},
          {"name", Name},
          {"fullDescription", textObject(Summary + ".")},
          {"help", textObject(Summary + ".")},
          {"defaultConfiguration", {{"level", levelOf(IsError)}}}};
}

Json sarif::logOf(Json Rules, Json Results,
                  const std::vector<std::string> &Failures,
                  const std::vector<std::string> &Notes) {
  Json Notifications = Json::array();
  auto Notify = [&](const char *Level, const std::string &Text) {
    Notifications.push_back(
        {{"level", Level}, {"message", textObject(withPortablePaths(Text))}});
  };
  for (const std::string &Each : Failures)
    Notify("error", Each);
  for (const std::string &Each : Notes)
    Notify("note", Each);
  Json Run{{"columnKind", "unicodeCodePoints"}};
  Run["tool"]["driver"] = {{"name", ToolName},
                           {"fullName", "Syclect"},
                           {"version", SYCLECT_VERSION},
                           {"rules", std::move(Rules)}};
  Run["originalUriBaseIds"]["SRCROOT"]["description"] =
      textObject("The folder in which Syclect ran.");
  Run["invocations"].push_back(
      {{"executionSuccessful", Failures.empty()},
       {"toolExecutionNotifications", std::move(Notifications)}});
  Run["results"] = std::move(Results);
  return {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/cos02/"
                      "schemas/sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", Json::array({std::move(Run)})}};
}

} // namespace syclect
