// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One device as one back end shows it.

#include "model/Device.h"

#include "support/Text.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace syclect {

std::string_view nameOf(DeviceType Type) {
  constexpr std::array Names{"cpu", "gpu", "fpga", "custom"};
  return Names[size_t(Type)];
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

std::string digitsOfUuid(std::string_view Text) {
  std::string Digits = lower(Text);
  if (Digits.starts_with("gpu-") || Digits.starts_with("mig-"))
    Digits.erase(0, 4);
  std::erase(Digits, '-');
  return Digits;
}

std::optional<std::string> formatPci(unsigned Domain, unsigned Bus,
                                     unsigned Slot, unsigned Function) {
  if (Bus > 0xff || Slot > 0x1f || Function > 7 ||
      !(Domain | Bus | Slot | Function))
    return std::nullopt;
  return fmt::format("{:04x}:{:02x}:{:02x}.{}", Domain, Bus, Slot, Function);
}

std::optional<std::string> parsePci(std::string_view Text) {
  std::vector<std::string_view> Fields = split(Text, ':');
  std::vector<std::string_view> Slot = split(Fields.back(), '.');
  if (Fields.size() == 2)
    Fields.insert(Fields.begin(), "0");
  if (Fields.size() != 3 || Slot.size() != 2)
    return std::nullopt;
  std::array<unsigned, 4> Numbers{};
  unsigned *Next = Numbers.data();
  for (std::string_view Field : {Fields[0], Fields[1], Slot[0], Slot[1]}) {
    auto [Stop, Status] =
        std::from_chars(Field.begin(), Field.end(), *Next++, 16);
    if (Status != std::errc() || Stop != Field.end())
      return std::nullopt;
  }
  return std::apply(formatPci, Numbers);
}

std::string_view withoutDomain(std::string_view Pci) {
  return Pci.substr(Pci.find(':') + 1);
}

std::string Device::label() const {
  std::string Label(nameOf(Api));
  for (size_t Level = 0; Level < Path.size(); ++Level)
    Label.append(Level ? "." : ":").append(std::to_string(Path[Level]));
  return Label;
}

std::string Device::title() const {
  return label() + " (" + printable(Name) + ")";
}

std::optional<uint64_t> Device::allocationLimit() const {
  auto Found = Descriptors.find("max_mem_alloc_size");
  const uint64_t *Limit = Found == Descriptors.end()
                              ? nullptr
                              : std::get_if<uint64_t>(&Found->second);
  return Limit && *Limit < GlobalMemory ? std::optional(*Limit) : std::nullopt;
}

bool isOnSameCard(const Device &First, const Device &Second) {
  return First.Id == Second.Id || (First.Pci && First.Pci == Second.Pci);
}

bool anyIsOnSameCard(const std::vector<const Device *> &Devices,
                     const Device &Target) {
  return std::ranges::any_of(
      Devices, [&](const Device *Each) { return isOnSameCard(*Each, Target); });
}

bool areOneGpu(const Device &First, const Device &Second) {
  return First.Type != DeviceType::Cpu && First.Id == Second.Id;
}

std::optional<bool> Device::has(std::string_view Aspect) const {
  if (Aspect == "cpu")
    return Type == DeviceType::Cpu;
  if (Aspect == "gpu")
    return Type == DeviceType::Gpu;
  if (Aspect == "accelerator")
    return Type == DeviceType::Accelerator;
  if (Aspect == "custom")
    return Type == DeviceType::Custom;
  auto Found = Aspects.find(Aspect);
  if (Found == Aspects.end())
    return std::nullopt;
  return Found->second;
}

} // namespace syclect
