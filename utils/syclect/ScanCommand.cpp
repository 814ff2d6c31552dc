// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect scan.

#include "Machine.h"
#include "Output.h"
#include "model/MachineFile.h"

#include <cstdio>

int syclect::tool::scan(const MachineOptions &Options) {
  // The file outlives any cache, so it is worth asking the drivers.
  Expected<Inventory> Machine =
      machineFor({.Program = Options.Program, .Rescan = true});
  if (!Machine)
    return fail(Machine.error());
  std::fputs(writeMachineFile(*Machine).c_str(), stdout);
  tellEnvironment(Options, *Machine);
  tellTroubles(*Machine);
  return Success;
}
