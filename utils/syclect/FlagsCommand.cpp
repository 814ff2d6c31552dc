// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect flags.

#include "Commands.h"
#include "Output.h"

int syclect::tool::flags(const FlagsOptions &) {
  return fail({"this command is not built yet"});
}
