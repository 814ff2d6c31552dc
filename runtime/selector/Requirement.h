// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The language of hard requirements, shared by SYCLECT_REQUIRE, declarations
/// in the source and CMake: "fp64,sub_group=16,memory>=8GiB,name~Arc".

#ifndef SYCLECT_SELECTOR_REQUIREMENT_H
#define SYCLECT_SELECTOR_REQUIREMENT_H

#include "support/Expected.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace syclect {

struct Requirement {
  enum Property {
    Aspect,
    Discrete,
    Integrated,
    SubGroup,
    WorkGroup,
    Memory,
    LocalMemory,
    Name,
    Vendor,
    Uuid,
    Pci,
  };

  Property About = Aspect;
  /// An aspect's name, a part of a name, or a UUID or PCI address as Device
  /// spells them; in lower case. A UUID may be cut short.
  std::string Text;
  /// The bounds, inclusive, of an amount.
  uint64_t Least = 0;
  uint64_t Most = UINT64_MAX;
  /// As the user wrote it.
  std::string Spelling;
};

/// An empty list is valid. The error runs over several lines: cause, text,
/// caret and advice.
Expected<std::vector<Requirement>> parseRequirements(std::string_view Text);

} // namespace syclect

#endif
