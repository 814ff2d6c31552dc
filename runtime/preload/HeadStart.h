// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Libraries that the program is about to load, and that we load for it.

#ifndef SYCLECT_PRELOAD_HEADSTART_H
#define SYCLECT_PRELOAD_HEADSTART_H

#include "model/Inventory.h"

namespace syclect {

/// A first start would otherwise load its driver twice in a row: in the scan,
/// then in the program. This loads it here while the scan runs, but only where
/// the scan could not spare the program that: the machine has no GPU, and its
/// one OpenCL driver came with the SYCL runtime.
void loadOnlyDriver(const Stack &Software);

/// Under a selector that excludes Level Zero, nothing else would load these,
/// and OpenCL would be lost with them.
void loadWhatLoaderBorrows(const IcdLoader &Loader);

} // namespace syclect

#endif
