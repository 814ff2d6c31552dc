// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The machine that a command looks at.

#include "Machine.h"

#include "Output.h"
#include "model/MachineFile.h"
#include "program/Program.h"
#include "scan/Scan.h"
#include "stacks/Stack.h"
#include "support/Files.h"
#include "support/Text.h"

namespace syclect::tool {

static Expected<Inventory> readMachine(const std::string &Path) {
  Expected<std::string> Text =
      readFile(Path == "-" ? "/dev/stdin" : Path, MaxMachineFileSize);
  if (!Text)
    return Text.error();
  Expected<Inventory> Machine = parseMachineFile(*Text);
  if (!Machine)
    return Error{printable(Path) + ": " + Machine.error().Message};
  addTraits(Machine->Software);
  return Machine;
}

Expected<Inventory> machineFor(const MachineOptions &Options) {
  if (!Options.File.empty())
    return readMachine(Options.File);
  Expected<Stack> Software =
      Options.Program.empty() ? defaultStack() : stackOf(Options.Program);
  if (!Software)
    return Software.error();
  return scanMachine(
      *Software, {.Rescan = Options.Rescan, .AskRuntime = Options.AskRuntime});
}

std::string describe(const Stack &Software) {
  if (Software.Runtime != SyclRuntime::None)
    return std::string(nameOf(Software.Runtime)) + " in " +
           printable(folderOf(Software.RuntimeLibrary));
  if (!Software.OpenCLLoader.empty())
    return "the loaders in " + printable(folderOf(Software.OpenCLLoader));
  return "the system's loaders";
}

void tellTroubles(const Inventory &Machine) {
  for (const Driver &Source : Machine.Drivers)
    if (Source.isBroken())
      tell(printable("left out the driver " + Source.Library + ", which " +
                     Source.Fault->Message));
    else if (Source.Fault)
      tell(printable((Source.mayHaveMore()
                          ? "cannot list the devices of the driver " +
                                Source.Library + ", which "
                          : "the driver " + Source.Library + " ") +
                     Source.Fault->Message));
  for (const StackFault &Fault : Machine.StackFaults)
    tell(printable(Fault.Cause));
  for (const std::string &Warning : Machine.Warnings)
    tell(printable(Warning));
}

} // namespace syclect::tool
