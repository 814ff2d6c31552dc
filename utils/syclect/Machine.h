// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The machine that a command looks at.

#ifndef SYCLECT_TOOL_MACHINE_H
#define SYCLECT_TOOL_MACHINE_H

#include "Commands.h"
#include "model/Inventory.h"
#include "model/Workload.h"
#include "settings/Settings.h"
#include "support/Expected.h"

namespace syclect::tool {

/// The saved machine, or else this one through the program's or default stack.
Expected<Inventory> machineFor(const MachineOptions &Options,
                               const Workload &Work = {});

Settings settingsFor(const MachineOptions &Options);

/// Those of Options.Process.
std::vector<std::string> loadedLibraries(const MachineOptions &Options);

/// "DPC++ in /opt/intel/oneapi/compiler/2025.3/lib".
std::string describe(const Stack &Software);

/// For a command whose output has no place to say that it took the active
/// Python environment.
void tellEnvironment(const MachineOptions &Options, const Inventory &Machine);

/// Tells on stderr which drivers have a fault, and the scan's warnings.
void tellTroubles(const Inventory &Machine);

} // namespace syclect::tool

#endif
