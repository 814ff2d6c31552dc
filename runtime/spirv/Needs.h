// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What each kernel of a SPIR-V module needs. The module's capabilities do not
/// tell: they are the union over all its kernels.

#ifndef SYCLECT_SPIRV_NEEDS_H
#define SYCLECT_SPIRV_NEEDS_H

#include "model/Workload.h"

#include <span>
#include <spirv-tools/libspirv.h>

namespace syclect::spirv {

/// Words must be a valid module, in this machine's byte order.
std::vector<Kernel> findKernels(spv_const_context Tools,
                                std::span<const uint32_t> Words);

} // namespace syclect::spirv

#endif
