// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The search rules of ld.so(8): DT_RPATH, LD_LIBRARY_PATH, DT_RUNPATH, the
/// cache, the default folders.

#include "elf/Linker.h"

#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/MappedFile.h"
#include "support/Text.h"

#include <algorithm>
#include <dlfcn.h>
#include <exception>

namespace syclect {
namespace {

constexpr size_t MaxModules = 4096;

std::vector<std::string> foldersOf(std::string_view List,
                                   const std::string &Origin) {
  std::vector<std::string> Folders;
  if (List.empty())
    return Folders;
  for (std::string_view Item : split(List, ':')) {
    std::string Folder(Item.empty() ? "." : Item);
    for (std::string_view Token : {"${ORIGIN}", "$ORIGIN"})
      Folder = replaced(std::move(Folder), Token, Origin);
    Folders.push_back(std::move(Folder));
  }
  return Folders;
}

Module moduleOf(const Elf &File, const std::string &Path,
                std::string_view Mark) {
  Module Result{.Path = Path, .IsMarked = !Mark.empty() && File.defines(Mark)};
  for (std::string_view Name : File.dynamicStrings(DT_SONAME))
    Result.Soname = Name;
  for (std::string_view Name : File.dynamicStrings(DT_NEEDED))
    Result.Needed.emplace_back(Name);
  for (std::string_view List : File.dynamicStrings(DT_RUNPATH))
    Result.Runpath = foldersOf(List, folderOf(Path));
  if (Result.Runpath.empty())
    for (std::string_view List : File.dynamicStrings(DT_RPATH))
      Result.Rpath = foldersOf(List, folderOf(Path));
  return Result;
}

std::vector<std::string> libraryPathOf(std::string Value,
                                       const Module &Program) {
  std::ranges::replace(Value, ';', ':');
  return foldersOf(Value, folderOf(Program.Path));
}

/// The dynamic linker reads it once, so a later setenv changes nothing.
std::string initialLibraryPath() {
  constexpr std::string_view Prefix = "LD_LIBRARY_PATH=";
  Expected<std::string> Initial = readFile("/proc/self/environ", 16 << 20);
  if (!Initial || isPrivileged())
    return variable("LD_LIBRARY_PATH").value_or("");
  std::string Value;
  for (std::string_view Entry : split(*Initial, '\0'))
    if (Entry.starts_with(Prefix))
      Value = Entry.substr(Prefix.size());
  return Value;
}

/// The paths that /etc/ld.so.cache has for a name, for any processor.
std::vector<std::string> cachedPathsOf(std::string_view Name) {
  struct Entry {
    uint32_t Flags, Key, Value, OsVersion;
    uint64_t Capabilities;
  };
  constexpr size_t CountOffset = 20, HeaderSize = 48;
  std::vector<std::string> Paths;
  Expected<MappedFile> File = MappedFile::open("/etc/ld.so.cache");
  std::string_view Cache = File ? File->bytes() : "";
  // Before glibc 2.32, a table in an older format comes first.
  Cache.remove_prefix(
      std::min(Cache.find("glibc-ld.so.cache1.1"), Cache.size()));
  auto StringAt = [&](size_t Offset) {
    std::string_view Rest = Cache.substr(std::min(Offset, Cache.size()));
    return Rest.substr(0, Rest.find('\0'));
  };
  uint32_t Count = valueAt<uint32_t>(Cache, CountOffset).value_or(0);
  for (uint32_t I = 0; I < Count; ++I) {
    auto Each = valueAt<Entry>(Cache, HeaderSize + I * sizeof(Entry));
    if (!Each)
      break;
    if (Each->Capabilities == 0 && StringAt(Each->Key) == Name)
      Paths.emplace_back(StringAt(Each->Value));
  }
  return Paths;
}

std::string pathOf(const dl_phdr_info &Info) {
  return pathOfModule(Info.dlpi_name, Info.dlpi_phdr);
}

} // namespace

void forEachPhdrInfo(const std::function<void(const dl_phdr_info &)> &Visit) {
  struct Walk {
    decltype(Visit) Visitor;
    std::exception_ptr Failure;
  } State{Visit};
  dl_iterate_phdr(
      [](dl_phdr_info *Info, size_t, void *Data) {
        auto &State = *static_cast<Walk *>(Data);
        // An exception must not cross libc's frames while they hold its lock.
        try {
          State.Visitor(*Info);
        } catch (...) {
          State.Failure = std::current_exception();
        }
        return State.Failure ? 1 : 0;
      },
      &State);
  if (State.Failure)
    std::rethrow_exception(State.Failure);
}

void forEachLoadedModule(
    const std::function<void(const Elf &, const std::string &Path)> &Visit) {
  forEachPhdrInfo([&](const dl_phdr_info &Info) {
    Visit(Elf::ofLoaded(Info), pathOf(Info));
  });
}

std::vector<std::string> librariesOfProcess(unsigned Process) {
  std::vector<std::string> Paths;
  Expected<std::string> Maps =
      readFile("/proc/" + std::to_string(Process) + "/maps", 64 << 20);
  for (std::string_view Line : split(Maps ? std::string_view(*Maps) : "", '\n'))
    if (std::string_view Path =
            Line.substr(std::min(Line.find('/'), Line.size()));
        contains(Line, " r-xp ") && contains(fileNameOf(Path), ".so"))
      Paths.emplace_back(Path);
  // The kernel maps from the top down.
  std::ranges::reverse(Paths);
  return Paths;
}

std::string missingLibraryIn(std::string_view Message) {
  size_t End = Message.find(": cannot open shared object file: No such");
  if (End == Message.npos)
    return {};
  size_t Start = Message.substr(0, End).rfind(": ");
  Message = Message.substr(0, End);
  return std::string(Start == Message.npos ? Message
                                           : Message.substr(Start + 2));
}

void *boundFor(void *Handle, const char *Symbol) {
  void *Found = dlsym(RTLD_DEFAULT, Symbol);
  Found = Found ? Found : dlsym(Handle, Symbol);
  dlerror();
  return Found;
}

std::vector<std::string> modulesDefining(std::string_view Symbol) {
  std::vector<std::string> Paths;
  forEachPhdrInfo([&](const dl_phdr_info &Info) {
    if (Elf::ofLoaded(Info).defines(Symbol))
      Paths.push_back(pathOf(Info));
  });
  return Paths;
}

std::optional<std::string>
moduleAtIfDefining(const void *Address,
                   std::span<const std::string_view> Symbols) {
  std::optional<std::string> Path;
  forEachPhdrInfo([&](const dl_phdr_info &Info) {
    auto Holds = [&](const Elf64_Phdr &Segment) {
      return Segment.p_type == PT_LOAD && reinterpret_cast<uintptr_t>(Address) -
                                                  Info.dlpi_addr -
                                                  Segment.p_vaddr <
                                              Segment.p_memsz;
    };
    auto IsDefined = [&](std::string_view Symbol) {
      return !Symbol.empty() && Elf::ofLoaded(Info).defines(Symbol);
    };
    if (std::any_of(Info.dlpi_phdr, Info.dlpi_phdr + Info.dlpi_phnum, Holds) &&
        std::ranges::any_of(Symbols, IsDefined))
      Path = pathOf(Info);
  });
  return Path;
}

Linker Linker::ofThisProcess(std::string_view Mark) {
  Linker Result;
  Result.Mark = Mark;
  forEachLoadedModule([&](const Elf &File, const std::string &Path) {
    Result.Modules.push_back(moduleOf(File, Path, Mark));
  });
  Result.LibraryPath = libraryPathOf(initialLibraryPath(), Result.Modules[0]);
  return Result;
}

Linker Linker::ofProgram(const std::string &Path, const Elf &File,
                         std::string_view Mark,
                         const std::vector<std::string> &Opened) {
  Linker Result;
  Result.Mark = Mark;
  Result.Machine = File.machine();
  Result.Modules.push_back(moduleOf(File, realPath(Path), Mark));
  Result.LibraryPath = libraryPathOf(variable("LD_LIBRARY_PATH").value_or(""),
                                     Result.Modules[0]);
  std::string Preloaded = variable("LD_PRELOAD").value_or("");
  std::ranges::replace(Preloaded, ' ', ':');
  for (std::string_view Name : split(Preloaded, ':'))
    Result.load(Name, 0);
  for (const std::string &Library : Opened)
    Result.load(Library, 0);
  Result.Missing.clear();
  // Breadth first. load() may reallocate Modules, hence the copy.
  for (size_t I = 0; I < std::min(Result.Modules.size(), MaxModules); ++I)
    for (const std::string &Name : std::vector(Result.Modules[I].Needed))
      Result.load(Name, I);
  return Result;
}

std::optional<Linker> Linker::ofFile(const std::string &Path) {
  Expected<MappedFile> Mapped = MappedFile::open(Path);
  Expected<Elf> File = Elf::ofFile(Mapped ? Mapped->bytes() : "");
  return File ? std::optional(ofProgram(Path, *File)) : std::nullopt;
}

const Module *Linker::loaded(std::string_view Name) const {
  auto Found = std::ranges::find_if(Modules, [&](const Module &Each) {
    return Each.Soname == Name || Each.Path == Name ||
           (Each.Path.ends_with(Name) && fileNameOf(Each.Path) == Name);
  });
  return Found == Modules.end() ? nullptr : &*Found;
}

std::optional<Module> Linker::open(const std::string &Path) const {
  Expected<MappedFile> Mapped = MappedFile::open(Path);
  if (!Mapped)
    return std::nullopt;
  Expected<Elf> File = Elf::ofFile(Mapped->bytes());
  if (!File || File->isObject() ||
      (Machine != EM_NONE && File->machine() != Machine))
    return std::nullopt;
  return moduleOf(*File, Path, Mark);
}

std::optional<Module> Linker::find(std::string_view Name,
                                   const Module &From) const {
  if (const Module *Found = loaded(Name))
    return *Found;
  if (Name.find('/') != Name.npos)
    return open(std::string(Name));
  std::vector<const std::vector<std::string> *> Lists{&LibraryPath,
                                                      &From.Runpath};
  if (From.Runpath.empty())
    Lists = {&From.Rpath, &Modules[0].Rpath, &LibraryPath};
  for (const auto *List : Lists)
    for (const std::string &Folder : *List)
      if (auto Found = open(Folder + "/" + std::string(Name)))
        return Found;
  return std::nullopt;
}

std::optional<Module> Linker::findInSystem(std::string_view Name) const {
  std::vector<std::string> Paths = cachedPathsOf(Name);
  for (const char *Folder : {"/lib64/", "/usr/lib64/", "/lib/", "/usr/lib/"})
    Paths.push_back(Folder + std::string(Name));
  for (const std::string &Path : Paths)
    if (auto Found = open(Path))
      return Found;
  return std::nullopt;
}

void Linker::load(std::string_view Name, size_t From) {
  if (Name.empty() || loaded(Name))
    return;
  std::optional<Module> Found = find(Name, Modules[From]);
  if (!Found)
    Found = findInSystem(Name);
  if (!Found) {
    if (std::ranges::find(Missing, Name) == Missing.end())
      Missing.emplace_back(Name);
    return;
  }
  const std::vector<std::string> &Inherited = Modules[From].Rpath;
  if (From != 0)
    Found->Rpath.insert(Found->Rpath.end(), Inherited.begin(), Inherited.end());
  Modules.push_back(std::move(*Found));
}

} // namespace syclect
