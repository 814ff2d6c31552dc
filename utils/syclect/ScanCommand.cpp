// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect scan.

#include "Machine.h"
#include "Output.h"
#include "model/MachineFile.h"
#include "resolve/Measurements.h"

#include <cstdio>

int syclect::tool::scan(const Query &Asked) {
  // The file outlives any cache, so it is worth asking the drivers.
  Query Afresh = Asked;
  Afresh.How.Rescan = true;
  Expected<Resolution> Resolved = resolveDevicesFor(Afresh);
  if (!Resolved)
    return fail(Resolved.error());
  Inventory &Machine = Resolved->Machine;
  addCachedSpeeds(Machine);
  std::fputs(writeMachineFile(Machine).c_str(), stdout);
  tellEnvironment(Asked, Machine);
  tellTroubles(Machine);
  return Success;
}
