// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect scan.

#include "Machine.h"
#include "Output.h"
#include "model/MachineFile.h"
#include "resolve/Measurements.h"

#include <cstdio>

int syclect::tool::scan(const MachineOptions &Options) {
  // The file outlives any cache, so it is worth asking the drivers.
  MachineOptions Afresh = Options;
  Afresh.Rescan = true;
  Expected<Inventory> Machine = machineFor(Afresh);
  if (!Machine)
    return fail(Machine.error());
  addCachedSpeeds(*Machine);
  std::fputs(writeMachineFile(*Machine).c_str(), stdout);
  tellEnvironment(Options, *Machine);
  tellTroubles(*Machine);
  return Success;
}
