// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which libraries glibc's dynamic linker has loaded or would load, worked out
/// without loading any.

#ifndef SYCLECT_ELF_LINKER_H
#define SYCLECT_ELF_LINKER_H

#include "elf/Elf.h"

#include <functional>

namespace syclect {

/// An executable or a library, and its say in the search for others.
struct Module {
  /// Absolute. For a library, the last component may be a link.
  std::string Path;
  std::string Soname;
  std::vector<std::string> Needed;
  /// Folders, with $ORIGIN replaced. Rpath is empty if there is a Runpath, and
  /// ends with that of the modules that caused this one to be loaded.
  std::vector<std::string> Rpath;
  std::vector<std::string> Runpath;
};

class Linker {
public:
  static Linker ofThisProcess();
  /// Takes the path of an ELF file that has been read.
  static Linker ofProgram(const std::string &Path, const Elf &File);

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
};

/// Visits the modules of this process, the executable first. None can be
/// unloaded meanwhile.
void forEachLoadedModule(
    const std::function<void(const Elf &, const std::string &Path)> &Visit);

/// Absolute and without links, or as it is if there is no such file.
std::string realPath(const std::string &Path);

/// Whether a soname is that of DPC++'s libsycl.
bool isDpcppRuntime(std::string_view Soname);

} // namespace syclect

#endif
