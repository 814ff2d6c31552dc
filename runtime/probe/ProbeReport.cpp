// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What running kernels on one device showed.

#include "probe/ProbeReport.h"

#include <algorithm>

namespace syclect {

std::string_view nameOf(Origin Source) {
  constexpr std::array Names{"unknown", "reported", "measured"};
  return Names[size_t(Source)];
}

const Reading *ProbeReport::find(std::string_view Name) const {
  auto Found = std::ranges::find(Readings, Name, &Reading::Name);
  return Found == Readings.end() ? nullptr : &*Found;
}

} // namespace syclect
