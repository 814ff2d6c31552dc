// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// SPIRV-Tools refuses two things that DPC++ emits: the aliasing hints that are
/// in nearly every module, and the forward references in its debug information.
/// Neither changes a result, so both are dropped.

#ifndef SYCLECT_SPIRV_HINTS_H
#define SYCLECT_SPIRV_HINTS_H

#include <spirv-tools/libspirv.h>
#include <vector>

namespace syclect::spirv {

/// Leaves words that do not parse as they are, for the validator to refuse.
void dropHints(spv_const_context Tools, std::vector<uint32_t> &Words);

} // namespace syclect::spirv

#endif
