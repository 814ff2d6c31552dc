// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The causes of missing devices, each with its fix.

#ifndef SYCLECT_DOCTOR_DOCTOR_H
#define SYCLECT_DOCTOR_DOCTOR_H

#include "remedy/Gain.h"

namespace syclect {

struct Finding {
  /// Stable, for scripts and the manual: "render-node".
  std::string Name;
  /// Each is one line in lower case, without a final period.
  std::string Cause;
  std::string Fix;
  /// False for what is worth knowing but is meant to be so.
  bool IsFault = true;
  /// The plan's messages, or a driver's fault, already tell this cause.
  bool AlreadyTold = false;
  /// The fix as variables, if it can be said so. No mask is among them.
  VariableChanges Setting;
  /// The fix if that would not help. Without one, nothing is at fault then.
  std::string FixWithoutSetting;
};

/// For a device that is listed, and then fails.
inline constexpr std::string_view DeviceFailureFix =
    "see whether another process has the device to itself or its memory is "
    "full, and what 'sudo dmesg' says; else update the driver";

/// Its machine must hold all back ends. Faults come first, and of those the
/// root cause. A Setting is offered only if Replan shows that it helps; without
/// Replan, no driver is loaded.
std::vector<Finding> diagnose(const Resolution &Resolved,
                              const Replanner &Replan);

/// The masks of a back end that cannot mean what they say. Without a machine,
/// it finds those that their text gives away.
std::vector<Finding> mistakesInMasks(Backend Api, const Inventory *Machine);

/// Whether the user has said that the CPU is meant, by a preference for it.
bool prefersCpu(const Plan &Decision);

/// The first fault, for a SYCL program that has no GPU although it would use
/// one that is on the bus. It costs nothing unless there is such a GPU. A
/// vendor's mask is taken as meant, unless the program has run a GPU selector.
std::optional<std::string> describeMissingGpu(const Resolution &Resolved,
                                              bool RanGpuSelector);

} // namespace syclect

#endif
