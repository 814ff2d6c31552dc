// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A short-lived folder of .icd files, the only way to give ocl-icd several
/// drivers. It is not in the cache, so that it works without a home.

#ifndef SYCLECT_APPLY_VENDORFOLDER_H
#define SYCLECT_APPLY_VENDORFOLDER_H

#include "model/Expected.h"

#include <vector>

namespace syclect {

Expected<std::string> makeVendorFolder(const std::vector<std::string> &Drivers);

/// To be called once the loader has read it. It is also called at exit.
void removeVendorFolder() noexcept;

} // namespace syclect

#endif
