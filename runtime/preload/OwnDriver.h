// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one driver that is scanned inside the program.

#ifndef SYCLECT_PRELOAD_OWNDRIVER_H
#define SYCLECT_PRELOAD_OWNDRIVER_H

#include "scan/Scan.h"

namespace syclect {

/// A first start would load its driver twice: in the helper, then in the
/// program. So it is asked here where the helper could spare the program
/// nothing: the machine has no GPU, and its one OpenCL driver came with the
/// SYCL runtime, as did the loader. Absent in any other case.
std::optional<KnownDriver> scanOwnDriver(const Stack &Software);

} // namespace syclect

#endif
