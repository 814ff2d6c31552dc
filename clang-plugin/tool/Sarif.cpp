// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Findings as a SARIF 2.1.0 log.

#include "tool/Sarif.h"

#include "checks/Options.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"
#include "tool/Baseline.h"

#include "support/Sarif.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <nlohmann/json.hpp>

namespace syclect {
namespace {

using llvm::StringRef;
using Json = nlohmann::ordered_json;
using sarif::artifactOf;
using sarif::levelOf;
using sarif::textObject;

/// Columns count characters. The file may have shrunk or gone since it was
/// analysed.
Json regionOf(StringRef Path, unsigned Offset, unsigned Length) {
  const auto File = llvm::MemoryBuffer::getFile(Path);
  const StringRef Text = File ? (*File)->getBuffer() : "";
  Json Region;
  for (const auto &[Edge, Before] :
       {std::pair<std::string, StringRef>("start", Text.take_front(Offset)),
        {"end", Text.take_front(Offset + Length)}}) {
    Region[Edge + "Line"] = Before.count('\n') + 1;
    // The search wraps round to 0 on the first line.
    Region[Edge + "Column"] =
        displayWidth(Before.substr(Before.rfind('\n') + 1)) + 1;
  }
  return Region;
}

Json locationOf(const Span &Place) {
  if (Place.File.empty())
    return Json::object();
  return {{"physicalLocation",
           {{"artifactLocation", artifactOf(Place.File)},
            {"region", regionOf(Place.File, Place.Offset, Place.Length)}}}};
}

void addFix(Json &Result, const Remark &Said, bool IsSafe) {
  if (Said.Fixes.empty())
    return;
  Json Change{{"artifactLocation", artifactOf(Said.Fixes[0].getFilePath())}};
  for (const clang::tooling::Replacement &Edit : Said.Fixes)
    Change["replacements"].push_back(
        {{"deletedRegion",
          regionOf(Edit.getFilePath(), Edit.getOffset(), Edit.getLength())},
         {"insertedContent", textObject(Edit.getReplacementText().str())}});
  Result["fixes"].push_back({{"description", textObject(Said.Message)},
                             {"artifactChanges", Json::array({Change})},
                             {"properties", {{"safe", IsSafe}}}});
}

Json resultOf(const Finding &Found, const Json &Rules) {
  const auto Rule = llvm::find_if(
      Rules, [&](const Json &Each) { return Each["name"] == Found.Check; });
  Json Result{{"ruleId", "syclect-" + Found.Check},
              {"ruleIndex", Rule == Rules.end() ? -1 : Rule - Rules.begin()},
              {"level", levelOf(Found.IsError)},
              {"message", textObject(Found.Message)},
              {"locations", Json::array({locationOf(Found.Token)})},
              {"partialFingerprints",
               {{LineHashKey, Found.Hashes.OfLine},
                {ContextHashKey, Found.Hashes.OfContext}}}};
  addFix(Result, Found, /*IsSafe=*/true);
  for (const auto &[Index, Note] : llvm::enumerate(Found.Notes)) {
    Result["relatedLocations"]
        .emplace_back(locationOf(Note.Token))
        .update({{"id", Index}, {"message", textObject(Note.Message)}});
    addFix(Result, Note, /*IsSafe=*/false);
  }
  return Result;
}

/// The section of the manual, since a log holds no link to this machine.
Json helpFrom(const std::string &Page, StringRef Heading, StringRef Summary) {
  Json Help = textObject(Summary.str() + ".");
  if (const Expected<std::string> Text = readFile(Page, 1 << 20))
    Help["markdown"] = StringRef(*Text)
                           .split(("\n## " + Heading + "\n").str())
                           .second.split("\n## ")
                           .first.trim()
                           .str();
  return Help;
}

Json allRules() {
  Json Rules;
  const auto Add = [&](StringRef Name, StringRef Summary, bool IsError,
                       StringRef Page, StringRef Heading) {
    const std::string Path = installedFile("share/doc/syclect/" + Page.str());
    Json &Rule =
        Rules.emplace_back(sarif::ruleOf(Name.str(), Summary.str(), IsError));
    Rule["help"] = helpFrom(Path, Heading, Summary);
  };
  for (const checks::Check Which : checks::AllChecks)
    Add(checks::nameOf(Which), checks::summaryOf(Which),
        checks::Options().severity(Which) == checks::Severity::Error,
        "checks.md", checks::nameOf(Which));
  Add("require", "A requirement that cannot be read", /*IsError=*/true,
      "record.md", "Declaring a requirement");
  return Rules;
}

} // namespace

Json sarifOf(llvm::ArrayRef<Finding> Findings, llvm::ArrayRef<Skipped> Failures,
             bool HasBaseline) {
  const Json Rules = allRules();
  Json Results = Json::array();
  std::vector<std::string> Notices;
  for (const Finding &Found : Findings) {
    Results.push_back(resultOf(Found, Rules));
    if (HasBaseline)
      Results.back()["baselineState"] = Found.IsNew ? "new" : "unchanged";
  }
  for (const Skipped &Each : Failures)
    Notices.push_back(Each.File + " is not fully checked: " + Each.Cause);
  return sarif::logOf(Rules, std::move(Results), Notices);
}

} // namespace syclect
