// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The syntax of ONEAPI_DEVICE_SELECTOR. What a selector picks on a machine is
/// in plan/Selection.h.

#ifndef SYCLECT_SELECTOR_SELECTOR_H
#define SYCLECT_SELECTOR_SELECTOR_H

#include "model/Device.h"
#include "support/Expected.h"

namespace syclect {

inline constexpr std::string_view SelectorVariable = "ONEAPI_DEVICE_SELECTOR";

/// One back end with one device: "opencl:0,gpu" is two terms. An absent field
/// stands for "*".
struct Term {
  bool Negative = false;
  std::optional<Backend> Api;
  std::optional<DeviceType> Type;
  /// The device "host", which no scanned back end has.
  bool HostDevice = false;
  /// With a type too, the term was written backend:type:N.
  std::optional<unsigned> Index;
  /// One entry for each dot.
  std::vector<std::optional<unsigned>> Parts;

  bool covers(Backend Kind) const { return !Api || *Api == Kind; }
  bool operator==(const Term &) const = default;
};

struct Selector {
  std::vector<Term> Terms;
  /// It was written in a way that SYCL runtimes do not all accept.
  bool Forgiven = false;

  /// False if no machine could have a device of this back end selected.
  bool mayReach(Backend Kind) const;
};

/// The error runs over several lines: cause, text, caret and advice.
Expected<Selector> parseSelector(std::string_view Text);

/// dpctl's syntax: backend:type:N, each field optional, with commas between
/// filters.
Expected<Selector> parseFilterList(std::string_view Text);

std::string spell(const Term &What);
std::string spell(const std::vector<Term> &Terms);

/// These take any letter case and the forgiven spellings too.
std::optional<Backend> parseBackend(std::string_view Word);
std::optional<DeviceType> parseDeviceType(std::string_view Word);

/// Decimal digits, below 2^31.
std::optional<unsigned> parseIndex(std::string_view Word);

} // namespace syclect

#endif
