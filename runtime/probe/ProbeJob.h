// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for libexec/syclect-probe. helper/ProbeMain.cpp is the other side.

#ifndef SYCLECT_PROBE_PROBEJOB_H
#define SYCLECT_PROBE_PROBEJOB_H

#include "model/Speed.h"
#include "scan/DriverJob.h"

namespace syclect {

/// The input of the verb "time".
struct SpeedOrder {
  /// The input that the other verbs get.
  std::string Assignment;
  Device Target;
  std::vector<SpeedKind> Kinds;

  auto fields() { return std::tie(Assignment, Target, Kinds); }
};

/// The verb and its arguments are still to be appended.
Job probeJob(const Inventory &Machine, const Device &Target);

/// For a cache's key: the host, the driver and the device.
std::string deviceKey(const Inventory &Machine, const Device &Target);

} // namespace syclect

#endif
