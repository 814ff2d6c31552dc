// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What most commands start from: a machine, a program and the plan for the
/// two.

#ifndef SYCLECT_TOOL_SESSION_H
#define SYCLECT_TOOL_SESSION_H

#include "Commands.h"
#include "plan/Plan.h"
#include "support/Expected.h"

namespace syclect::tool {

struct Session {
  Inventory Machine;
  /// Empty if no program was named.
  Workload Work;
  /// From the environment.
  Request Wishes;

  /// The plan points into this session.
  Plan plan() const { return makePlan(Machine, Wishes, Work); }
};

Expected<Session> openSession(const MachineOptions &Options,
                              bool PerRank = false);

/// BadInput for a refused plan, Negative for one that leaves no device.
ExitCode exitCodeOf(const Plan &Decision);

} // namespace syclect::tool

#endif
