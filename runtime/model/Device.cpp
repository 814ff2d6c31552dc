// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One device as one back end shows it.

#include "model/Device.h"

#include "support/Text.h"

namespace syclect {

std::string_view nameOf(DeviceType Type) {
  constexpr std::array Names{"cpu", "gpu", "fpga", "custom"};
  return Names[size_t(Type)];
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
