// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which libraries glibc's dynamic linker has loaded or would load, worked out
/// without loading any.

#ifndef SYCLECT_ELF_LINKER_H
#define SYCLECT_ELF_LINKER_H

#include "elf/Elf.h"

#include <functional>
#include <span>

namespace syclect {

/// An executable or a library, and how it affects the library search.
struct Module {
  /// Absolute. For a library, the last component may be a link.
  std::string Path;
  std::string Soname;
  std::vector<std::string> Needed;
  /// Folders, with $ORIGIN replaced. Rpath is empty if there is a Runpath, and
  /// ends with that of the modules that caused this one to be loaded.
  std::vector<std::string> Rpath;
  std::vector<std::string> Runpath;
  /// It exports the symbol that was passed to its Linker as Mark.
  bool IsMarked = false;
};

class Linker {
public:
  static Linker ofThisProcess(std::string_view Mark);
  /// Takes the path of an ELF file that has been read, and those of the
  /// libraries that it will open as it runs.
  static Linker ofProgram(const std::string &Path, const Elf &File,
                          std::string_view Mark = {},
                          const std::vector<std::string> &Opened = {});

  /// Reads the file first. Absent unless it is ELF.
  static std::optional<Linker> ofFile(const std::string &Path);

  /// In the order of loading; the first is the program.
  const std::vector<Module> &modules() const { return Modules; }
  /// The needed libraries that are nowhere to be found.
  const std::vector<std::string> &missing() const { return Missing; }

  /// The library in this file, if the program could load it.
  std::optional<Module> open(const std::string &Path) const;
  /// What From gets for this name: a module that is loaded, or else one on a
  /// search path. The system's own folders are left out.
  std::optional<Module> find(std::string_view Name, const Module &From) const;

private:
  const Module *loaded(std::string_view Name) const;
  std::optional<Module> findInSystem(std::string_view Name) const;
  void load(std::string_view Name, size_t From);

  std::vector<Module> Modules;
  std::vector<std::string> Missing;
  std::vector<std::string> LibraryPath;
  uint16_t Machine = EM_NONE;
  std::string_view Mark;
};

/// Visits the modules of this process, the executable first. None can be
/// unloaded meanwhile.
void forEachLoadedModule(
    const std::function<void(const Elf &, const std::string &Path)> &Visit);

/// The same, with each module's dl_phdr_info.
void forEachPhdrInfo(const std::function<void(const dl_phdr_info &)> &Visit);

/// The libraries that another process has loaded, roughly in that order.
std::vector<std::string> librariesOfProcess(unsigned Process);

/// The library that a message of the dynamic linker says it did not find; empty
/// for any other message.
std::string missingLibraryIn(std::string_view Message);

/// What the dynamic linker binds a symbol to for the library with this handle.
void *boundFor(void *Handle, const char *Symbol);

/// The paths of the modules of this process that export the symbol.
std::vector<std::string> modulesDefining(std::string_view Symbol);

/// The path of the module of this process that holds the address, if that
/// module exports one of the symbols.
std::optional<std::string>
moduleAtIfDefining(const void *Address,
                   std::span<const std::string_view> Symbols);

} // namespace syclect

#endif
