// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The numbers of sycl::aspect in DPC++, which are part of its ABI.

#ifndef SYCLECT_PROGRAM_ASPECTS_H
#define SYCLECT_PROGRAM_ASPECTS_H

#include <cstdint>
#include <string>

namespace syclect {

/// "fp64" for 6. An aspect that neither a kernel uses nor a scan reports is
/// called by its number: "aspect_85".
std::string dpcppAspectName(uint32_t Number);

} // namespace syclect

#endif
