// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for libexec/syclect-probe.

#include "probe/ProbeJob.h"

#include "support/Wire.h"

#include <fmt/core.h>

namespace syclect {

Job probeJob(const Inventory &Machine, const Device &Target, ProbeOrder Order) {
  Order.Driver = orderFor(Machine, Target);
  Order.Target = Target;
  Job Task = deviceJob("libexec/syclect-probe", Machine, Target);
  Task.Input = toWire(Order);
  return Task;
}

std::string deviceKey(const Inventory &Machine, const Device &Target) {
  return fmt::format("{}\n{}\n{} {} {}\n", Machine.Host,
                     Machine.Drivers.at(Target.Driver).Fingerprint, Target.Id,
                     Target.Name, Target.DriverVersion);
}

} // namespace syclect
