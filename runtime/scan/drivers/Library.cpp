// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A back end's library inside a helper process.

#include "scan/drivers/Library.h"

#include "elf/Linker.h"
#include "scan/drivers/Scanner.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <set>
#include <stdexcept>

namespace syclect {

Expected<Library> Library::open(const std::string &Name, const Stack &Software,
                                unsigned Depth) {
  // Libraries may need each other.
  constexpr unsigned MaxDepth = 8;
  // Drivers get the libstdc++ that the program has, even if it is too old.
  if (!Software.CxxLibrary.empty())
    dlopen(Software.CxxLibrary.c_str(), RTLD_LAZY | RTLD_GLOBAL);
  Library Opened;
  std::set<std::string> Borrowed;
  while (!(Opened.Handle = dlopen(Name.c_str(), RTLD_LAZY))) {
    std::string Failure = dlerror();
    std::string Lacked = missingLibraryIn(Failure);
    std::string Beside =
        Lacked == fileNameOf(Name) ? "" : findBesideRuntime(Lacked, Software);
    if (Beside.empty() || Depth == MaxDepth ||
        !Borrowed.insert(Beside).second || !open(Beside, Software, Depth + 1))
      return Error{"failed to load: " + Failure};
  }
  return Opened;
}

std::string Library::path() const {
  link_map *Module = nullptr;
  dlinfo(Handle, RTLD_DI_LINKMAP, static_cast<void *>(&Module));
  return Module->l_name;
}

void *Library::find(const char *Symbol) const { return dlsym(Handle, Symbol); }

void *Library::require(const char *Symbol) const {
  if (void *Address = find(Symbol))
    return Address;
  throw std::runtime_error(std::string("lacks the function ") + Symbol);
}

Expected<LoadedDriver> loadDriver(const DriverOrder &Order) {
  const Driver &Source = Order.Source;
  std::string Loader = Order.Software.loaderOf(Source.Api);
  if (!Loader.empty())
    scannerOf(Source.Api).Isolate(Source.Library);
  Expected<Library> Api =
      Library::open(Loader.empty() ? Source.Library : Loader, Order.Software);
  if (!Api && !Loader.empty())
    return Error{"cannot be reached, because " + Loader + " " +
                 Api.error().Message};
  if (!Api)
    return Api.error();
  return LoadedDriver{Order.Software, Source.Api, *Api, Source.Library,
                      Order.Address};
}

std::string findBesideRuntime(const std::string &Name, const Stack &Software) {
  std::vector<std::string> Files{Software.RuntimeLibrary};
  for (const auto &[Api, Adapter] : Software.Adapters)
    Files.push_back(Adapter);
  for (const std::string &File : Files)
    if (std::string Path = folderOf(File) + "/" + Name;
        !File.empty() && !Name.empty() && isInstalled(Path))
      return Path;
  return {};
}

void loadAll(std::vector<std::string> Paths) {
  auto Loads = [](const std::string &Path) {
    return dlopen(Path.c_str(), RTLD_LAZY) || !dlerror();
  };
  while (std::erase_if(Paths, Loads)) {
  }
}

bool isInstalled(const std::string &Library) {
  // RTLD_NOLOAD searches as usual, and sets no error if it finds the file.
  dlerror();
  dlopen(Library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  const char *Failure = dlerror();
  return !Failure || !contains(Failure, "No such file");
}

std::string spellErrorCode(int Code) {
  return Code > 0xffff ? fmt::format("{:#x}", Code) : std::to_string(Code);
}

void throwStartFailure(std::string_view Function, int Code) {
  throw FailedCall(fmt::format("failed to start ({} gave error {})", Function,
                               spellErrorCode(Code)),
                   Code);
}

Error deviceIsGone() { return {"no longer has this device"}; }

} // namespace syclect
