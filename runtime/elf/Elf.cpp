// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one ELF reader.

#include "elf/Elf.h"

#include <algorithm>

namespace syclect {
namespace {

/// Far above what linkers make. They keep a damaged file from taking quadratic
/// time to read.
constexpr size_t MaxSegments = 256;
constexpr size_t MaxDynamicEntries = 4096;
constexpr size_t MaxStringBytes = 64 << 10;

Error damaged() { return {"is a truncated or damaged ELF file"}; }

std::optional<std::string_view> slice(std::string_view Bytes, uint64_t Offset,
                                      uint64_t Size) {
  if (Offset > Bytes.size() || Size > Bytes.size() - Offset)
    return std::nullopt;
  return Bytes.substr(Offset, Size);
}

std::string_view stringIn(std::string_view Table, uint64_t Offset) {
  if (Offset >= Table.size())
    return {};
  Table = Table.substr(Offset, MaxStringBytes);
  size_t End = Table.find('\0');
  return Table.substr(0, End == Table.npos ? 0 : End);
}

template <class T, class Visitor>
void forEach(std::string_view Table, Visitor Visit) {
  for (size_t At = 0; auto Entry = valueAt<T>(Table, At); At += sizeof(T))
    Visit(*Entry);
}

} // namespace

bool Elf::hasMagic(std::string_view Bytes) { return Bytes.starts_with(ELFMAG); }

Expected<Elf> Elf::ofFile(std::string_view Bytes) {
  if (!hasMagic(Bytes))
    return Error{"is not an ELF file"};
  auto Header = valueAt<Elf64_Ehdr>(Bytes);
  if (!Header)
    return damaged();
  if (Header->e_ident[EI_CLASS] != ELFCLASS64 ||
      Header->e_ident[EI_DATA] != ELFDATA2LSB)
    return Error{"is not a 64-bit little-endian ELF file"};
  Elf File;
  File.Type = Header->e_type;
  File.Machine = Header->e_machine;
  if (File.Type != ET_REL && File.Type != ET_EXEC && File.Type != ET_DYN)
    return Error{"is not an executable, a library or an object"};
  Expected<> Added = File.isObject() ? File.addSections(Bytes, *Header)
                                     : File.addSegments(Bytes, *Header);
  if (!Added)
    return Added.error();
  return File;
}

std::string_view Elf::sectionIn(std::string_view Bytes, std::string_view Name) {
  Elf File;
  auto Header = valueAt<Elf64_Ehdr>(Bytes);
  if (!Header || !File.addSections(Bytes, *Header))
    return {};
  auto Found = std::ranges::find(File.Sections, Name, &Section::Name);
  return Found == File.Sections.end() ? "" : Found->Bytes;
}

std::vector<Elf::Function> Elf::functionsIn(std::string_view Bytes) {
  const std::string_view Names = sectionIn(Bytes, ".strtab");
  std::vector<Function> Found;
  forEach<Elf64_Sym>(sectionIn(Bytes, ".symtab"), [&](const Elf64_Sym &Entry) {
    if (ELF64_ST_TYPE(Entry.st_info) == STT_FUNC && Entry.st_size)
      Found.push_back(
          {stringIn(Names, Entry.st_name), Entry.st_value, Entry.st_size});
  });
  return Found;
}

bool Elf::hasLocalSymbols(std::string_view Bytes) {
  // An object's local symbols follow an entry that names its source file. Some
  // tools keep such entries, or the hidden symbols, and discard the rest.
  bool IsInSourceFile = false, HasLocalFunction = false;
  forEach<Elf64_Sym>(sectionIn(Bytes, ".symtab"), [&](const Elf64_Sym &Entry) {
    if (ELF64_ST_TYPE(Entry.st_info) == STT_FILE)
      IsInSourceFile = Entry.st_name != 0;
    HasLocalFunction |= IsInSourceFile && Entry.st_other == STV_DEFAULT &&
                        Entry.st_info == ELF64_ST_INFO(STB_LOCAL, STT_FUNC);
  });
  return HasLocalFunction;
}

Elf Elf::ofLoaded(const dl_phdr_info &Module) {
  Elf Result;
  Result.Loaded = true;
  Result.Bias = Module.dlpi_addr;
  for (unsigned I = 0; I < Module.dlpi_phnum; ++I) {
    const Elf64_Phdr &Header = Module.dlpi_phdr[I];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives a number.
    const auto *Start = reinterpret_cast<char *>(Result.Bias + Header.p_vaddr);
    if (Header.p_type == PT_LOAD && (Header.p_flags & PF_R))
      Result.addSegment(Header, {Start, Header.p_filesz});
  }
  // Tools that edit binaries leave notes behind that nothing maps.
  for (unsigned I = 0; I < Module.dlpi_phnum; ++I)
    if (const Elf64_Phdr &Header = Module.dlpi_phdr[I];
        Header.p_type != PT_LOAD)
      Result.addSegment(
          Header, Result.bytesFrom(Header.p_vaddr).substr(0, Header.p_filesz));
  return Result;
}

Expected<> Elf::addSegments(std::string_view File, const Elf64_Ehdr &Header) {
  auto Table = slice(File, Header.e_phoff, Header.e_phnum * sizeof(Elf64_Phdr));
  if (!Table || Header.e_phnum > MaxSegments)
    return damaged();
  bool Whole = true;
  forEach<Elf64_Phdr>(*Table, [&](const Elf64_Phdr &Entry) {
    if (auto Bytes = slice(File, Entry.p_offset, Entry.p_filesz))
      addSegment(Entry, *Bytes);
    else if (Entry.p_filesz != 0)
      Whole = false;
  });
  return Whole ? Expected<>() : damaged();
}

/// patchelf may leave a table that runs from one segment into the next.
static void addOrJoin(const Elf::Segment &Next,
                      std::vector<Elf::Segment> &Segments) {
  Elf::Segment *Last = Segments.empty() ? nullptr : &Segments.back();
  if (Last && Last->Executable == Next.Executable &&
      Last->Address + Last->Bytes.size() == Next.Address &&
      Last->Bytes.end() == Next.Bytes.begin())
    *Last = {Last->Address,
             {Last->Bytes.begin(), Next.Bytes.end()},
             Next.Executable,
             Last->Writable || Next.Writable};
  else
    Segments.push_back(Next);
}

void Elf::addSegment(const Elf64_Phdr &Header, std::string_view Bytes) {
  if (Header.p_type == PT_LOAD)
    addOrJoin({Header.p_vaddr, Bytes, (Header.p_flags & PF_X) != 0,
               (Header.p_flags & PF_W) != 0},
              Segments);
  if (Header.p_type == PT_NOTE)
    NoteAreas.push_back({Bytes, Header.p_align});
  if (Header.p_type != PT_DYNAMIC)
    return;
  while (auto Entry = valueAt<Elf64_Dyn>(Bytes)) {
    if (Entry->d_tag == DT_NULL || Dynamic.size() == MaxDynamicEntries)
      break;
    Dynamic.push_back(*Entry);
    Bytes.remove_prefix(sizeof *Entry);
  }
}

Expected<> Elf::addSections(std::string_view File, const Elf64_Ehdr &Header) {
  auto First = valueAt<Elf64_Shdr>(File, Header.e_shoff);
  if (!First)
    return damaged();
  // From 65,280 sections on, the first entry holds these two numbers.
  uint64_t Count = Header.e_shnum ? Header.e_shnum : First->sh_size;
  uint64_t NamesIndex =
      Header.e_shstrndx == SHN_XINDEX ? First->sh_link : Header.e_shstrndx;
  auto Table = slice(File, Header.e_shoff, Count * sizeof(Elf64_Shdr));
  if (!Table || Count > File.size() || NamesIndex >= Count)
    return damaged();
  Elf64_Shdr Names =
      *valueAt<Elf64_Shdr>(*Table, NamesIndex * sizeof(Elf64_Shdr));
  auto Strings = slice(File, Names.sh_offset, Names.sh_size);
  if (!Strings)
    return damaged();
  bool Whole = true;
  uint64_t Total = 0;
  forEach<Elf64_Shdr>(*Table, [&](const Elf64_Shdr &Entry) {
    if (Entry.sh_type == SHT_NULL || Entry.sh_type == SHT_NOBITS)
      return;
    auto Bytes = slice(File, Entry.sh_offset, Entry.sh_size);
    // Sections do not overlap.
    Total += Entry.sh_size;
    Whole = Whole && Bytes && Total <= File.size();
    if (!Whole)
      return;
    Sections.push_back({stringIn(*Strings, Entry.sh_name), *Bytes});
    if (Entry.sh_type == SHT_NOTE)
      NoteAreas.push_back({*Bytes, Entry.sh_addralign});
  });
  return Whole ? Expected<>() : damaged();
}

bool Elf::isLibrary() const {
  return Type == ET_DYN && !(dynamic(DT_FLAGS_1) & DF_1_PIE);
}

std::vector<Elf::Note> Elf::notes(std::string_view Owner) const {
  std::vector<Note> Found;
  for (auto [Bytes, Alignment] : NoteAreas) {
    uint64_t Mask = Alignment == 8 ? 7 : 3;
    for (uint64_t At = 0; auto Header = valueAt<Elf64_Nhdr>(Bytes, At);) {
      At += sizeof *Header;
      auto Name = slice(Bytes, At, Header->n_namesz);
      At = (At + Header->n_namesz + Mask) & ~Mask;
      if (!Name || At > Bytes.size())
        break;
      // A descriptor that is cut short is for its reader to report.
      if (stringIn(*Name, 0) == Owner)
        Found.push_back({Header->n_type, Bytes.substr(At, Header->n_descsz)});
      At = (At + Header->n_descsz + Mask) & ~Mask;
    }
  }
  return Found;
}

uint64_t Elf::dynamic(int64_t Tag) const {
  for (const Elf64_Dyn &Entry : Dynamic)
    if (Entry.d_tag == Tag)
      return Entry.d_un.d_val;
  return 0;
}

/// The bytes that a dynamic entry points to. In a loaded module, glibc has
/// added the load bias to the entry, unless the dynamic section is read-only.
std::string_view Elf::table(int64_t Tag) const {
  uint64_t Address = dynamic(Tag);
  return bytesFrom(Address >= Bias ? Address - Bias : Address);
}

std::vector<std::string_view> Elf::dynamicStrings(int64_t Tag) const {
  std::vector<std::string_view> Found;
  for (const Elf64_Dyn &Entry : Dynamic)
    if (Entry.d_tag == Tag)
      Found.push_back(stringIn(table(DT_STRTAB), Entry.d_un.d_val));
  return Found;
}

std::vector<Elf::Reference> Elf::references() const {
  std::vector<Reference> Found;
  std::string_view Symbols = table(DT_SYMTAB), Strings = table(DT_STRTAB);
  auto Add = [&](const Elf64_Rela &Entry) {
    uint64_t Index = ELF64_R_SYM(Entry.r_info);
    if (Index == STN_UNDEF)
      return;
    if (auto Symbol = valueAt<Elf64_Sym>(Symbols, Index * sizeof(Elf64_Sym)))
      Found.push_back({stringIn(Strings, Symbol->st_name), Entry.r_offset,
                       static_cast<uint32_t>(ELF64_R_TYPE(Entry.r_info)),
                       Symbol->st_value != 0});
  };
  // Linkers put the many relocations without a symbol first, and count them.
  std::string_view Data = table(DT_RELA).substr(0, dynamic(DT_RELASZ));
  Data.remove_prefix(
      std::min(dynamic(DT_RELACOUNT) * sizeof(Elf64_Rela), Data.size()));
  forEach<Elf64_Rela>(Data, Add);
  forEach<Elf64_Rela>(table(DT_JMPREL).substr(0, dynamic(DT_PLTRELSZ)), Add);
  return Found;
}

std::vector<Elf::Reference> Elf::undefinedReferences() const {
  // Undefined symbols precede the first hashed one, whose index is word 1.
  auto Count = valueAt<uint32_t>(table(DT_GNU_HASH), 4);
  if (!Count)
    return references();
  std::vector<Reference> Found;
  std::string_view Strings = table(DT_STRTAB);
  forEach<Elf64_Sym>(table(DT_SYMTAB).substr(0, *Count * sizeof(Elf64_Sym)),
                     [&](const Elf64_Sym &Symbol) {
                       Found.push_back({stringIn(Strings, Symbol.st_name)});
                     });
  return Found;
}

const char *Elf::definitionOf(std::string_view Symbol) const {
  return SymbolTable{table(DT_SYMTAB), table(DT_STRTAB), table(DT_GNU_HASH),
                     table(DT_HASH)}
      .definitionOf(Symbol);
}

std::string_view Elf::bytesFrom(uint64_t Address) const {
  if (Address != 0)
    for (const Segment &Each : Segments)
      if (Address >= Each.Address && Address - Each.Address < Each.Bytes.size())
        return Each.Bytes.substr(Address - Each.Address);
  return {};
}

std::string_view Elf::stringAt(uint64_t Address) const {
  return stringIn(bytesFrom(Address), 0);
}

bool Elf::holds(const void *Pointer) const {
  return !bytesFrom(uintptr_t(Pointer) - Bias).empty();
}

uint64_t Elf::pointerAt(uint64_t Address) const {
  uint64_t Stored = read<uint64_t>(Address).value_or(0);
  if (Loaded)
    return Stored ? Stored - Bias : 0;
  // Linkers may leave a relocated word zero, and keep its value in the addend.
  if (Stored)
    return Stored;
  if (!Pointers) {
    Pointers.emplace();
    forEach<Elf64_Rela>(table(DT_RELA).substr(0, dynamic(DT_RELASZ)),
                        [&](const Elf64_Rela &Entry) {
                          if (ELF64_R_SYM(Entry.r_info) == STN_UNDEF)
                            Pointers->emplace_back(Entry.r_offset,
                                                   Entry.r_addend);
                        });
    std::sort(Pointers->begin(), Pointers->end());
  }
  auto Found = std::lower_bound(Pointers->begin(), Pointers->end(),
                                std::pair<uint64_t, uint64_t>(Address, 0));
  return Found != Pointers->end() && Found->first == Address ? Found->second
                                                             : 0;
}

} // namespace syclect
