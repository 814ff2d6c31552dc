// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Decides which kernels a device runs, and compares their results with the
/// driver's claims. It does no I/O.

#ifndef SYCLECT_PROBE_MEASURE_H
#define SYCLECT_PROBE_MEASURE_H

#include "probe/ProbeReport.h"
#include "support/Process.h"

#include <functional>

namespace syclect {

/// Has the helper build and run the embedded kernel of this name.
using KernelRunner = std::function<Outcome(std::string_view Image)>;

/// The most work-items that the device allows in one dimension; 0 if unknown.
uint64_t widestGroupOf(const Device &Target);

/// The readings that the driver's claims give, with no kernel run.
ProbeReport claimsOf(const Device &Target);

/// The claims, with a measurement in place of each that a kernel can test.
ProbeReport measure(const Device &Target, const KernelRunner &Run);

/// The helper's answer, or a report that holds only a Failure.
ProbeReport reportOf(const Outcome &Result);

} // namespace syclect

#endif
