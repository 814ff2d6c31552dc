// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Prologue.h"

#include "tool/Frontend.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/Support/Path.h"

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

  void MacroUndefined(const Token &Name, const MacroDefinition &Old,
                      const MacroDirective *) override {
    if (!matters(Name))
      return;
    add(Name, "");
    Seen.Macros.back().RemovesBuiltIn =
        Old &&
        Sources.isWrittenInBuiltinFile(Old.getMacroInfo()->getDefinitionLoc());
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

/// Finds the system headers that are included next to the SYCL header, with
/// nothing of the user's between them that could change their meaning.
class Neighbours : public PPCallbacks {
public:
  Neighbours(Preprocessor &Source, const Prologue &Seen)
      : Source(Source), Sources(Source.getSourceManager()), Seen(Seen) {}

  /// Comes before the Watcher's, so Seen.Header is empty for the SYCL header.
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange Written,
                          OptionalFileEntryRef, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!isOfUser(Hash))
      return;
    LastEnd = Written.getEnd();
    if (IsAngled && SrcMgr::isSystem(Kind))
      Names.push_back(Name.str());
    else
      Names.clear();
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (isOfUser(Name.getLocation()))
      Names.clear();
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    MacroDefined(Name, nullptr);
  }

  /// To be called once the SYCL header has been reached.
  std::vector<std::string> libraries() {
    // What leads to the SYCL header is a C++ library, whatever its name.
    const std::string Leading = Names.empty() ? "" : Names.back();
    const auto IsC = [&](StringRef Name) {
      return Name != Leading && Name.ends_with(".h");
    };
    // C headers are cheap, and would keep files from sharing an entry. One
    // stays if it may configure a library with macros that we have not seen.
    Names.erase(Names.begin(), llvm::find_if_not(Names, IsC));
    readAhead();
    llvm::erase_if(Names, [&](StringRef Name) {
      return isOfStandardLibrary(Name) ||
             llvm::sys::path::filename(Name) == "sycl.hpp" ||
             StringRef(Seen.Header).ends_with(("/" + Name).str());
    });
    while (!Names.empty() && IsC(Names.back()))
      Names.pop_back();
    return std::move(Names);
  }

private:
  static bool isOfStandardLibrary(StringRef Name) {
    return Name.find_first_of("./") == StringRef::npos;
  }

  bool isOfUser(SourceLocation Where) const {
    return Seen.Header.empty() && !Sources.isInSystemHeader(Where);
  }

  /// Reads the lines without preprocessing them, which for the SYCL header
  /// would take as long as all that the cache leaves to do.
  void readAhead() {
    if (!LastEnd.isFileID())
      return;
    const auto [File, Offset] = Sources.getDecomposedLoc(LastEnd);
    const StringRef Text = Sources.getBufferData(File);
    Lexer Lines(Sources.getLocForStartOfFile(File), Source.getLangOpts(),
                Text.begin(), Text.begin() + Offset, Text.end());
    for (Token Next; !Lines.LexFromRawLexer(Next) && Next.is(tok::hash);) {
      if (Lines.LexFromRawLexer(Next) || Next.isNot(tok::raw_identifier) ||
          Next.getRawIdentifier() != "include")
        return;
      Lines.LexIncludeFilename(Next);
      const std::string Written = Source.getSpelling(Next);
      StringRef Name = Written;
      if (!Name.consume_front("<") || !Name.consume_back(">") ||
          !isSystemHeader(Name))
        return;
      Names.push_back(Name.str());
    }
  }

  bool isSystemHeader(StringRef Name) const {
    const OptionalFileEntryRef File =
        Source.LookupFile(LastEnd, Name, /*isAngled=*/true, nullptr, nullptr,
                          nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
    return File && SrcMgr::isSystem(
                       Source.getHeaderSearchInfo().getFileDirFlavor(*File));
  }

  Preprocessor &Source;
  const SourceManager &Sources;
  const Prologue &Seen;
  std::vector<std::string> Names;
  /// The end of the user's latest #include.
  SourceLocation LastEnd;
};

class ReadPrologue : public PreprocessorFrontendAction {
public:
  ReadPrologue(const Invocation &What, Prologue &Seen)
      : What(What), Seen(Seen) {}

private:
  void ExecuteAction() override {
    Preprocessor &Source = getCompilerInstance().getPreprocessor();
    Seen.watch(Source, What);
    auto Owned = std::make_unique<Neighbours>(Source, Seen);
    Neighbours &Beside = *Owned;
    Source.addPPCallbacks(std::move(Owned));
    Source.IgnorePragmas();
    Source.SetMacroExpansionOnlyInDirectives();
    Source.EnterMainSourceFile();
    // A library's templates may find what the user has declared before them.
    bool FollowsCode = false;
    Token Next;
    for (Source.Lex(Next); Seen.Header.empty(); Source.Lex(Next)) {
      if (Next.is(tok::eof))
        return;
      FollowsCode |=
          !Source.getSourceManager().isInSystemHeader(Next.getLocation());
    }
    if (!FollowsCode)
      Seen.Libraries = Beside.libraries();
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
