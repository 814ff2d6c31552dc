// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one plan of this process.

#ifndef SYCLECT_PRELOAD_PROCESSPLAN_H
#define SYCLECT_PRELOAD_PROCESSPLAN_H

#include "plan/Choice.h"
#include "steer/Steering.h"

#include <atomic>
#include <functional>

namespace syclect {

/// Its machine has only the back ends that the selector can reach, if those
/// leave a device.
struct ProcessPlan : Resolution {
  Steering Steered;
  /// Set if the machine could not be scanned. Nothing is steered then.
  std::optional<Error> Fault;
  /// The variables of the wishes and of the assignments as they were, with ""
  /// for unset.
  std::map<std::string_view, std::string> Variables;
  /// The paths of the modules whose records and declarations it has read.
  std::set<std::string> ModulesWithNotes;
  /// Whether code besides the SYCL runtime may use the drivers.
  bool HasOtherUsers = true;
  const std::string *OwnPreference = nullptr;
  std::vector<std::string> Messages;
  /// To be told when a queue is made on the new device.
  std::vector<Move> MovesOffHidden;
  mutable std::atomic<bool> WasTold = false, MaskWasRead = false;
  /// The plan that this one replaced. Its readers may still hold it.
  const ProcessPlan *Previous = nullptr;

  /// Whether a SYCL runtime is loaded whose first query comes to us, as its
  /// reading of the selector.
  bool isAskedBySycl() const;
  /// Whether the program has changed one of those variables since.
  bool hasChanged(std::string_view Variable) const;
};

/// Made, and told on stderr, by the first call; it lives as long as the
/// process. Safe in any thread, and under the dynamic linker's lock.
const ProcessPlan &processPlan();

/// The same, for a loader or a driver of that back end.
const ProcessPlan &processPlanFor(Backend Api);

/// Shows the plan that a query would get now, without fixing or telling it.
void withPlanFor(Backend Api,
                 const std::function<void(const ProcessPlan &)> &Use);

/// As processPlan, for a SYCL runtime's first query. If something else had
/// fixed the plan (say MPI_Init, which may list OpenCL devices), and the
/// program has since set its selector or loaded the runtime, the plan is made
/// again.
const ProcessPlan &processPlanForSycl();

/// For a program that runs a GPU selector. Says nothing if the plan keeps a
/// GPU, or if its own messages have named the cause.
void tellWhyNoGpu(const ProcessPlan &Made);

/// False if a plan could neither set a mask nor have anything to say.
bool hasAnyWish();

/// Null if nothing has asked for a device yet.
const ProcessPlan *existingPlan();

/// False while there is no plan, or a SYCL runtime that is loaded will still
/// get a new one.
bool isPlanFixed();

/// For syclect_prefer. False if the plan is fixed.
bool setOwnPreference(const std::string &Text);

/// From then on, no plan is made again.
bool syclHasAsked();

} // namespace syclect

#endif
