// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A result is two files with a random name, which never change: NAME.pch, and
/// NAME.inputs with what it was made from. A cache entry, written last, leads
/// from the options and the source to that name.

#include "tool/PrecompiledHeader.h"

#include "support/Cache.h"
#include "support/Installation.h"
#include "support/Text.h"
#include "support/Wire.h"
#include "tool/Frontend.h"
#include "tool/Stamp.h"

#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CachePruning.h"

#include <fcntl.h>
#include <sys/stat.h>

using namespace clang;

namespace syclect {

// For Wire.h.
template <class Visitor>
void forEachField(ast::KernelAttribute &Value, Visitor Visit) {
  Visit("", Value.Kind);
  Visit("", Value.Arguments);
  Visit("", Value.IsOnDefinition);
  for (SourceLocation *Place : {&Value.Where, &Value.Start, &Value.End}) {
    SourceLocation::UIntTy Raw = Place->getRawEncoding();
    Visit("", Raw);
    *Place = SourceLocation::getFromRawEncoding(Raw);
  }
}

namespace {

constexpr const char *Folder = "pch";
constexpr const char *EntryFolder = "pch-index";
constexpr size_t MaxInputsBytes = 64 << 20;
constexpr std::chrono::minutes Patience{2};

class Searches : public PPCallbacks {
public:
  Searches(const SourceManager &Sources, llvm::StringSet<> &Names)
      : Sources(Sources), Names(Names) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef FoundIn,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    const auto Includer = Sources.getFileEntryRefForID(Sources.getFileID(Hash));
    const bool IsBeside = !IsAngled && File && Includer &&
                          FoundIn == Includer->getDir().getName();
    if (!IsBeside && !Name.starts_with("/"))
      Names.insert(Name);
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Names.insert(Name);
  }

private:
  const SourceManager &Sources;
  llvm::StringSet<> &Names;
};

/// Fills in the identifiers, the names sought and the attributes.
class Precompile : public GeneratePCHAction {
public:
  Precompile(const Invocation &What, StringRef Source,
             PrecompiledHeader &Header)
      : What(What), Source(Source), Header(Header) {}

private:
  /// Clang stores a file that is given this way inside its output.
  bool BeginInvocation(CompilerInstance &Compiler) override {
    Compiler.getPreprocessorOpts().addRemappedFile(
        What.File, llvm::MemoryBuffer::getMemBufferCopy(Source).release());
    return true;
  }

  void ExecuteAction() override {
    Preprocessor &Tokens = getCompilerInstance().getPreprocessor();
    Tokens.addPPCallbacks(
        std::make_unique<Searches>(Tokens.getSourceManager(), Sought));
    ast::KernelAttributes Attributes(Tokens);
    Tokens.setTokenWatcher([&](const Token &Next) {
      Attributes.observe(const_cast<Token &>(Next));
    });
    GeneratePCHAction::ExecuteAction();
    Tokens.setTokenWatcher(nullptr);

    for (const auto &Entry : Tokens.getIdentifierTable())
      Header.Identifiers.append(Entry.getKey()).push_back('\n');
    for (StringRef Name : Sought.keys())
      Header.Sought.append(Name).push_back('\n');
    Header.Attributes = Attributes.all();
  }

  const Invocation &What;
  StringRef Source;
  PrecompiledHeader &Header;
  llvm::StringSet<> Sought;
};

/// Leaves out all that does not bear on the header, so that many files and
/// folders share one.
Invocation forHeader(Invocation Like, const std::string &Base) {
  for (auto &[Option, Path] : Like.Search)
    Path = Like.absolute(Path);
  Like.Preamble.clear();
  if (!Base.empty())
    Like.Preamble = {"-include-pch", Base};
  Like.Diagnostics.clear();
  Like.File = Base.empty() ? "/syclect-precompiled.h" : "/syclect-libraries.h";
  return Like;
}

std::string keyOf(const Invocation &What, const std::string &Source) {
  return fmt::format("pch 3\n{}\n{}\n{}", identityOfTool(),
                     join(What.commandLine({}), {"\0", 1}), Source);
}

/// Shows that the two files are as they were written.
std::vector<std::string> sealOf(const std::string &Name) {
  std::vector<std::string> Seal{Name};
  for (const char *Suffix : {".pch", ".inputs"})
    if (llvm::sys::fs::file_status File;
        !llvm::sys::fs::status(Name + Suffix, File))
      Seal.push_back(toWire(std::pair(
          File.getSize(),
          File.getLastModificationTime().time_since_epoch().count())));
  return Seal;
}

/// The cache is pruned by this time, which many file systems do not keep.
void markUsed(const std::string &Path) {
  const timespec Times[] = {{0, UTIME_NOW}, {0, UTIME_OMIT}};
  utimensat(AT_FDCWD, Path.c_str(), Times, 0);
}

std::optional<PrecompiledHeader> load(const CacheEntry &Entry) {
  const auto Seal =
      fromWire<std::vector<std::string>>(Entry.load().value_or(""));
  if (!Seal || Seal->empty() || Seal != sealOf(Seal->front()))
    return std::nullopt;
  return PrecompiledHeader::named(Seal->front());
}

/// A source with errors is stored too, so that it is not tried each time.
void build(const Invocation &What, const std::string &Base,
           const std::string &Source, const CacheEntry &Entry) {
  // LLVM prunes only files with this prefix.
  SmallString<128> Unique;
  llvm::sys::fs::createUniquePath("llvmcache-%%%%%%%%%%%%%%%%", Unique,
                                  /*MakeAbsolute=*/false);
  const std::string Name = cacheFolderPath(Folder) + "/" + Unique.c_str();

  PrecompiledHeader Header;
  const FrontendResult Result = runFrontend(
      What, {"-emit-pch", "-fpch-instantiate-templates", "-o", Name + ".pch"},
      std::make_unique<Precompile>(What, Source, Header),
      stampingFileSystem(What, Header.Files));
  if (!Result.Error.empty() && !Result.ErrorIsInSource)
    return;
  // Its name is in the key, and its stamp changes with each use.
  Header.Files.erase(Base);
  const FileDescriptor File(open((Name + ".inputs").c_str(),
                                 O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                 0600));
  if (File && writeAll(File.get(), toWire(Header)))
    Entry.store(toWire(sealOf(Name)));
}

void prune(uint64_t CacheBytes) {
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = CacheBytes;
  llvm::pruneCache(cacheFolderPath(Folder), Policy);
}

} // namespace

std::optional<PrecompiledHeader>
PrecompiledHeader::named(const std::string &Name) {
  Expected<std::string> Inputs = readFile(Name + ".inputs", MaxInputsBytes);
  auto Header = Inputs ? fromWire<PrecompiledHeader>(*Inputs) : std::nullopt;
  if (!Header || !areCurrent(Header->Files))
    return std::nullopt;
  Header->Name = Name;
  if (llvm::sys::fs::exists(Name + ".pch"))
    Header->Path = Name + ".pch";
  markUsed(Name + ".inputs");
  markUsed(Name + ".pch");
  return Header;
}

std::optional<PrecompiledHeader>
PrecompiledHeader::get(const Invocation &Like, const std::string &Base,
                       const std::string &Source, uint64_t CacheBytes) {
  if (!openCacheFolder(Folder) ||
      !llvm::sys::fs::can_write(cacheFolderPath(Folder)))
    return std::nullopt;
  const Invocation What = forHeader(Like, Base);
  CacheEntry Entry(EntryFolder, keyOf(What, Source));
  if (auto Header = load(Entry))
    return Header;
  Entry.lock(Patience);
  if (auto Header = load(Entry))
    return Header;
  build(What, Base, Source, Entry);
  prune(CacheBytes);
  return load(Entry);
}

} // namespace syclect
