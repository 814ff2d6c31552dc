// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A back end's library inside a helper process. Nothing links to one, so none
/// is needed to build or to start.

#ifndef SYCLECT_SCAN_DRIVERS_LIBRARY_H
#define SYCLECT_SCAN_DRIVERS_LIBRARY_H

#include "model/Device.h"
#include "support/Expected.h"

namespace syclect {

/// Never unloaded: drivers do not survive that.
class Library {
public:
  static Expected<Library> open(const std::string &Name);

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
struct Assignment {
  Backend Kind = Backend::OpenCL;
  /// The loader or, for CUDA and HIP, the vendor's library.
  Library Api;
  std::string DriverLibrary;
  /// The platform, the root's position and those of its parts; empty for a
  /// whole driver.
  std::vector<unsigned> Address;
  /// The arguments that the caller appended.
  std::vector<std::string> Rest;
};

/// Reads main's arguments and loads the library. Call it inside serveJob.
Expected<Assignment> takeAssignment(int Count, char **Arguments);

/// What findOpenCLDevice and its kin say when the address leads nowhere.
Error deviceIsGone();

} // namespace syclect

#endif
