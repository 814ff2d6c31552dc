// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Reparse.h"

#include "Analysis.h"
#include "support/Text.h"
#include "tool/PrecompiledHeader.h"
#include "tool/Prologue.h"

#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringSet.h"

#include <fmt/core.h>
#include <map>

using namespace clang;

namespace syclect {
namespace {

/// From a macro's name to its definition, which is empty for "#undef".
using Macros = std::map<std::string, std::string>;

/// The macros are withdrawn at the end, since the file defines them again.
std::string sourceOf(const Prologue &Start, const Macros &Given) {
  std::string Before;
  std::string After;
  for (const auto &[Name, Definition] : Given) {
    Before += "#undef " + Name + "\n";
    if (!Definition.empty()) {
      Before += "#define " + Definition + "\n";
      After += "#undef " + Name + "\n";
    }
  }
  // What a system header includes is one too.
  if (Start.HeaderIsSystem)
    Before += "# 1 \"<syclect>\" 3\n";
  return Before + "#include \"" + Start.Header + "\"\n" + After;
}

/// A guess that saves building a header only to learn that these matter.
Macros likelyToMatter(const Prologue &Start) {
  Macros Likely;
  for (const auto &[Name, Definition, File] : Start.Macros)
    if (File.empty() &&
        (Name.starts_with('_') || Name.starts_with("SYCL") || Name == "NDEBUG"))
      Likely[Name] = Definition;
  return Likely;
}

/// A macro can only have changed the header if its name occurs there. Those
/// that the header's own files define are in it already.
Macros knownToMatter(const Prologue &Start, const PrecompiledHeader &Header) {
  llvm::StringSet<> Inside;
  for (const std::string &File : Header.Files)
    Inside.insert(File);
  llvm::StringMap<std::string> Outside;
  for (const auto &[Name, Definition, File] : Start.Macros)
    if (!Inside.contains(File))
      Outside[Name] = Definition;

  Macros Known;
  for (StringRef Name : split(Header.Identifiers, '\n'))
    if (auto Found = Outside.find(Name); Found != Outside.end())
      Known[Name.str()] = Found->second;
  return Known;
}

/// The path of a precompiled SYCL header that has seen all the macros it would
/// have seen in the file, and as few others as can be. Empty if there is none.
std::string precompiledFor(const Invocation &What, const Prologue &Start,
                           uint64_t CacheBytes) {
  if (Start.Header.empty())
    return {};
  for (Macros Given = likelyToMatter(Start);;) {
    auto Header =
        PrecompiledHeader::get(What, sourceOf(Start, Given), CacheBytes);
    if (!Header)
      return {};
    // One macro may lead the header to others.
    Macros Next = knownToMatter(Start, *Header);
    Next.insert(Given.begin(), Given.end());
    if (Next == Given)
      return Header->Path;
    Given = std::move(Next);
  }
}

class Consumer : public ASTConsumer {
public:
  Consumer(Preprocessor &Source, const PluginArguments &Chosen,
           Record &Contents)
      : Work(Source, Chosen.Checks), Contents(Contents) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    Contents = Work.run(AST);
  }

private:
  Analysis Work;
  Record &Contents;
};

class Analyse : public ASTFrontendAction {
public:
  Analyse(const Invocation &What, const PluginArguments &Chosen,
          Prologue &Start, Record &Contents)
      : What(What), Chosen(Chosen), Start(Start), Contents(Contents) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Start.watch(Compiler.getPreprocessor(), What);
    return std::make_unique<Consumer>(Compiler.getPreprocessor(), Chosen,
                                      Contents);
  }

  const Invocation &What;
  const PluginArguments &Chosen;
  Prologue &Start;
  Record &Contents;
};

Reparsed parse(const Invocation &What, const Invocation::Options &More,
               const PluginArguments &Chosen, Prologue &Start) {
  Record Contents;
  FrontendResult Result = runFrontend(
      What, More, std::make_unique<Analyse>(What, Chosen, Start, Contents));
  if (Result.Error.empty())
    return {std::move(Result.Findings), {}, std::move(Contents)};
  return {std::move(Result.Findings),
          fmt::format("Clang {} cannot parse it: {}", LLVM_VERSION_MAJOR,
                      Result.Error)};
}

} // namespace

Reparsed reparse(const Invocation &What, const PluginArguments &Chosen,
                 bool Hastily) {
  if (llvm::is_contained({"c", "cpp-output", "cl", "objective-c"},
                         What.FileType))
    return {};
  if (!llvm::sys::fs::is_regular_file(What.absolute(What.File)))
    return {.Failure = "it is not a file that can be read twice"};

  if (Chosen.CacheBytes != 0) {
    const Prologue Real = Prologue::of(What);
    if (std::string Header = precompiledFor(What, Real, Chosen.CacheBytes);
        !Header.empty()) {
      // The lines before the #include now see the header too early, which may
      // lead them astray.
      Prologue Seen;
      Reparsed Quick = parse(What, {"-include-pch", Header}, Chosen, Seen);
      if ((Hastily || Quick.Failure.empty()) && Seen.Skipped == Real.Skipped)
        return Quick;
    }
  }
  Prologue Unused;
  return parse(What, {}, Chosen, Unused);
}

std::string tally(const std::vector<Finding> &Findings) {
  const size_t Errors = llvm::count_if(
      Findings, [](const Finding &Found) { return Found.IsError; });
  std::vector<std::string> Parts;
  for (auto [Count, Noun] : {std::pair(Findings.size() - Errors, "warning"),
                             std::pair(Errors, "error")})
    if (Count != 0)
      Parts.push_back(
          fmt::format("{} {}{}", Count, Noun, Count == 1 ? "" : "s"));
  return join(Parts, " and ");
}

} // namespace syclect
