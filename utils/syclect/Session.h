// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What most commands start from: a machine, a program and the plan for the
/// two.

#ifndef SYCLECT_TOOL_SESSION_H
#define SYCLECT_TOOL_SESSION_H

#include "Commands.h"
#include "plan/Plan.h"
#include "settings/Settings.h"
#include "support/Expected.h"

namespace syclect::tool {

struct Session {
  Inventory Machine;
  /// Empty if no program was named.
  Workload Work;
  Settings Given;
  Request Wishes = Given.request();
  /// False for a saved machine, on which nothing can be measured.
  bool IsThisMachine = true;

  /// The plan points into this session.
  Plan plan();
};

Expected<Session> openSession(const MachineOptions &Options);

/// BadInput for a refused plan, Negative for one that leaves no device.
ExitCode exitCodeOf(const Plan &Decision);

} // namespace syclect::tool

#endif
