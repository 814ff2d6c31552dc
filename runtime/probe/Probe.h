// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Runs kernels on one device, in child processes with a deadline, and keeps
/// the results by device, driver and kernel.

#ifndef SYCLECT_PROBE_PROBE_H
#define SYCLECT_PROBE_PROBE_H

#include "model/Inventory.h"
#include "probe/ProbeReport.h"

#include <chrono>
#include <functional>

namespace syclect {

/// A kernel to report on instead of the built-in ones. It is built, not run.
struct UserKernel {
  /// Validated SPIR-V.
  std::string_view Module;
  std::string Name;
};

struct ProbeRequest {
  std::optional<UserKernel> Kernel;
  /// For all kernels together.
  std::chrono::seconds Deadline{120};
  /// Measures again, and replaces what the cache holds.
  bool Fresh = false;
  /// Called with each kernel's name before its build, or with "speed".
  std::function<void(std::string_view)> OnProgress;
};

/// Machine must be this machine, and Target one of its devices or their parts.
ProbeReport probeDevice(const Inventory &Machine, const Device &Target,
                        const ProbeRequest &Request);

/// What probeDevice would answer from the cache, less the speeds that have no
/// figure there. Loads no driver.
std::optional<ProbeReport> cachedProbe(const Inventory &Machine,
                                       const Device &Target,
                                       const ProbeRequest &Request = {});

} // namespace syclect

#endif
