// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect check and syclect lsp.

#include "Commands.h"
#include "Output.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Spawn.h"

#include <unistd.h>

int syclect::tool::check(const std::vector<std::string> &Arguments) {
  std::string Tool = installedFile("libexec/syclect-check");
  if (!exists(Tool))
    return fail({"'" + Arguments[0] +
                 "' comes with the plugin, which is not installed: "
                 "there is no " +
                 Tool});
  std::vector<std::string> Command = Arguments;
  Command.insert(Command.begin(), Tool);
  execv(Tool.c_str(), pointersTo(Command).data());
  return fail(systemError("cannot run " + Tool));
}
