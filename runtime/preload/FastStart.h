// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Spares a program the OpenCL drivers if it cannot reach them. DPC++ 2025
/// lists its Level Zero devices before it starts the OpenCL loader. So when the
/// loader asks for its drivers, it is known whether the program's GPU works in
/// this very process. Under a release with the other order, all are loaded.

#ifndef SYCLECT_PRELOAD_FASTSTART_H
#define SYCLECT_PRELOAD_FASTSTART_H

#include <string>

namespace syclect {

/// Takes a std::vector<sycl::device> that the libsycl at the path Library has
/// made for itself.
void noteInnerList(const void *List, const std::string &Library) noexcept;

/// Whether the OpenCL loader is to load no driver. The first answer stands.
bool skipsOpenCL();

/// DPC++ asks the loader only once. So if a selector of the program's own turns
/// up after all, all that can be done is to say so.
void noteOwnSelector() noexcept;

} // namespace syclect

#endif
