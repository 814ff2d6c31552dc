// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one ELF reader, for files and for the modules of this process.
/// Addresses are link-time addresses in both cases, without the load bias.
/// Reads are bounds-checked, and one that fails returns an empty value.

#ifndef SYCLECT_ELF_ELF_H
#define SYCLECT_ELF_ELF_H

#include "elf/SymbolTable.h"
#include "support/Expected.h"

#include <link.h>
#include <optional>
#include <string_view>
#include <vector>

namespace syclect {

/// Does not own the bytes that it reads; the views it returns point into them.
class Elf {
public:
  struct Segment {
    uint64_t Address;
    std::string_view Bytes;
    bool Executable, Writable;
  };

  struct Note {
    uint32_t Type;
    std::string_view Descriptor;
  };

  struct Section {
    std::string_view Name;
    std::string_view Bytes;
  };

  /// A dynamic relocation that names a symbol.
  struct Reference {
    std::string_view Symbol;
    /// The address that the dynamic linker fills.
    uint64_t Slot;
    uint32_t Type;
    /// The symbol has an address in this module, if only of its PLT stub.
    bool HasAddress;
  };

  struct Function {
    std::string_view Name;
    uint64_t Address, Size;
  };

  /// From a linked file's full table of symbols. Empty if it is stripped.
  static std::vector<Function> functionsIn(std::string_view Bytes);
  /// False if the file is stripped, even in part.
  static bool hasLocalSymbols(std::string_view Bytes);

  static bool hasMagic(std::string_view Bytes);
  /// The error completes "the file ...".
  static Expected<Elf> ofFile(std::string_view Bytes);
  static Elf ofLoaded(const dl_phdr_info &Module);

  /// These three are known for files only.
  bool isObject() const { return Type == ET_REL; }
  bool isLibrary() const;
  uint16_t machine() const { return Machine; }

  /// Empty except for relocatable objects: a linked file need not keep any.
  const std::vector<Section> &sections() const { return Sections; }
  /// The PT_LOAD segments, without their zero-filled tails (.bss).
  const std::vector<Segment> &segments() const { return Segments; }
  std::vector<Note> notes(std::string_view Owner) const;

  /// The value of the first dynamic entry with this tag, or zero.
  uint64_t dynamic(int64_t Tag) const;
  /// The strings of the dynamic entries with this tag, such as DT_NEEDED.
  std::vector<std::string_view> dynamicStrings(int64_t Tag) const;
  std::vector<Reference> references() const;
  /// The imported symbols, with only Symbol set. Much faster than references(),
  /// since most relocations of a library name its own symbols.
  std::vector<Reference> undefinedReferences() const;
  /// Whether it exports the symbol itself. Unlike a dlsym that fails, this
  /// leaves the dynamic linker's error state alone.
  bool defines(std::string_view Symbol) const { return definitionOf(Symbol); }
  /// Its Elf64_Sym in the dynamic symbol table; null if it has none.
  const char *definitionOf(std::string_view Symbol) const;

  /// For a module of this process: whether the pointer leads into it.
  bool holds(const void *Pointer) const;

  /// From the address to the end of its segment.
  std::string_view bytesFrom(uint64_t Address) const;
  std::string_view stringAt(uint64_t Address) const;
  /// Where the pointer at this address points after relocation; zero for null.
  uint64_t pointerAt(uint64_t Address) const;
  template <class T> std::optional<T> read(uint64_t Address) const {
    return valueAt<T>(bytesFrom(Address));
  }

private:
  struct NoteArea {
    std::string_view Bytes;
    uint64_t Alignment;
  };

  /// Of a linked file. Empty if it has no section of that name.
  static std::string_view sectionIn(std::string_view Bytes,
                                    std::string_view Name);
  Expected<> addSegments(std::string_view File, const Elf64_Ehdr &Header);
  Expected<> addSections(std::string_view File, const Elf64_Ehdr &Header);
  void addSegment(const Elf64_Phdr &Header, std::string_view Bytes);
  std::string_view table(int64_t Tag) const;

  bool Loaded = false;
  uint64_t Bias = 0;
  uint16_t Type = ET_NONE;
  uint16_t Machine = EM_NONE;
  std::vector<Segment> Segments;
  std::vector<Section> Sections;
  std::vector<NoteArea> NoteAreas;
  std::vector<Elf64_Dyn> Dynamic;
  /// A file's pointers as (address, target), sorted. Filled on first use.
  mutable std::optional<std::vector<std::pair<uint64_t, uint64_t>>> Pointers;
};

} // namespace syclect

#endif
