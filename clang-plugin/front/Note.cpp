// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "front/Note.h"

#include "support/Text.h"

#include <elf.h>
#include <fmt/core.h>

namespace syclect {
namespace {

void appendPadded(std::string &Note, std::string_view Bytes) {
  Note += Bytes;
  Note.append(-Note.size() % 4, '\0');
}

/// "1,2,3", with Break between groups.
std::string asNumbers(std::string_view Bytes, std::string_view Break) {
  std::string Text;
  for (size_t I = 0; I < Bytes.size(); ++I) {
    if (I != 0)
      Text += I % 32 == 0 ? Break : ",";
    Text += std::to_string(static_cast<unsigned char>(Bytes[I]));
  }
  return Text;
}

} // namespace

Expected<std::string> noteOf(const Record &Contents, bool TargetIsElf) {
  std::string Note;
  if (Contents.empty())
    return Note;
  if (!TargetIsElf)
    return Error{"only ELF objects can hold a record"};
  const std::string Body = encodeRecord(Contents);
  if (Body.size() > MaxRecordBytes)
    return Error{"its record exceeds " + formatBytes(MaxRecordBytes)};

  const std::string Owner = std::string(note::Owner) + '\0';
  const Elf64_Nhdr Header{static_cast<Elf64_Word>(Owner.size()),
                          static_cast<Elf64_Word>(Body.size()),
                          note::RecordType};
  appendPadded(Note, {reinterpret_cast<const char *>(&Header), sizeof Header});
  appendPadded(Note, Owner);
  appendPadded(Note, Body);
  return Note;
}

std::string asAssembly(std::string_view Note) {
  return fmt::format(".pushsection {},\"a\",%note\n"
                     ".balign 4\n"
                     ".byte {}\n"
                     ".popsection",
                     note::Section, asNumbers(Note, "\n.byte "));
}

std::string asModule(std::string_view Note) {
  std::string Text = "module asm \"";
  for (char Letter : asAssembly(Note))
    Text += Letter == '"' ? "\\22" : std::string(1, Letter);
  return Text + "\"\n";
}

// A variable, because -fno-gnu-inline-asm forbids an asm declaration. The
// section's name gives it its type.
std::string asHeader(std::string_view Note) {
  std::string Text =
      fmt::format("#pragma GCC system_header\nstruct {};\n", HeaderSign);
  if (Note.empty())
    return Text;
  return Text + fmt::format(R"(#ifdef __clang__
__attribute__((__nodebug__, __no_sanitize__("address", "hwaddress")))
#endif
__attribute__((__used__, __section__("{}"), __aligned__(4)))
static const unsigned char __syclect_record[] = {{
{}}};
)",
                            note::Section, asNumbers(Note, ",\n"));
}

std::string noRecordMessage(std::string_view File, std::string_view Cause) {
  return fmt::format(
      "{}: note: Syclect has no record of this file's kernels, "
      "and may have missed mistakes in it: {} [syclect-analysis]\n",
      printable(File), printable(Cause));
}

} // namespace syclect
