// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Drivers' answers, put into one form and checked.

#include "scan/drivers/Normalize.h"

#include "support/Text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <fmt/core.h>

namespace syclect {

std::string textOf(std::span<const char> Buffer) {
  return std::string(trim({Buffer.begin(), std::ranges::find(Buffer, '\0')}));
}

std::optional<std::string>
formatUuid(std::span<const unsigned char, 16> Bytes) {
  if (std::ranges::count(Bytes, Bytes[0]) == std::ssize(Bytes))
    return std::nullopt;
  std::string Text;
  for (size_t I = 0; I < Bytes.size(); ++I) {
    if (I == 4 || I == 6 || I == 8 || I == 10)
      Text += '-';
    Text += fmt::format("{:02x}", Bytes[I]);
  }
  return Text;
}

std::optional<std::string> formatPci(unsigned Domain, unsigned Bus,
                                     unsigned Slot, unsigned Function) {
  // 0000:00:00.0 is the host bridge, and so a structure that was never filled.
  if (Bus > 0xff || Slot > 0x1f || Function > 7 ||
      !(Domain | Bus | Slot | Function))
    return std::nullopt;
  return fmt::format("{:04x}:{:02x}:{:02x}.{}", Domain, Bus, Slot, Function);
}

std::optional<std::string> parsePci(std::string_view Text) {
  std::array<unsigned, 4> Numbers{};
  const char *Next = Text.begin();
  for (unsigned &Number : Numbers) {
    auto [Stop, Status] = std::from_chars(Next, Text.end(), Number, 16);
    if (Status != std::errc())
      return std::nullopt;
    Next = Stop + (Stop != Text.end());
  }
  return std::apply(formatPci, Numbers);
}

static void checkLimits(Device &Entry) {
  for (auto *Limit :
       {&Entry.MaxWorkGroupSize, &Entry.GlobalMemory, &Entry.LocalMemory})
    if (*Limit == 0U)
      Limit->reset();
  if (Entry.VendorId == 0U)
    Entry.VendorId.reset();
  if (Entry.MaxWorkItemSizes && std::ranges::count(*Entry.MaxWorkItemSizes, 0U))
    Entry.MaxWorkItemSizes.reset();
  for (const char *Name : {"max_clock_frequency", "max_compute_units",
                           "max_mem_alloc_size", "max_num_sub_groups"})
    if (auto Found = Entry.Descriptors.find(Name);
        Found != Entry.Descriptors.end() &&
        Found->second == DescriptorValue(uint64_t(0)))
      Entry.Descriptors.erase(Found);

  if (!Entry.SubGroupSizes)
    return;
  std::vector<uint64_t> &Sizes = *Entry.SubGroupSizes;
  std::ranges::sort(Sizes);
  Sizes.erase(std::unique(Sizes.begin(), Sizes.end()), Sizes.end());
  // One size that no hardware has discredits the whole list.
  auto IsReal = [](uint64_t Size) {
    return std::has_single_bit(Size) && Size <= 1024;
  };
  if (Sizes.empty() || !std::ranges::all_of(Sizes, IsReal))
    Entry.SubGroupSizes.reset();
}

/// A UUID that two siblings share, or a part and its parent, identifies
/// nothing.
static void checkSiblings(std::vector<Device> &Siblings, const Device *Parent) {
  std::map<std::pair<unsigned, std::optional<std::string>>, unsigned> Uses;
  for (const Device &Entry : Siblings)
    ++Uses[{Entry.Platform, Entry.Uuid}];
  for (Device &Entry : Siblings) {
    if (Uses[{Entry.Platform, Entry.Uuid}] > 1 ||
        (Parent && (!Parent->Uuid || Parent->Uuid == Entry.Uuid)))
      Entry.Uuid.reset();
    if (Parent && !Entry.Pci)
      Entry.Pci = Parent->Pci;
    checkLimits(Entry);
    checkSiblings(Entry.Parts, &Entry);
  }
}

void dropImplausible(std::vector<Device> &Roots) {
  checkSiblings(Roots, nullptr);
}

} // namespace syclect
