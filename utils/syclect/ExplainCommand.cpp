// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect explain.

#include "Commands.h"
#include "Output.h"

int syclect::tool::explain(const ExplainOptions &) {
  return fail({"this command is not built yet"});
}
