// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A back end's library inside a helper process. Nothing links to one, so none
/// is needed to build or to start.

#ifndef SYCLECT_SCAN_DRIVERS_LIBRARY_H
#define SYCLECT_SCAN_DRIVERS_LIBRARY_H

#include "scan/DriverJob.h"

namespace syclect {

/// Never unloaded: drivers do not survive that.
class Library {
public:
  /// Libraries that it needs and does not find are taken from beside the SYCL
  /// runtime, since the program may have loaded them from there.
  static Expected<Library> open(const std::string &Name, const Stack &Software,
                                unsigned Depth = 0);

  std::string path() const;
  void *handle() const { return Handle; }

  /// Null if the library lacks it.
  void *find(const char *Symbol) const;
  /// Throws if the library lacks it, which serveJob turns into a failure.
  void *require(const char *Symbol) const;

private:
  void *Handle = nullptr;
};

/// A declared function of the library: SYCLECT_CALL(Api, clFinish)(Queue).
#define SYCLECT_CALL(Api, Function)                                            \
  reinterpret_cast<decltype(&(Function))>((Api).require(#Function))

/// What driverJob or deviceJob asked of this process.
struct LoadedDriver {
  Stack Software;
  Backend Kind = Backend::OpenCL;
  /// The loader or, for CUDA and HIP, the vendor's library.
  Library Api;
  std::string DriverLibrary;
  /// The platform, the root's position and those of its parts; empty for a
  /// whole driver.
  std::vector<unsigned> Address;
};

/// Loads the library.
Expected<LoadedDriver> loadDriver(const DriverOrder &Order);

/// The library of that name beside the SYCL runtime or its adapters; empty if
/// there is none.
std::string findBesideRuntime(const std::string &Name, const Stack &Software);

/// Loads libraries that may need each other, in any order that works.
void loadAll(std::vector<std::string> Paths);

/// Whether dlopen would find the file.
bool isInstalled(const std::string &Library);

/// Throws "failed to start (cuInit gave error 803)".
[[noreturn]] void throwStartFailure(std::string_view Function, int Code);

/// OpenCL's errors are negative, CUDA's small, and Level Zero's are known in
/// hexadecimal.
std::string spellErrorCode(int Code);

/// What findOpenCLDevice and its kin say when the address leads nowhere.
Error deviceIsGone();

} // namespace syclect

#endif
