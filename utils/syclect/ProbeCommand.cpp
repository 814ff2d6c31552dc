// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect probe.

#include "Commands.h"
#include "Output.h"

int syclect::tool::probe(const ProbeOptions &) {
  return fail({"this command is not built yet"});
}
