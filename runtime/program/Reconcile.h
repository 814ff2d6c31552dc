// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Weighs records, device images and imports against each other.

#ifndef SYCLECT_PROGRAM_RECONCILE_H
#define SYCLECT_PROGRAM_RECONCILE_H

#include "program/Binary.h"

namespace syclect {

/// Takes the executable first. Of the kernels that have no record, only the
/// first NameLimit of those that need something are sure to get a name for
/// people; the rest may keep their symbols.
Workload reconcile(std::vector<Binary> Binaries, size_t NameLimit = SIZE_MAX);

} // namespace syclect

#endif
