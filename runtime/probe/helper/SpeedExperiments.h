// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How the speed kernels are sized, timed and checked.

#ifndef SYCLECT_PROBE_HELPER_SPEEDEXPERIMENTS_H
#define SYCLECT_PROBE_HELPER_SPEEDEXPERIMENTS_H

#include "probe/ProbeReport.h"
#include "probe/helper/Runner.h"

namespace syclect {

/// What the sizes depend on beyond the driver's claims. Zero if unknown.
struct HostCpus {
  uint64_t Count = 0;
  uint64_t LastLevelCache = 0;
};

/// Sets this process up for that device. Call it before the driver is loaded.
HostCpus prepareToTime(const Device &Target);

/// Builds and times the kernel of that kind. If anything goes wrong, the
/// reading has no value and its note says why. A value has a note only if it is
/// not to be kept.
Reading timeKernel(Runner &Driver, const Device &Target, const HostCpus &Host,
                   SpeedKind Kind);

} // namespace syclect

#endif
