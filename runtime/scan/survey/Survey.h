// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The whole scan: find the drivers, ask each in a process of its own, and
/// make one inventory of their answers.

#ifndef SYCLECT_SCAN_SURVEY_SURVEY_H
#define SYCLECT_SCAN_SURVEY_SURVEY_H

#include "scan/Freshness.h"
#include "support/Expected.h"

#include <set>

namespace syclect {

/// What the process for one driver answers.
struct DriverReport {
  std::vector<Device> Devices;
  /// The libraries that were loaded by the end.
  std::vector<std::string> Files;
  /// The names of those that the driver read.
  std::vector<std::string> Variables;
};

template <class Visitor> void forEachField(DriverReport &Value, Visitor Visit) {
  Visit("devices", Value.Devices);
  Visit("files", Value.Files);
  Visit("variables", Value.Variables);
}

Expected<Snapshot> survey(const Stack &Software,
                          const std::set<Backend> &Backends);

} // namespace syclect

#endif
