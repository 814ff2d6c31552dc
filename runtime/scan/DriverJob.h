// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for helpers that see one driver only, as the program's stack would
/// load it. drivers/Library.h is the helper's side.

#ifndef SYCLECT_SCAN_DRIVERJOB_H
#define SYCLECT_SCAN_DRIVERJOB_H

#include "model/Inventory.h"
#include "support/Process.h"

namespace syclect {

inline constexpr std::string_view ScanHelper = "libexec/syclect-scan";

/// Helper is a path under our prefix. It finds libraries where the program
/// would, and inherits neither our preload nor our OpenCL layer.
Job helperJob(std::string_view Helper, const Stack &Software);

/// The same, with only this driver to be seen.
Job driverJob(std::string_view Helper, const Stack &Software,
              const Driver &Source);

/// The same, for one root or part. Arguments of its own may be appended.
Job deviceJob(std::string_view Helper, const Inventory &Machine,
              const Device &Target);

/// The user's LD_PRELOAD or OPENCL_LAYERS, without Syclect's own library.
std::optional<std::string> withoutOurLibrary(std::string_view Variable);

/// The library that a back end is called through: its loader, if it has one.
std::string apiLibrary(const Stack &Software, const Driver &Source);

/// How long one driver may take to list its devices.
std::chrono::seconds scanDeadline();

} // namespace syclect

#endif
