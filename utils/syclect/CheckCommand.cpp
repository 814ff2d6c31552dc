// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect check.

#include "Commands.h"
#include "Output.h"

int syclect::tool::check(const std::vector<std::string> &) {
  return fail({"this command is not built yet"});
}
