// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for libexec/syclect-probe.

#include "probe/ProbeJob.h"

#include <fmt/core.h>

namespace syclect {

Job probeJob(const Inventory &Machine, const Device &Target) {
  return deviceJob("libexec/syclect-probe", Machine, Target);
}

std::string deviceKey(const Inventory &Machine, const Device &Target) {
  return fmt::format("{}\n{}\n{} {} {}\n", Machine.Host,
                     Machine.Drivers.at(Target.Driver).Fingerprint, Target.Id,
                     Target.Name, Target.DriverVersion);
}

} // namespace syclect
