// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The pipeline's inputs for a program that is read, and not run.

#include "resolve/Query.h"

#include "elf/Linker.h"
#include "model/MachineFile.h"
#include "program/Program.h"
#include "stacks/Stack.h"
#include "support/Files.h"
#include "support/System.h"
#include "support/Text.h"

namespace syclect {

static Expected<Inventory> readMachineFile(const std::string &Path) {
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

Settings settingsFor(const Query &Asked) {
  if (Asked.Program.empty())
    return Settings();
  std::vector<std::string> Command = Asked.Arguments;
  Command.insert(Command.begin(), Asked.Program);
  if (Asked.Process)
    Command = commandOf(std::to_string(*Asked.Process));
  Expected<std::string> File = findProgram(Asked.Program);
  return Settings(namesOfProgram(Command, File ? *File : ""));
}

Expected<Resolution> resolve(const Query &Asked) {
  std::vector<std::string> Loaded;
  if (Asked.Process)
    Loaded = librariesOfProcess(*Asked.Process);
  bool HasProgram = !Asked.Program.empty();
  Expected<Workload> Work =
      HasProgram ? workloadOf(Asked.Program, Loaded) : Workload();
  if (!Work)
    return Work.error();
  Wishes Wanted = settingsFor(Asked).wishes(Asked.SupposedRank);
  if (!Asked.MachineFile.empty()) {
    Expected<Inventory> Saved = readMachineFile(Asked.MachineFile);
    if (!Saved)
      return Saved.error();
    return resolve(std::move(*Saved), std::move(*Work), std::move(Wanted),
                   Asked.How);
  }
  Expected<Stack> Software =
      HasProgram ? stackOf(Asked.Program, Loaded) : defaultStack();
  if (!Software)
    return Software.error();
  return resolve(*Software, std::move(*Work), std::move(Wanted), Asked.How);
}

} // namespace syclect
