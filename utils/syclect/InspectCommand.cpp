// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect inspect.

#include "Commands.h"
#include "Output.h"

int syclect::tool::inspect(const InspectOptions &) {
  return fail({"this command is not built yet"});
}
