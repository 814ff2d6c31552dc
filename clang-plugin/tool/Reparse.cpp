// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Reparse.h"

#include "Analysis.h"
#include "support/Text.h"
#include "tool/CachedHeaders.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Serialization/ASTReader.h"

#include <fmt/core.h>

using namespace clang;

namespace syclect {
namespace {

/// What one parse is given, and what it leaves behind.
struct Parse {
  const Invocation &What;
  const PluginArguments &Chosen;
  checks::Exchange *Others = nullptr;
  /// Null to read all headers.
  const PrecompiledHeader *Header = nullptr;

  Prologue Start;
  Reparsed Result;

  void run();
};

class Consumer : public ASTConsumer {
public:
  Consumer(CompilerInstance &Compiler, Parse &Job)
      : Compiler(Compiler), Job(Job),
        Work(Compiler.getPreprocessor(), Job.Chosen.Checks) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    if (Job.Header)
      addAttributesOf(*Job.Header);
    Job.Result.Contents = Work.run(AST, Job.Others);
  }

private:
  void addAttributesOf(const PrecompiledHeader &Header) {
    ASTReader &Reader = *Compiler.getASTReader();
    auto &Loaded = Reader.getModuleManager().getPrimaryModule();
    for (ast::KernelAttribute Attribute : Header.Attributes) {
      for (SourceLocation *Place :
           {&Attribute.Where, &Attribute.Start, &Attribute.End})
        *Place = Reader.TranslateSourceLocation(Loaded, *Place);
      Work.add(std::move(Attribute));
    }
  }

  CompilerInstance &Compiler;
  Parse &Job;
  Analysis Work;
};

class Analyse : public ASTFrontendAction {
public:
  explicit Analyse(Parse &Job) : Job(Job) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Job.Start.watch(Compiler.getPreprocessor(), Job.What);
    return std::make_unique<Consumer>(Compiler, Job);
  }

  Parse &Job;
};

void Parse::run() {
  Invocation::Options More;
  if (Header)
    More = {"-include-pch", Header->Path};
  Stamps Seen;
  FrontendResult Parsed =
      runFrontend(What, More, std::make_unique<Analyse>(*this),
                  Others ? stampingFileSystem(What, Seen)
                         : llvm::vfs::createPhysicalFileSystem());
  if (Others && (Parsed.Error.empty() || Parsed.ErrorIsInSource))
    Result.Read = {std::move(Seen)};
  Result.Findings = std::move(Parsed.Findings);
  if (Parsed.Error.empty())
    return;
  Result.Contents = {};
  Result.Failure = fmt::format("Clang {} cannot parse it: {}",
                               LLVM_VERSION_MAJOR, Parsed.Error);
}

void addHeaders(const Invocation &What, ArrayRef<PrecompiledHeader> Used,
                Inputs &Read) {
  for (const PrecompiledHeader &Header : Used) {
    // Its stamp changes with each use.
    Read.Files.erase(Header.Path);
    std::vector<std::string> &Folders = Read.Headers[Header.Name];
    for (const auto &[Option, Folder] : What.Search)
      if (isUserSearch(Option) &&
          !mayHoldAny(What.absolute(Folder), Header.Sought))
        Folders.push_back(What.absolute(Folder));
  }
}

} // namespace

Reparsed reparse(const Invocation &What, const PluginArguments &Chosen,
                 bool Hastily, checks::Exchange *Others) {
  if (llvm::is_contained({"c", "cpp-output", "cl", "objective-c"},
                         What.FileType))
    return {};
  if (!llvm::sys::fs::is_regular_file(What.absolute(What.File)))
    return {.Failure = "it is not a file that can be read twice"};

  if (Chosen.CacheBytes != 0) {
    const Prologue Real = Prologue::of(What);
    const auto Headers = cachedHeadersFor(What, Real, Chosen.CacheBytes);
    for (const PrecompiledHeader &Header : llvm::reverse(Headers)) {
      Parse Quick{What, Chosen, Others, &Header};
      Quick.run();
      // The lines before the #include now see the header too early, which may
      // lead them astray.
      if ((Hastily || Quick.Result.Failure.empty()) &&
          Quick.Start.Skipped == Real.Skipped) {
        if (Quick.Result.Read)
          addHeaders(What, {Headers.data(), &Header + 1}, *Quick.Result.Read);
        return std::move(Quick.Result);
      }
    }
  }
  Parse Full{What, Chosen, Others};
  Full.run();
  return std::move(Full.Result);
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
