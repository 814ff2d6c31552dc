// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What became of one kernel on one device, and the job that finds out.
/// helper/VerifyMain.cpp is the other side.

#ifndef SYCLECT_VERIFY_KERNELBUILD_H
#define SYCLECT_VERIFY_KERNELBUILD_H

#include "scan/DriverJob.h"

namespace syclect {

struct KernelBuild {
  enum Kind {
    /// The attempt came to no end, and is not kept.
    Unknown,
    Built,
    /// DPC++ has no code for the device, or finds a requirement unmet.
    Incompatible,
    Failed,
    Crashed,
    /// It failed in a way in which a launch need not.
    Doubtful,
    /// It builds by itself, but DPC++ builds it with one that does not.
    Obstructed,
  };
  Kind What = Unknown;
  std::string Cause;

  std::optional<uint64_t> WorkGroupSize, PreferredMultiple, SubGroupSize;
  /// In bytes. The local memory is without that of accessors.
  std::optional<uint64_t> LocalMemory, PrivateMemory, SpilledMemory;

  bool isCertainFailure() const {
    return What == Failed || What == Crashed || What == Obstructed;
  }

  auto fields() {
    return std::tie(What, Cause, WorkGroupSize, PreferredMultiple, SubGroupSize,
                    LocalMemory, PrivateMemory, SpilledMemory);
  }
};

/// The answer is a KernelBuild for each symbol. The job's checkpoint counts as
/// passed for as long as the driver builds.
struct BuildOrder {
  DriverOrder Driver;
  std::string DeviceName;
  /// How many devices of that name DPC++ lists before it, with this driver
  /// alone.
  unsigned Namesakes = 0;
  std::string Binary;
  /// The program's other binaries, whose device functions it may import.
  std::vector<std::string> Others;
  std::vector<std::string> Symbols;
  /// There is one symbol, and it is to be cut out of its image.
  bool Alone = false;

  auto fields() {
    return std::tie(Driver, DeviceName, Namesakes, Binary, Others, Symbols,
                    Alone);
  }
};

} // namespace syclect

#endif
