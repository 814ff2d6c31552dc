// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What most commands start from.

#include "Session.h"

#include "Machine.h"
#include "Output.h"
#include "program/Program.h"
#include "resolve/Measurements.h"

namespace syclect::tool {

Expected<Session> openSession(const MachineOptions &Options) {
  Expected<Workload> Work =
      Options.Program.empty()
          ? Workload()
          : workloadOf(Options.Program, loadedLibraries(Options));
  if (!Work)
    return Work.error();
  Expected<Inventory> Machine = machineFor(Options, *Work);
  if (!Machine)
    return Machine.error();
  return Session{.Machine = std::move(*Machine),
                 .Work = std::move(*Work),
                 .Given = settingsFor(Options),
                 .IsThisMachine = Options.File.empty()};
}

Plan Session::plan() {
  if (IsThisMachine)
    return measureAndPlan(Machine, Wishes, Work, tell);
  Plan Decision = makePlan(Machine, Wishes, Work);
  if (!Decision.WantsSpeeds.empty())
    Decision.Messages.emplace_back("the machine file lacks speeds; run "
                                   "'syclect probe' before 'syclect scan'");
  return Decision;
}

ExitCode exitCodeOf(const Plan &Decision) {
  if (Decision.Refused)
    return BadInput;
  return Decision.leavesNothing() ? Negative : Success;
}

} // namespace syclect::tool
