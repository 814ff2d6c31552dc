// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/KeptResults.h"
#include "support/Cache.h"
#include "support/Digest.h"
#include "support/Wire.h"
#include "tool/CachedHeaders.h"

namespace syclect {

// For Wire.h.
template <class Visitor>
void forEachField(clang::tooling::Replacement &Value, Visitor Visit) {
  std::string File = Value.getFilePath().str();
  std::string Text = Value.getReplacementText().str();
  unsigned Offset = Value.getOffset(), Length = Value.getLength();
  Visit("", File);
  Visit("", Text);
  Visit("", Offset);
  Visit("", Length);
  Value = {File, Offset, Length, Text};
}

template <class Visitor>
void forEachField(checks::SharedValue &Value, Visitor Visit) {
  size_t Row = Value.What ? Value.What - descriptors().data() : 0;
  Visit("", Row);
  Value.What = &descriptors()[Row];
  Visit("", Value.Scale);
  Visit("", Value.ZeroBelow);
  Visit("", Value.File);
  Visit("", Value.Offset);
}

bool KeptResults::isCurrent(const Inputs &Read) {
  for (const auto &[Name, Folders] : Read.Headers) {
    const auto &Header = Headers.get(
        Name, [&Name = Name] { return PrecompiledHeader::named(Name); });
    if (!Header)
      return false;
    for (const std::string &Folder : Folders)
      if (Shadowed.get(Name + Folder,
                       [&] { return mayHoldAny(Folder, Header->Sought); }))
        return false;
  }
  return areCurrent(Read.Files);
}

FileResult KeptResults::get(const Invocation &What,
                            const PluginArguments &Chosen,
                            const checks::SharedValues &Given) {
  using Kept = std::pair<Inputs, FileResult>;
  std::optional<CacheEntry> Entry;
  if (Chosen.CacheBytes != 0) {
    const std::string Key = identityOfTool() + toWire(What.Directory) +
                            toWire(What.commandLine({})) +
                            toWire(Chosen.Checks) + toWire(Given);
    // One folder would not hold the files of a large project.
    Entry.emplace("results-" + digestOf(Key).substr(0, 1), Key);
    if (auto Earlier = fromWire<Kept>(Entry->load().value_or(""));
        Earlier && isCurrent(Earlier->first))
      return std::move(Earlier->second);
  }

  checks::Exchange Others{Given};
  Reparsed Parsed = reparse(What, Chosen, /*Hastily=*/false, &Others);
  FileResult Result{std::move(Parsed.Findings), std::move(Parsed.Failure),
                    std::move(Others.Found), Others.UnanalysedKernels};
  if (Entry && Parsed.Read)
    Entry->store(toWire(Kept(std::move(*Parsed.Read), Result)));
  return Result;
}

} // namespace syclect
