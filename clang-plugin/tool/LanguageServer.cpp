// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// It checks files as they are on the disk, so a fix-it is offered only until
/// the editor's copy changes.

#include "tool/LanguageServer.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

#if LLVM_VERSION_MAJOR < 22

int syclect::serveEditor(const CheckOptions &) {
  llvm::errs() << "syclect: 'lsp' needs LLVM's library for language servers, "
                  "which came with LLVM 22; this build has LLVM "
               << LLVM_VERSION_MAJOR << "\n";
  return 2;
}

#else

#include "PluginArguments.h"
#include "support/Files.h"
#include "tool/Database.h"
#include "tool/Survey.h"

#include "llvm/Support/LSP/Protocol.h"
#include "llvm/Support/LSP/Transport.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ThreadPool.h"

#include <mutex>

namespace syclect {
namespace {

namespace lsp = llvm::lsp;
using llvm::StringRef;

/// As an editor has it, which is without a byte order mark.
StringRef withoutMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::string textOnDisk(const std::string &Path) {
  const auto File = llvm::MemoryBuffer::getFile(Path);
  return File ? (*File)->getBuffer().str() : "";
}

/// An editor may change the ends of lines, and add one to the last.
bool hasSameLines(StringRef First, StringRef Second) {
  return llvm::equal(
      llvm::split(withoutMark(First).rtrim(), '\n'),
      llvm::split(withoutMark(Second).rtrim(), '\n'),
      [](StringRef A, StringRef B) { return A.rtrim('\r') == B.rtrim('\r'); });
}

/// The protocol counts units of UTF-16.
lsp::Position positionOf(StringRef Text, size_t Offset) {
  const StringRef Before = withoutMark(Text.take_front(Offset));
  int Column = 0;
  // The search wraps round to 0 on the first line.
  for (const unsigned char Byte : Before.substr(Before.rfind('\n') + 1))
    Column += Byte >= 0xF0 ? 2 : (Byte & 0xC0) != 0x80;
  return {static_cast<int>(Before.count('\n')), Column};
}

lsp::Range rangeOf(const Span &Place) {
  const std::string Text = textOnDisk(Place.File);
  return {positionOf(Text, Place.Offset),
          positionOf(Text, Place.Offset + Place.Length)};
}

/// Where clangd looks: in each folder above the file, and in its build/.
std::string databaseFor(const std::string &Path) {
  for (StringRef Folder = llvm::sys::path::parent_path(Path); !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder))
    for (const char *Name :
         {"/compile_commands.json", "/build/compile_commands.json"})
      if (std::string Database = Folder.str() + Name; exists(Database))
        return Database;
  return {};
}

/// What the editor is told about one file.
struct Report {
  lsp::URIForFile Uri;
  std::vector<lsp::Diagnostic> Diagnostics;
  /// Each has the one diagnostic that it mends.
  std::vector<lsp::CodeAction> Actions;

  void add(const Finding &Found);
  void addFix(const Remark &Said, const Finding &Found);
  void addFailure(const std::string &Cause);
};

void Report::add(const Finding &Found) {
  lsp::Diagnostic &Shown = Diagnostics.emplace_back();
  Shown.range = rangeOf(Found.Token);
  Shown.severity = Found.IsError ? lsp::DiagnosticSeverity::Error
                                 : lsp::DiagnosticSeverity::Warning;
  Shown.source = "syclect";
  Shown.message = Found.Message + " [syclect-" + Found.Check + "]";
  Shown.relatedInformation.emplace();
  for (const Remark &Note : Found.Notes)
    if (const auto Other = llvm::expectedToOptional(
            lsp::URIForFile::fromFile(Note.Token.File)))
      Shown.relatedInformation->emplace_back(
          lsp::Location(Note.Token.File == Found.Token.File ? Uri : *Other,
                        rangeOf(Note.Token)),
          Note.Message);
  addFix(Found, Found);
  for (const Remark &Note : Found.Notes)
    addFix(Note, Found);
}

void Report::addFix(const Remark &Said, const Finding &Found) {
  std::vector<lsp::TextEdit> Edits;
  for (const clang::tooling::Replacement &Edit : Said.Fixes) {
    // The editor's copy of another file may differ from ours.
    if (Edit.getFilePath() != Found.Token.File)
      return;
    Edits.push_back(
        {rangeOf({Found.Token.File, Edit.getOffset(), Edit.getLength()}),
         Edit.getReplacementText().str()});
  }
  if (Edits.empty())
    return;
  const bool IsSafe = &Said == &Found;
  Actions.push_back(
      {.title =
           IsSafe ? "Apply the fix for syclect-" + Found.Check : Said.Message,
       .kind = lsp::CodeAction::kQuickFix.str(),
       .diagnostics = std::vector{Diagnostics.back()},
       .isPreferred = IsSafe,
       .edit = lsp::WorkspaceEdit{{{Uri.uri().str(), std::move(Edits)}}}});
}

void Report::addFailure(const std::string &Cause) {
  // An editor also hands us the C++ files of other projects.
  if (mentionsSycl(Uri.file().str()))
    Diagnostics.push_back({.severity = lsp::DiagnosticSeverity::Information,
                           .source = "syclect",
                           .message = "not fully checked: " + Cause});
}

Report reportOn(const lsp::URIForFile &Uri, const CheckOptions &Options) {
  Report Result{Uri};
  const std::string Path = realPath(Uri.file().str());
  const std::string Database = Options.Database.empty()
                                   ? databaseFor(Uri.file().str())
                                   : Options.Database;
  auto Entries = Database.empty()
                     ? Error{"no folder above this file has a "
                             "compile_commands.json; name one with -p"}
                     : commandsToCheck(Database, {Path});
  if (!Entries) {
    Result.addFailure(Entries.error().Message);
    return Result;
  }
  // A header may be included by hundreds of files.
  constexpr size_t MaxCommands = 4;
  const Survey All = survey(llvm::ArrayRef(*Entries).take_front(MaxCommands),
                            {.PluginOptions = Options.PluginOptions});
  for (const Finding &Found : All.Findings)
    if (Found.Token.File == Path)
      Result.add(Found);
  if (!All.Failures.empty())
    Result.addFailure(All.Failures.front().Cause);
  return Result;
}

class Server {
public:
  Server(const CheckOptions &Options, lsp::MessageHandler &Messages);

  bool IsShutDown = false;

private:
  struct Document {
    int64_t Version = 0;
    /// The editor's text is not that on the disk.
    bool IsEdited = false;
    bool AwaitsCheck = false;
    /// Empty once the text has changed.
    std::vector<lsp::CodeAction> Actions;
  };

  void onInitialize(const lsp::NoParams &,
                    lsp::Callback<llvm::json::Value> Reply);
  void onShutdown(const lsp::NoParams &, lsp::Callback<std::nullptr_t> Reply);
  void onOpen(const lsp::DidOpenTextDocumentParams &Given);
  void onChange(const lsp::DidChangeTextDocumentParams &Given);
  /// The library has no type for it, but these have the same field.
  void onSave(const lsp::DidCloseTextDocumentParams &Given);
  void onClose(const lsp::DidCloseTextDocumentParams &Given);
  void onCodeAction(const lsp::CodeActionParams &Given,
                    lsp::Callback<llvm::json::Value> Reply);

  /// Takes the lock as held.
  void schedule(const lsp::URIForFile &Uri);
  void check(const lsp::URIForFile &Uri);

  const CheckOptions &Options;
  lsp::OutgoingNotification<lsp::PublishDiagnosticsParams> Publish;
  std::mutex Lock;
  std::map<lsp::URIForFile, Document> Open;
  llvm::DefaultThreadPool Worker{llvm::hardware_concurrency(1)};
};

Server::Server(const CheckOptions &Options, lsp::MessageHandler &Messages)
    : Options(Options),
      Publish(Messages.outgoingNotification<lsp::PublishDiagnosticsParams>(
          "textDocument/publishDiagnostics")) {
  Messages.method("initialize", this, &Server::onInitialize);
  Messages.method("shutdown", this, &Server::onShutdown);
  Messages.notification("textDocument/didOpen", this, &Server::onOpen);
  Messages.notification("textDocument/didChange", this, &Server::onChange);
  Messages.notification("textDocument/didSave", this, &Server::onSave);
  Messages.notification("textDocument/didClose", this, &Server::onClose);
  Messages.method("textDocument/codeAction", this, &Server::onCodeAction);
}

void Server::onInitialize(const lsp::NoParams &,
                          lsp::Callback<llvm::json::Value> Reply) {
  using llvm::json::Object;
  Reply(Object{
      {"serverInfo", Object{{"name", "syclect"}, {"version", SYCLECT_VERSION}}},
      {"capabilities",
       Object{{"codeActionProvider", true},
              {"textDocumentSync",
               Object{{"openClose", true},
                      {"change", int(lsp::TextDocumentSyncKind::Incremental)},
                      {"save", true}}}}}});
}

void Server::onShutdown(const lsp::NoParams &,
                        lsp::Callback<std::nullptr_t> Reply) {
  IsShutDown = true;
  Reply(nullptr);
}

void Server::onOpen(const lsp::DidOpenTextDocumentParams &Given) {
  const lsp::TextDocumentItem &Item = Given.textDocument;
  const std::scoped_lock Guard(Lock);
  Open[Item.uri] = {
      Item.version,
      !hasSameLines(Item.text, textOnDisk(Item.uri.file().str()))};
  schedule(Item.uri);
}

void Server::onChange(const lsp::DidChangeTextDocumentParams &Given) {
  const std::scoped_lock Guard(Lock);
  if (const auto Found = Open.find(Given.textDocument.uri);
      Found != Open.end()) {
    Found->second.Version = Given.textDocument.version;
    Found->second.IsEdited = true;
    Found->second.Actions.clear();
  }
}

void Server::onSave(const lsp::DidCloseTextDocumentParams &Given) {
  const std::scoped_lock Guard(Lock);
  if (const auto Found = Open.find(Given.textDocument.uri);
      Found != Open.end()) {
    Found->second.IsEdited = false;
    schedule(Found->first);
  }
  // It may be their header. If not, their results are kept.
  for (const auto &[Uri, Other] : Open)
    if (!Other.IsEdited)
      schedule(Uri);
}

void Server::onClose(const lsp::DidCloseTextDocumentParams &Given) {
  const std::scoped_lock Guard(Lock);
  Open.erase(Given.textDocument.uri);
  Publish({Given.textDocument.uri, 0});
}

void Server::onCodeAction(const lsp::CodeActionParams &Given,
                          lsp::Callback<llvm::json::Value> Reply) {
  llvm::json::Array Actions;
  const std::scoped_lock Guard(Lock);
  if (const auto Found = Open.find(Given.textDocument.uri); Found != Open.end())
    for (const lsp::CodeAction &Action : Found->second.Actions)
      if (const int Line = Action.diagnostics->front().range.start.line;
          Given.range.start.line <= Line && Line <= Given.range.end.line)
        Actions.push_back(Action);
  Reply(std::move(Actions));
}

void Server::schedule(const lsp::URIForFile &Uri) {
  if (!std::exchange(Open.at(Uri).AwaitsCheck, true))
    Worker.async([this, Uri] { check(Uri); });
}

void Server::check(const lsp::URIForFile &Uri) {
  std::unique_lock Guard(Lock);
  if (!Open.contains(Uri))
    return;
  Open[Uri].AwaitsCheck = false;
  const int64_t Version = Open[Uri].Version;
  Guard.unlock();
  Report Result = reportOn(Uri, Options);
  Guard.lock();

  const auto Found = Open.find(Uri);
  if (Found == Open.end() || Found->second.AwaitsCheck)
    return;
  if (!Found->second.IsEdited)
    Found->second.Actions = std::move(Result.Actions);
  lsp::PublishDiagnosticsParams Message(Uri, Version);
  Message.diagnostics = std::move(Result.Diagnostics);
  Publish(Message);
}

} // namespace

int serveEditor(const CheckOptions &Options) {
  if (const auto Chosen = PluginArguments::of("", Options.PluginOptions);
      !Chosen) {
    llvm::errs() << "syclect: " << Chosen.error().Message << "\n";
    return 2;
  }
  lsp::JSONTransport Transport(stdin, llvm::outs());
  lsp::MessageHandler Messages(Transport);
  Server Editor(Options, Messages);
  llvm::consumeError(Transport.run(Messages));
  // An editor that quits does not wait for a parse to end.
  std::_Exit(Editor.IsShutDown ? 0 : 1);
}

} // namespace syclect

#endif
