// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Baseline.h"

#include "support/Files.h"
#include "support/Sarif.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MD5.h"

#include <nlohmann/json.hpp>

using llvm::StringRef;

namespace syclect {
namespace {

constexpr size_t MaxBaselineBytes = 64 << 20;
constexpr int MaxNesting = 64;

std::string hashOf(std::initializer_list<StringRef> Lines) {
  std::string Text;
  for (StringRef Line : Lines) {
    llvm::copy_if(Line, std::back_inserter(Text), std::not_fn(llvm::isSpace));
    Text += '\n';
  }
  const auto Digest = llvm::MD5::hash(llvm::arrayRefFromStringRef(Text));
  return Digest.digest().substr(0, 16).str();
}

/// Throws an Error, or one of the library's exceptions.
std::vector<Baseline::Entry> entriesIn(const std::string &Text) {
  using Json = nlohmann::json;
  if (trim(Text).empty())
    throw Error{"it is empty"};
  const Json Log = Json::parse(Text, [](int Depth, auto, const Json &) {
    if (Depth > MaxNesting)
      throw Error{"it is nested too deeply"};
    return true;
  });
  if (!Log.contains("runs") || !Log["runs"].is_array())
    throw Error{"it is not SARIF"};

  std::vector<Baseline::Entry> Entries;
  bool HasOurRun = false;
  for (const Json &Run : Log["runs"]) {
    if (Run.at("tool").at("driver").at("name") != sarif::ToolName)
      continue;
    HasOurRun = true;
    for (const Json &Result :
         Run.at("results").get_ref<const Json::array_t &>()) {
      const Json &Hashes = Result.at("partialFingerprints");
      static const Json::json_pointer Uri(
          "/locations/0/physicalLocation/artifactLocation/uri");
      std::string Place = Result.value(Uri, "");
      // Logs of Syclect 0.2 name a file outside the current folder in this way.
      if (StringRef Path = Place; Path.consume_front("file://"))
        Place = sarif::uriOf(percentDecoded(Path));
      Entries.push_back({std::move(Place),
                         {Hashes.at(LineHashKey), Hashes.at(ContextHashKey)}});
    }
  }
  if (!HasOurRun)
    throw Error{"it holds no run of Syclect"};
  return Entries;
}

} // namespace

Fingerprints fingerprintsOf(StringRef Check, StringRef Source, size_t Offset) {
  if (constexpr StringRef Mark = "\xEF\xBB\xBF"; Source.consume_front(Mark))
    Offset -= Mark.size();
  // The searches wrap round to 0 on the first line.
  const size_t Start = Source.take_front(Offset).rfind('\n') + 1;
  const auto [Line, After] = Source.substr(Start).split('\n');
  const StringRef Before = Source.take_front(Start).rtrim();
  return {hashOf({Check, Line}),
          hashOf({Check, Before.substr(Before.rfind('\n') + 1), Line,
                  After.ltrim().split('\n').first})};
}

Expected<Baseline> Baseline::read(const std::string &Path) {
  Expected<std::string> Text = readFile(Path, MaxBaselineBytes);
  if (!Text)
    return Text.error();
  // As PowerShell's > writes it.
  if (std::string Narrow;
      llvm::hasUTF16ByteOrderMark({Text->data(), Text->size()}) &&
      llvm::convertUTF16ToUTF8String(llvm::ArrayRef(Text->data(), Text->size()),
                                     Narrow))
    *Text = std::move(Narrow);

  std::string Cause;
  try {
    Baseline Result;
    Result.Entries = entriesIn(*Text);
    return Result;
  } catch (const nlohmann::json::exception &Failure) {
    // What follows the library's own tag names the cause.
    Cause = StringRef(Failure.what()).split("] ").second.take_front(200);
  } catch (const Error &Failure) {
    Cause = Failure.Message;
  }
  return Error{printable(Path + " is not a baseline: " + Cause) +
               "; make one with 'syclect check --sarif'"};
}

void Baseline::match(std::vector<Finding> &Findings, bool AreOfAllFiles) const {
  std::vector<Entry> Left = Entries;
  const auto MatchBy = [&](auto KeyOf) {
    llvm::StringMap<std::vector<Entry>> Unused;
    for (const Entry &Old : Left)
      Unused[KeyOf(Old)].push_back(Old);
    for (Finding &Found : Findings) {
      auto &Alike =
          Unused[KeyOf(Entry{sarif::uriOf(Found.Token.File), Found.Hashes})];
      if (Found.IsNew && !Alike.empty()) {
        Found.IsNew = false;
        Alike.pop_back();
      }
    }
    Left.clear();
    for (const auto &Alike : Unused)
      llvm::append_range(Left, Alike.second);
  };
  // The closest match comes first, so that of two equal lines the added one is
  // the new one.
  MatchBy([](const Entry &Each) { return Each.Hashes.OfContext + Each.Uri; });
  MatchBy([](const Entry &Each) { return Each.Hashes.OfLine + Each.Uri; });
  if (!AreOfAllFiles)
    return;
  MatchBy([](const Entry &Each) {
    return Each.Hashes.OfContext + fileNameOf(Each.Uri);
  });
  MatchBy([](const Entry &Each) {
    return Each.Hashes.OfLine + fileNameOf(Each.Uri);
  });
}

} // namespace syclect
