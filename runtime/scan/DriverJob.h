// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for helpers that see one driver only, as the program's stack would
/// load it. drivers/Library.h is the helper's side.

#ifndef SYCLECT_SCAN_DRIVERJOB_H
#define SYCLECT_SCAN_DRIVERJOB_H

#include "model/Inventory.h"
#include "os/Process.h"

namespace syclect {

/// Helper is a path under our prefix, such as "libexec/syclect-scan". The job
/// inherits neither our preload nor our OpenCL layer.
Job driverJob(std::string_view Helper, const Stack &Software,
              const Driver &Source);

/// The same, for one root or part. Arguments of its own may be appended.
Job deviceJob(std::string_view Helper, const Inventory &Machine,
              const Device &Target);

} // namespace syclect

#endif
