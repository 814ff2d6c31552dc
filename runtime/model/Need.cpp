// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One thing that a kernel asks of its device.

#include "model/Need.h"

#include "support/Text.h"

#include <fmt/core.h>

namespace syclect {

std::string describe(const Location &Where) {
  if (Where.File.empty())
    return {};
  return fmt::format("{}:{}", printable(split(Where.File, '/').back()),
                     Where.Line);
}

std::string withLocation(const std::string &Text, const Location &Where) {
  return Where.File.empty() ? Text : Text + " (" + describe(Where) + ")";
}

std::string describe(const Need &What) {
  if (What.Failure)
    return "a driver that builds it";
  if (What.Amount == 0 && What.Feature == feature::SubGroup)
    return "a fixed size of sub-group";
  if (What.Amount == 0 && What.Feature == feature::WorkGroup)
    return "a fixed size of work-group";
  if (What.Feature == feature::SubGroup)
    return fmt::format("sub-groups of {}", What.Amount);
  if (What.Feature == feature::WorkGroup)
    return fmt::format("work-groups of {}", What.Amount);
  if (What.Feature == feature::LocalMemory)
    return formatBytes(What.Amount) + " of local memory";
  if (What.Feature == feature::Grid)
    return fmt::format("{} work-groups", What.Amount);
  if (What.Feature == feature::FullWorkGroup)
    return "work-groups at the device's limit";
  if (What.Feature == feature::Lanes)
    return fmt::format("sub-groups of at least {}", What.Amount);
  if (What.Feature == feature::HostAccess)
    return "device memory that the host can use";
  return printable(What.Feature);
}

} // namespace syclect
