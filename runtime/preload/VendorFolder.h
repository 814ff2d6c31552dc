// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A short-lived folder of .icd files that tells an OpenCL loader which drivers
/// to load. It is not in the cache, so that it works without a home.

#ifndef SYCLECT_PRELOAD_VENDORFOLDER_H
#define SYCLECT_PRELOAD_VENDORFOLDER_H

#include "support/Expected.h"

#include <vector>

namespace syclect {

/// Makes one in which a loader finds these .icd files, in this order.
Expected<std::string> vendorFolder(const std::vector<std::string> &IcdFiles);

/// To be called once the loader has read it. It is also called at exit.
void removeVendorFolder() noexcept;

} // namespace syclect

#endif
