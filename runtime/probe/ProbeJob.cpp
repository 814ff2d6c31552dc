// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for libexec/syclect-probe.

#include "probe/ProbeJob.h"

#include <fmt/core.h>

namespace syclect {

Job probeJob(const Inventory &Machine, const Device &Target) {
  Job Task = deviceJob("libexec/syclect-probe", Machine, Target);
  // A mask that the program has set since the scan would renumber devices.
  for (std::string_view Mask : infoOf(Target.Api).Masks)
    Task.Variables[std::string(Mask)] = std::nullopt;
  for (const auto &[Mask, Value] : Machine.Masks)
    Task.Variables[Mask] = Value;
  return Task;
}

std::string deviceKey(const Inventory &Machine, const Device &Target) {
  return fmt::format("{}\n{}\n{} {} {}\n", Machine.Host,
                     Machine.Drivers.at(Target.Driver).Fingerprint, Target.Id,
                     Target.Name, Target.DriverVersion);
}

} // namespace syclect
