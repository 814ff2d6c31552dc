// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The causes of missing devices, each with its fix.

#include "doctor/Examinations.h"
#include "support/Cache.h"
#include "support/Text.h"

#include <algorithm>

namespace syclect {

static void examineCache(Findings &Found) {
  if (Expected<FileDescriptor> Folder = openCacheFolder("scan"); !Folder)
    Found.push_back(
        {"cache",
         "every start scans the drivers anew: " + Folder.error().Message,
         "set XDG_CACHE_HOME to a folder that only you can write to",
         /*IsFault=*/false});
}

std::vector<Finding> diagnose(const Resolution &Resolved) {
  const Inventory &Machine = Resolved.Machine;
  Findings Found;
  examineHardware(Machine, Found);
  examineDrivers(Machine, Found);
  examineStack(Resolved, Found);
  examineChoices(Resolved, Found);
  if (Machine.Devices.empty() &&
      !std::ranges::count(Machine.StackFaults, StackFault::Other,
                          &StackFault::What) &&
      std::ranges::none_of(Found, &Finding::IsFault))
    Found.push_back(
        {"no-driver",
         Machine.Drivers.empty()
             ? "no OpenCL, Level Zero, CUDA or HIP driver is installed"
             : "no installed driver has a device on this machine",
         "install your GPU's compute driver or, for the CPU, "
         "intel-oneapi-runtime-opencl or PoCL"});
  examineCache(Found);

  Findings Sorted;
  for (bool IsFault : {true, false})
    for (const Finding &Entry : Found)
      if (Entry.IsFault == IsFault)
        Sorted.push_back({Entry.Name, printable(Entry.Cause),
                          printable(Entry.Fix), IsFault, Entry.AlreadyTold});
  return Sorted;
}

} // namespace syclect
