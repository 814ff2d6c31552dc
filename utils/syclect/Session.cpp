// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What most commands start from.

#include "Session.h"

#include "Machine.h"
#include "program/Program.h"
#include "steer/Wishes.h"

namespace syclect::tool {

Expected<Session> openSession(const MachineOptions &Options, bool PerRank) {
  Expected<Workload> Work =
      Options.Program.empty()
          ? Workload()
          : workloadOf(Options.Program, loadedLibraries(Options));
  if (!Work)
    return Work.error();
  Expected<Inventory> Machine = machineFor(Options, *Work);
  if (!Machine)
    return Machine.error();
  return Session{std::move(*Machine), std::move(*Work),
                 requestFromEnvironment(PerRank)};
}

ExitCode exitCodeOf(const Plan &Decision) {
  if (Decision.Refused)
    return BadInput;
  return Decision.leavesNothing() ? Negative : Success;
}

} // namespace syclect::tool
