// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect env.

#include "Commands.h"
#include "Output.h"

int syclect::tool::env(const EnvOptions &) {
  return fail({"this command is not built yet"});
}
