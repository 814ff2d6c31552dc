// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect doctor.

#include "Commands.h"
#include "Output.h"

int syclect::tool::doctor(const DoctorOptions &) {
  return fail({"this command is not built yet"});
}
