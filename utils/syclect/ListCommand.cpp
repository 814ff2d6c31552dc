// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect list.

#include "Commands.h"
#include "Output.h"

int syclect::tool::list(const ListOptions &) {
  return fail({"this command is not built yet"});
}
