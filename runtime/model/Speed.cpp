// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How a speed is written.

#include "model/Speed.h"

#include <fmt/core.h>

namespace syclect {

std::string describeSpeed(SpeedKind Kind, uint64_t PerSecond) {
  constexpr std::array Prefixes{"", "k", "M", "G", "T", "P", "E"};
  auto Amount = double(PerSecond);
  size_t Power = 0;
  // What would be rounded to 1000 takes the next prefix.
  for (; Amount >= 999.5; ++Power)
    Amount /= 1000;
  return fmt::format("{:.3g} {}{}/s", Amount, Prefixes[Power],
                     Kind == SpeedKind::Memory ? "B" : "FLOP");
}

} // namespace syclect
