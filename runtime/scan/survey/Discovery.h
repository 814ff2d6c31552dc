// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which drivers the program's loaders would load, and in what order. None is
/// loaded here.

#ifndef SYCLECT_SCAN_SURVEY_DISCOVERY_H
#define SYCLECT_SCAN_SURVEY_DISCOVERY_H

#include "scan/Freshness.h"

#include <set>

namespace syclect {

struct Discovery {
  /// One that cannot even be tried has its fault already.
  std::vector<Driver> Drivers;
  /// The ICD loader puts the platforms with the most devices first.
  bool SortsPlatforms = false;
  /// What would have to change for the list to be another.
  std::vector<WatchedFile> Watched;
};

Discovery discoverDrivers(const Stack &Software,
                          const std::set<Backend> &Backends);

/// Whether dlopen would find the file.
bool isInstalled(const std::string &Library);

} // namespace syclect

#endif
