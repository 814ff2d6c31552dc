// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a driver's log of a failed build tells.

#ifndef SYCLECT_PROBE_BUILDLOG_H
#define SYCLECT_PROBE_BUILDLOG_H

#include <string>
#include <string_view>

namespace syclect {

/// The line that best names the cause, made fit for a message. It may be empty.
std::string causeInBuildLog(std::string_view Log);

/// Whether it names a function that DPC++ links in as it launches a kernel.
bool lacksDeviceLibrary(std::string_view Log);

} // namespace syclect

#endif
