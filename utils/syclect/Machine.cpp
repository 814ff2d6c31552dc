// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The machine that a command looks at.

#include "Machine.h"

#include "Output.h"
#include "elf/Linker.h"
#include "model/MachineFile.h"
#include "program/Program.h"
#include "resolve/SpareDriver.h"
#include "scan/Scan.h"
#include "stacks/Stack.h"
#include "support/Files.h"
#include "support/System.h"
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

std::vector<std::string> loadedLibraries(const MachineOptions &Options) {
  return Options.Process ? librariesOfProcess(*Options.Process)
                         : std::vector<std::string>();
}

Settings settingsFor(const MachineOptions &Options) {
  if (Options.Program.empty())
    return Settings();
  std::vector<std::string> Command = Options.Arguments;
  Command.insert(Command.begin(), Options.Program);
  if (Options.Process)
    Command = commandOf(std::to_string(*Options.Process));
  Expected<std::string> File = findProgram(Options.Program);
  return Settings(namesOfProgram(Command, File ? *File : ""));
}

Expected<Inventory> machineFor(const MachineOptions &Options,
                               const Workload &Work) {
  if (!Options.File.empty())
    return readMachine(Options.File);
  Expected<Stack> Software =
      Options.Program.empty()
          ? defaultStack()
          : stackOf(Options.Program, loadedLibraries(Options));
  if (!Software)
    return Software.error();
  ScanOptions How{.Rescan = Options.Rescan, .AskRuntime = Options.AskRuntime};
  Expected<Inventory> Machine = scanMachine(*Software, How);
  if (Machine)
    offerSpareDriver(*Machine, settingsFor(Options).request(), Work, How);
  return Machine;
}

static std::string describeLibraries(const Stack &Software) {
  if (Software.Runtime != SyclRuntime::None)
    return std::string(nameOf(Software.Runtime)) + " in " +
           folderOf(Software.RuntimeLibrary);
  if (!Software.OpenCLLoader.empty())
    return "the loaders in " + folderOf(Software.OpenCLLoader);
  return "the system's loaders";
}

std::string describe(const Stack &Software) {
  std::string Text = describeLibraries(Software);
  if (!Software.PythonEnvironment.empty())
    Text += " (Python environment " + Software.PythonEnvironment + ")";
  return printable(Text);
}

void tellEnvironment(const MachineOptions &Options, const Inventory &Machine) {
  if (Options.Program.empty() && !Machine.Software.PythonEnvironment.empty())
    tell("using the active Python environment " +
         printable(Machine.Software.PythonEnvironment));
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
  if (!Machine.Offer.empty())
    tell(printable(Machine.Offer));
}

} // namespace syclect::tool
