// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Clang's writer makes the log, its rules and its regions. It knows nothing of
/// fixes or of a note's message, so each result is given all its places as
/// locations, and those are then moved to where they belong.

#include "tool/Sarif.h"

#include "checks/Options.h"
#include "support/Files.h"
#include "tool/Baseline.h"

#include "clang/Basic/Sarif.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
namespace json = llvm::json;

namespace syclect {
namespace {

constexpr const char *RootName = "SRCROOT";

std::string currentFolder() {
  static const std::string Folder = realPath(".");
  return Folder.ends_with('/') ? Folder : Folder + "/";
}

std::string percentEncoded(StringRef Path) {
  std::string Text;
  for (const char C : Path)
    Text += llvm::isAlnum(C) || StringRef("/-._~").contains(C)
                ? std::string(1, C)
                : "%" + llvm::toHex(StringRef(&C, 1));
  return Text;
}

json::Object artifactOf(StringRef Path) {
  json::Object Artifact{{"uri", uriOf(Path)}};
  if (Path.starts_with(currentFolder()))
    Artifact["uriBaseId"] = RootName;
  return Artifact;
}

json::Object messageOf(StringRef Text) {
  return json::Object{{"text", asUtf8(Text)}};
}

/// All places of a finding, in the order in which complete() takes them.
std::vector<Span> spansOf(const Finding &Found) {
  std::vector<Span> Spans;
  const auto Add = [&](const Remark &Said) {
    if (!Said.Token.File.empty())
      Spans.push_back(Said.Token);
    for (const tooling::Replacement &Edit : Said.Fixes)
      Spans.push_back(
          {Edit.getFilePath().str(), Edit.getOffset(), Edit.getLength()});
  };
  Add(Found);
  llvm::for_each(Found.Notes, Add);
  return Spans;
}

void complete(json::Object &Result, const Finding &Found) {
  json::Array Places;
  if (json::Array *Written = Result.getArray("locations"))
    Places = std::move(*Written);
  size_t Next = 0;
  const auto TakeRegion = [&] {
    json::Object &Place = *Places[Next++].getAsObject();
    return std::move((*Place.getObject("physicalLocation"))["region"]);
  };
  const auto TakeLocation = [&](const Remark &Said) {
    json::Object Location;
    if (!Said.Token.File.empty())
      Location["physicalLocation"] =
          json::Object{{"artifactLocation", artifactOf(Said.Token.File)},
                       {"region", TakeRegion()}};
    return Location;
  };
  json::Array Fixes;
  const auto TakeFix = [&](const Remark &Said, bool IsSafe) {
    if (Said.Fixes.empty())
      return;
    json::Array Edits;
    for (const tooling::Replacement &Edit : Said.Fixes)
      Edits.push_back(json::Object{
          {"deletedRegion", TakeRegion()},
          {"insertedContent",
           json::Object{{"text", asUtf8(Edit.getReplacementText())}}}});
    Fixes.push_back(json::Object{
        {"description", messageOf(Said.Message)},
        {"artifactChanges",
         json::Array{json::Object{
             {"artifactLocation", artifactOf(Said.Fixes.front().getFilePath())},
             {"replacements", std::move(Edits)}}}},
        {"properties", json::Object{{"safe", IsSafe}}}});
  };

  Result["locations"] = json::Array{TakeLocation(Found)};
  TakeFix(Found, /*IsSafe=*/true);
  json::Array Notes;
  for (const Remark &Note : Found.Notes) {
    json::Object Location = TakeLocation(Note);
    Location["id"] = Notes.size();
    Location["message"] = messageOf(Note.Message);
    Notes.push_back(std::move(Location));
    TakeFix(Note, /*IsSafe=*/false);
  }
  if (!Notes.empty())
    Result["relatedLocations"] = std::move(Notes);
  if (!Fixes.empty())
    Result["fixes"] = std::move(Fixes);
  Result["partialFingerprints"] =
      json::Object{{LineHashKey, Found.Hashes.OfLine},
                   {ContextHashKey, Found.Hashes.OfContext}};
}

json::Object invocationWith(ArrayRef<Skipped> Failures) {
  json::Array Notices;
  for (const auto &[File, Cause] : Failures)
    Notices.push_back(json::Object{
        {"level", "error"},
        {"message",
         messageOf(
             (llvm::Twine(File) + " is not fully checked: " + Cause).str())}});
  return json::Object{{"executionSuccessful", Failures.empty()},
                      {"toolExecutionNotifications", std::move(Notices)}};
}

class LogWriter {
public:
  LogWriter() {
    Writer.createRun(SarifToolName, "Syclect", SYCLECT_VERSION);
    for (const checks::Check Which : checks::AllChecks)
      addRule(checks::nameOf(Which), checks::summaryOf(Which),
              checks::Options().severity(Which) == checks::Severity::Error);
    addRule("require", "A requirement that cannot be read", /*IsError=*/true);
  }

  void add(const Finding &Found) {
    std::vector<CharSourceRange> Ranges;
    for (const Span &Place : spansOf(Found))
      Ranges.push_back(rangeOf(Place));
    SarifResult Result = SarifResult::create(Rules.lookup(Found.Check))
                             .setDiagnosticMessage(asUtf8(Found.Message))
                             .setDiagnosticLevel(levelOf(Found.IsError));
#if LLVM_VERSION_MAJOR >= 22
    Writer.appendResult(Result.addLocations(Ranges));
#else
    Writer.appendResult(Result.setLocations(Ranges));
#endif
  }

  json::Object finish() { return Writer.createDocument(); }

private:
  static SarifResultLevel levelOf(bool IsError) {
    return IsError ? SarifResultLevel::Error : SarifResultLevel::Warning;
  }

  void addRule(StringRef Name, StringRef Summary, bool IsError) {
    Rules[Name] = Writer.createRule(
        SarifRule::create()
            .setRuleId(("syclect-" + Name).str())
            .setName(Name)
            .setDescription((Summary + ".").str())
            .setDefaultConfiguration(
                SarifReportingConfiguration::create().setLevel(
                    levelOf(IsError))));
  }

  /// The file may have shrunk or gone since it was analysed.
  CharSourceRange rangeOf(const Span &Place) {
    SourceManager &Sources = Store.get();
    const auto [Entry, IsNew] = Loaded.try_emplace(Place.File);
    if (IsNew) {
      auto Read = llvm::MemoryBuffer::getFile(Place.File);
      auto Text =
          Read ? std::move(*Read) : llvm::MemoryBuffer::getMemBuffer("");
      const FileEntryRef File = Sources.getFileManager().getVirtualFileRef(
          "/" + std::to_string(Loaded.size()),
          static_cast<off_t>(Text->getBufferSize()), 0);
      Sources.overrideFileContents(File, std::move(Text));
      Entry->second = Sources.createFileID(File, {}, SrcMgr::C_User);
    }
    const auto At = [&, File = Entry->second](unsigned Offset) {
      return Sources.getComposedLoc(
          File, std::min(Offset, Sources.getFileIDSize(File)));
    };
    return CharSourceRange::getCharRange(At(Place.Offset),
                                         At(Place.Offset + Place.Length));
  }

  SourceManagerForFile Store{"log", ""};
  SarifDocumentWriter Writer{Store.get()};
  llvm::StringMap<FileID> Loaded;
  llvm::StringMap<uint32_t> Rules;
};

} // namespace

std::string uriOf(StringRef Path) {
  if (Path.empty() || Path.consume_front(currentFolder()))
    return percentEncoded(Path);
  return "file://" + percentEncoded(Path);
}

json::Value sarifOf(ArrayRef<Finding> Findings, ArrayRef<Skipped> Failures,
                    bool HasBaseline) {
  LogWriter Writer;
  for (const Finding &Found : Findings)
    Writer.add(Found);
  json::Object Log = Writer.finish();

  json::Object &Run = *Log.getArray("runs")->front().getAsObject();
  for (auto [Written, Found] : llvm::zip(*Run.getArray("results"), Findings)) {
    json::Object &Result = *Written.getAsObject();
    complete(Result, Found);
    if (HasBaseline)
      Result["baselineState"] = Found.IsNew ? "new" : "unchanged";
  }
  // These name the writer's copies of the files, and Clang's own manual.
  Run.erase("artifacts");
  Run.getObject("tool")->getObject("driver")->erase("informationUri");
  Run["originalUriBaseIds"] = json::Object{
      {RootName,
       json::Object{{"uri", "file://" + percentEncoded(currentFolder())}}}};
  Run["invocations"] = json::Array{invocationWith(Failures)};
  return Log;
}

} // namespace syclect
