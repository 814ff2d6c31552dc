// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds the machine's drivers and devices. No driver is loaded into the
/// calling process, and a cache spares most calls the helpers.

#ifndef SYCLECT_SCAN_SCAN_H
#define SYCLECT_SCAN_SCAN_H

#include "scan/DriverJob.h"
#include "scan/Freshness.h"

#include <set>

namespace syclect {

inline constexpr const char *ScanFolder = "scan";

struct ScanOptions {
  /// The drivers of other back ends are not touched.
  std::set<Backend> Backends{ScannedBackends.begin(), ScannedBackends.end()};
  /// Asks the drivers even if the cache has an answer, and outdates this host's
  /// entries for all other stacks and variables.
  bool Rescan = false;
  /// Also asks the program's SYCL runtime, to fill Inventory::StackFaults.
  /// Otherwise it is asked only where something looks wrong.
  bool AskRuntime = false;
};

/// The input of the helper's job "survey".
struct SurveyOrder {
  Stack Software;
  std::vector<Backend> Backends;
  bool AskRuntime = false;
  /// LD_PRELOAD, for the processes that load drivers. The survey does without.
  std::optional<std::string> Preloads;
  /// The cache's key, and the file of this host's last rescan. With them the
  /// helper can store a later answer of a slow driver by itself.
  std::string Key;
  WatchedFile Rescans;

  auto fields() {
    return std::tie(Software, Backends, AskRuntime, Preloads, Key, Rescans);
  }
};

/// A broken driver is no error: it is in the inventory, with its fault. An
/// error means that nothing is known, because the helper could not be run.
Expected<Inventory> scanMachine(const Stack &Software,
                                const ScanOptions &Options = {});

} // namespace syclect

#endif
