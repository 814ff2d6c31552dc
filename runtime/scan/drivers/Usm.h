// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a driver's bits for one kind of USM mean. Level Zero and Intel's OpenCL
/// extension give them the same values.

#ifndef SYCLECT_SCAN_DRIVERS_USM_H
#define SYCLECT_SCAN_DRIVERS_USM_H

#include "model/Device.h"

#include <fmt/format.h>

namespace syclect {

/// Kind is "host", "device", "shared" or "system".
inline void addUsmAspects(std::string_view Kind, uint64_t Bits,
                          Device &Result) {
  constexpr uint64_t Access = 1, Atomic = 2, ConcurrentAtomic = 8;
  Result.Aspects[fmt::format("usm_{}_allocations", Kind)] = Bits & Access;
  // With only the first of the two, DPC++ denies the aspect, yet a kernel works
  // as long as the host waits for it. So the aspect stays unknown.
  bool HasSomeAtomics = (Bits & Atomic) && !(Bits & ConcurrentAtomic);
  if ((Kind == "host" || Kind == "shared") && !HasSomeAtomics)
    Result.Aspects[fmt::format("usm_atomic_{}_allocations", Kind)] =
        Bits & ConcurrentAtomic;
}

} // namespace syclect

#endif
