// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Frontend.h"

#include "tool/Baseline.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace syclect {
namespace {

/// Keeps our own diagnostics, and the first error of Clang's. It counts
/// nothing, so that Clang prints no summary.
class Collector : public DiagnosticConsumer {
public:
  explicit Collector(const Invocation &What) : What(What) {}

  void useOptions(DiagnosticOptions &Options) {
    Stream.enable_colors(Options.ShowColors);
#if LLVM_VERSION_MAJOR >= 21
    Printer.emplace(Stream, Options);
#else
    Printer.emplace(Stream, &Options);
#endif
  }

  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *Source) override {
    Language = &Options;
    Printer->BeginSourceFile(Options, Source);
  }

  void EndSourceFile() override { Printer->EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note) {
      LastWasOurs = Info.getID() >= diag::DIAG_UPPER_LIMIT;
      if (LastWasOurs)
        Result.Findings.push_back(findingOf(Level, Info));
      else if (Level >= DiagnosticsEngine::Error && Result.Error.empty())
        keepError(Info);
    } else if (LastWasOurs) {
      Result.Findings.back().Notes.push_back(remarkOf(Info));
    }
    if (LastWasOurs) {
      Printer->HandleDiagnostic(Level, Info);
      Result.Findings.back().Text += std::exchange(Printed, {});
    }
  }

  FrontendResult Result;

private:
  static std::string messageOf(const Diagnostic &Info) {
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    return std::string(Message);
  }

  static PresumedLoc placeOf(const Diagnostic &Info) {
    if (Info.getLocation().isInvalid())
      return {};
    const SourceManager &Sources = Info.getSourceManager();
    return Sources.getPresumedLoc(Sources.getFileLoc(Info.getLocation()));
  }

  void keepError(const Diagnostic &Info) {
    if (PresumedLoc Place = placeOf(Info); Place.isValid()) {
      Result.ErrorIsInSource = true;
      Result.Error =
          (Twine(Place.getFilename()) + ":" + Twine(Place.getLine()) + ": ")
              .str();
    }
    Result.Error += messageOf(Info);
  }

  /// One spelling for each file, so that a header's findings can be merged.
  std::string canonical(StringRef Path) const {
    SmallString<128> Real;
    const std::string Absolute = What.absolute(Path);
    return llvm::sys::fs::real_path(Absolute, Real) ? Absolute
                                                    : std::string(Real);
  }

  Finding findingOf(DiagnosticsEngine::Level Level,
                    const Diagnostic &Info) const {
    Finding Found{remarkOf(Info)};
    const auto [Message, Check] = StringRef(Found.Message).rsplit(" [syclect-");
    Found.Check = Check.rtrim(']');
    Found.Message.resize(Message.size());
    Found.IsError = Level >= DiagnosticsEngine::Error;
    StringRef Source;
    if (Info.getLocation().isValid()) {
      const SourceManager &Sources = Info.getSourceManager();
      Source = Sources.getBufferData(
          Sources.getFileID(Sources.getFileLoc(Info.getLocation())));
    }
    Found.Hashes = fingerprintsOf(Found.Check, Source, Found.Token.Offset);
    return Found;
  }

  Span tokenAt(SourceLocation Where, const SourceManager &Sources) const {
    Where = Sources.getFileLoc(Where);
    const auto [File, Offset] = Sources.getDecomposedLoc(Where);
    const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    return {Entry ? canonical(Entry->getName()) : "", Offset,
            Lexer::MeasureTokenLength(Where, Sources, *Language)};
  }

  Remark remarkOf(const Diagnostic &Info) const {
    Remark Found{.Message = messageOf(Info)};
    if (PresumedLoc Place = placeOf(Info); Place.isValid()) {
      Found.File = canonical(Place.getFilename());
      Found.Line = Place.getLine();
      Found.Column = Place.getColumn();
      Found.Token = tokenAt(Info.getLocation(), Info.getSourceManager());
    }
    for (const FixItHint &Hint : Info.getFixItHints()) {
      // An edit inside a macro would change its other uses, and a part of a
      // fix is worse than none.
      if (Hint.RemoveRange.getBegin().isMacroID() ||
          Hint.RemoveRange.getEnd().isMacroID()) {
        Found.Fixes.clear();
        break;
      }
      const tooling::Replacement Edit(Info.getSourceManager(), Hint.RemoveRange,
                                      Hint.CodeToInsert, *Language);
      Found.Fixes.emplace_back(canonical(Edit.getFilePath()), Edit.getOffset(),
                               Edit.getLength(), Edit.getReplacementText());
    }
    return Found;
  }

  const Invocation &What;
  const LangOptions *Language = nullptr;
  std::string Printed;
  llvm::raw_string_ostream Stream{Printed};
  std::optional<TextDiagnosticPrinter> Printer;
  bool LastWasOurs = false;
};

class Runner : public tooling::FrontendActionFactory {
public:
  Runner(std::unique_ptr<FrontendAction> Action, Collector &Diagnostics)
      : Action(std::move(Action)), Diagnostics(Diagnostics) {}

  std::unique_ptr<FrontendAction> create() override {
    return std::move(Action);
  }

  bool runInvocation(std::shared_ptr<CompilerInvocation> Parsed,
                     FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Consumer) override {
    if (!Diagnostics.Result.Error.empty())
      return false;
    Diagnostics.useOptions(Parsed->getDiagnosticOpts());
    return FrontendActionFactory::runInvocation(
        std::move(Parsed), Files, std::move(Containers), Consumer);
  }

private:
  std::unique_ptr<FrontendAction> Action;
  Collector &Diagnostics;
};

} // namespace

FrontendResult runFrontend(const Invocation &What,
                           const Invocation::Options &More,
                           std::unique_ptr<FrontendAction> Action,
                           IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  if (std::error_code Failure =
          Files->setCurrentWorkingDirectory(What.Directory))
    return {.Error = What.Directory + ": " + Failure.message()};
  auto Manager = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(),
                                                        std::move(Files));
  Collector Diagnostics(What);
  Runner Once(std::move(Action), Diagnostics);
  tooling::ToolInvocation Run(What.commandLine(More), &Once, Manager.get(),
                              std::make_shared<PCHContainerOperations>());
  Run.setDiagnosticConsumer(&Diagnostics);
  if (!Run.run() && Diagnostics.Result.Error.empty())
    Diagnostics.Result.Error = "it did not start";
  return std::move(Diagnostics.Result);
}

} // namespace syclect
