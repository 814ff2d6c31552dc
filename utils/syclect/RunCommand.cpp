// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect run.

#include "Commands.h"
#include "Output.h"

int syclect::tool::run(const RunOptions &) {
  return fail({"this command is not built yet"});
}
