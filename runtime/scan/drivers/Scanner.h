// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What each back end gives the scan. All of it runs in helper processes.

#ifndef SYCLECT_SCAN_DRIVERS_SCANNER_H
#define SYCLECT_SCAN_DRIVERS_SCANNER_H

#include "scan/FreeMemory.h"
#include "scan/Freshness.h"
#include "scan/drivers/Library.h"
#include "support/Process.h"

namespace syclect {

struct Discovery {
  /// In their loader's order. One that cannot even be tried has its fault
  /// already.
  std::vector<Driver> Drivers;
  IcdLoader OpenCLLoader;
  /// What would have to change for the list to be another.
  std::vector<WatchedFile> Watched;
};

struct Scanner {
  /// Adds the drivers that the program would load. It loads none.
  void (*Discover)(const Stack &Software, Discovery &Found);
  /// Has the back end's loader see this driver only; null if it has no loader.
  void (*Isolate)(const std::string &DriverLibrary);
  /// Describes that driver's roots. It calls passCheckpoint when it has listed
  /// them, which is as far as any program goes. An error completes "the driver
  /// ...".
  Expected<std::vector<Device>> (*Scan)(const LoadedDriver &Task);
  /// Creates no context, which would take memory itself. Null if the back end
  /// has no such way to ask.
  FreeMemories (*ReadFreeMemory)(const LoadedDriver &Task) = nullptr;
};

#define BACKEND(...)
#define SCANNED_BACKEND(Enumerator, ...)                                       \
  extern const Scanner Enumerator##Scanner;
#include "model/Backends.def"

inline const Scanner &scannerOf(Backend Api) {
  static constexpr std::array Scanners{
#define BACKEND(...)
#define SCANNED_BACKEND(Enumerator, ...) &Enumerator##Scanner,
#include "model/Backends.def"
  };
  return *Scanners.at(size_t(Api));
}

} // namespace syclect

#endif
