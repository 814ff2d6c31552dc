// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Prologue.h"

#include "tool/Frontend.h"

#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace syclect {
namespace {

class Watcher : public PPCallbacks {
public:
  Watcher(Preprocessor &Source, const Invocation &What, Prologue &Seen)
      : Source(Source), Sources(Source.getSourceManager()), What(What),
        Seen(Seen) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (isOver() || !File)
      return;
    // Older spellings, such as <CL/sycl.hpp>, lead to one of these.
    std::string Path = What.absolute(File->getName());
    if (Path.ends_with("/sycl/sycl.hpp") ||
        Path.ends_with("/sycl/detail/core.hpp")) {
      Seen.Header = std::move(Path);
      Seen.HeaderIsSystem = SrcMgr::isSystem(Kind);
    }
  }

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (!matters(Name))
      return;
    const CharSourceRange Range = CharSourceRange::getTokenRange(
        Name.getLocation(), Macro->getMacroInfo()->getDefinitionEndLoc());
    add(Name, Lexer::getSourceText(Range, Sources, Source.getLangOpts()));
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    if (matters(Name))
      add(Name, "");
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const SourceLocation Start = Range.getBegin();
    if (!isOver() && !Sources.isInSystemHeader(Start))
      Seen.Skipped.push_back(Start.printToString(Sources));
  }

private:
  bool isOver() const { return !Seen.Header.empty(); }

  /// The C library's reserved names pass between its own headers, and mean
  /// nothing without the declarations beside them.
  bool matters(const Token &Name) const {
    if (isOver() || Sources.isWrittenInBuiltinFile(Name.getLocation()))
      return false;
    const StringRef Text = Name.getIdentifierInfo()->getName();
    return !Text.starts_with("_") || Text.contains("SYCL") ||
           !Sources.isInSystemHeader(Name.getLocation());
  }

  void add(const Token &Name, StringRef Definition) {
    OptionalFileEntryRef File =
        Sources.getFileEntryRefForID(Sources.getFileID(Name.getLocation()));
    Seen.Macros.push_back({Name.getIdentifierInfo()->getName().str(),
                           Definition.str(),
                           File ? What.absolute(File->getName()) : ""});
  }

  Preprocessor &Source;
  const SourceManager &Sources;
  const Invocation &What;
  Prologue &Seen;
};

class ReadPrologue : public PreprocessorFrontendAction {
public:
  ReadPrologue(const Invocation &What, Prologue &Seen)
      : What(What), Seen(Seen) {}

private:
  void ExecuteAction() override {
    Preprocessor &Source = getCompilerInstance().getPreprocessor();
    Seen.watch(Source, What);
    Source.IgnorePragmas();
    Source.SetMacroExpansionOnlyInDirectives();
    Source.EnterMainSourceFile();
    Token Next;
    do
      Source.Lex(Next);
    while (Next.isNot(tok::eof) && Seen.Header.empty());
  }

  const Invocation &What;
  Prologue &Seen;
};

} // namespace

void Prologue::watch(Preprocessor &Source, const Invocation &What) {
  Source.addPPCallbacks(std::make_unique<Watcher>(Source, What, *this));
}

Prologue Prologue::of(const Invocation &What) {
  Prologue Seen;
  runFrontend(What, {}, std::make_unique<ReadPrologue>(What, Seen));
  return Seen;
}

} // namespace syclect
