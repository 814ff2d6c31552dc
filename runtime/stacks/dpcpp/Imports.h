// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a binary might do, judged by what it takes from DPC++'s libsycl.

#ifndef SYCLECT_STACKS_DPCPP_IMPORTS_H
#define SYCLECT_STACKS_DPCPP_IMPORTS_H

#include "elf/Elf.h"
#include "stacks/Evidence.h"
#include "stacks/dpcpp/Dpcpp.h"

#include <set>

namespace syclect {

/// What follows "sycl::_V1::" in a function's or a vtable's mangled name. Empty
/// for a name outside that namespace.
std::string_view nameInSycl(std::string_view Symbol);

struct StandardSelector {
  /// Absent for the default one.
  std::optional<DeviceType> Type;
};

/// Takes the symbol of a function, such as gpu_selector_v.
std::optional<StandardSelector> standardSelectorNamed(std::string_view Symbol);

/// Without ReadsCalls, which is for libraries, its code is not searched for the
/// aspects that it asks about, and it may ask about any.
Imports readImports(const Elf &Binary, const DpcppRelease &Release,
                    bool ReadsCalls = true);

} // namespace syclect

#endif
