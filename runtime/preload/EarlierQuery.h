// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The traces of a device query that was made without us.

#ifndef SYCLECT_PRELOAD_EARLIERQUERY_H
#define SYCLECT_PRELOAD_EARLIERQUERY_H

#include <string>
#include <vector>

namespace syclect {

/// Whether a SYCL runtime, a loader or a driver has started in this process.
/// Merely to load one does not start it.
bool devicesWereQueried();

/// The paths of the loaded libraries that need one of those, directly or not.
std::vector<std::string> librariesThatUseDevices();

} // namespace syclect

#endif
