// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// dpctl's filter strings, which pick one of the devices that a program sees:
/// "opencl:gpu:0", "cpu", "level_zero:gpu,cpu".

#ifndef SYCLECT_SELECTOR_FILTER_H
#define SYCLECT_SELECTOR_FILTER_H

#include "selector/Selector.h"

#include <span>

namespace syclect {

/// All that a filter can tell of a device.
struct DeviceKind {
  /// Absent for a back end that we have no name for.
  std::optional<Backend> Api;
  DeviceType Type = DeviceType::Gpu;

  bool operator==(const DeviceKind &) const = default;
};

/// An error names the cause. One for each filter between commas.
Expected<std::vector<Term>> parseFilters(std::string_view Text);

/// By the back end and the type alone.
bool matches(const Term &Filter, const DeviceKind &Kind);

/// The position in Visible of the device that the first matching filter picks.
std::optional<size_t> pickDevice(std::span<const Term> Filters,
                                 std::span<const DeviceKind> Visible);

/// The fullest filter that picks Visible[Position]: "opencl:gpu:1".
std::string spellFilter(std::span<const DeviceKind> Visible, size_t Position);

} // namespace syclect

#endif
