// The tables of other DPC++ releases, as their compilers write them.
// VERSION is the image's, and NEW_ENTRIES picks LLVM 21's offload entry.
#include <stddef.h>
#include <stdint.h>

#ifndef ASPECT
#define ASPECT 6
#endif
#ifndef SUB_GROUP
#define SUB_GROUP 32
#endif

#define RANGE(Array) Array, Array + sizeof Array / sizeof *Array

struct Property {
  const char *Name;
  const void *Value;
  uint32_t Type;
  uint64_t Size;
};

struct Set {
  const char *Name;
  const struct Property *Begin, *End;
};

#ifdef NEW_ENTRIES
struct Entry {
  uint64_t Reserved;
  uint16_t Version, Kind;
  uint32_t Flags;
  const char *Address, *Name;
  uint64_t Rest[3];
};
#define ENTRY(Symbol) {0, 1, 8, 0, NULL, Symbol}
#else
struct Entry {
  const char *Address, *Name;
  uint64_t Rest[2];
};
#define ENTRY(Symbol) {NULL, Symbol}
#endif

struct Image {
  uint16_t Version;
  uint8_t Kind, Format;
  const char *Target, *Unread[VERSION < 3 ? 6 : 4];
  const struct Entry *Entries, *EntriesEnd;
  const struct Set *Sets, *SetsEnd;
};

// An array starts with its size in bits. This is the older, 32-bit group size.
static const uint32_t Aspects[] = {64, 0, ASPECT, -1};
static const uint32_t Group[] = {96, 0, 2, 4, 8};
static const struct Property Both[] = {
    {"aspects", Aspects, 2, 16},
    {"reqd_work_group_size", Group, 2, 20},
    {"reqd_sub_group_size", NULL, 1, SUB_GROUP}};
static const struct Property Exports[] = {{"_Z6helperv", NULL, 1, 1}};
static const struct Set ForCuda[] = {{"SYCL/device requirements", RANGE(Both)},
                                     {"SYCL/exported symbols", RANGE(Exports)}};
static const struct Set ForGen[] = {
    {"SYCL/device requirements", Both, Both + 2}};
static const struct Set OfLibrary[] = {{"SYCL/devicelib metadata"}};
static const struct Entry Step[] = {ENTRY("_ZTS4Step"), ENTRY("_Z6helperv")};
static const struct Entry Convert[] = {ENTRY("__devicelib_ConvertFToBF16")};
#ifdef OTHER_KERNEL
static const struct Entry Old[] = {ENTRY("_ZTS5Other")};
#else
static const struct Entry Old[] = {ENTRY("_ZTS3Old")};
#endif

#ifdef TRIPLE
// One image, whose code is in the file CODE.
extern const char Code[], CodeEnd[];
__asm__(".section .rodata; Code: .incbin \"" CODE "\"; CodeEnd: .text");
static const struct {
  uint64_t Bits;
  char Text[sizeof CHIP - 1];
} Chip = {8 * sizeof Chip.Text, CHIP};
static const struct Property Named[] = {
    {"compile_target", &Chip, 2, 8 + sizeof Chip.Text}};
static const struct Set ForChip[] = {
    {"SYCL/device requirements", RANGE(Named)}};
static const struct Image Images[] = {
    {3, 4, 0, TRIPLE, {"", "", Code, CodeEnd}, RANGE(Old), RANGE(ForChip)}};
#else
static const struct Image Images[] = {
    {VERSION, 4, 0, "nvptx64", {}, RANGE(Step), RANGE(ForCuda)},
    {VERSION, 4, 0, "spir64_gen", {}, Step, Step + 1, RANGE(ForGen)},
    {VERSION, 4, 0, "spir64", {}, RANGE(Convert), RANGE(OfLibrary)},
    {VERSION, 4, 0, "spir64_gen", {}, RANGE(Old)}};
#endif

static const struct {
  uint16_t Version, Count;
  const void *Images, *HostEntries[2];
} Descriptor = {1, sizeof Images / sizeof *Images, Images};

void __sycl_register_lib(const void *);
__attribute__((constructor)) static void registerImages(void) {
  __sycl_register_lib(&Descriptor);
}
