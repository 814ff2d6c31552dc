// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect scan.

#include "Commands.h"
#include "Output.h"

int syclect::tool::scan(const MachineOptions &) {
  return fail({"this command is not built yet"});
}
