// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Cuts one kernel out of a module, to tell whether it builds by itself.

#ifndef SYCLECT_SPIRV_ISOLATE_H
#define SYCLECT_SPIRV_ISOLATE_H

#include <optional>
#include <string>
#include <string_view>

namespace syclect::spirv {

/// The module without the functions that the kernel does not reach. Absent
/// unless the bytes are a module that can be parsed and has that kernel.
std::optional<std::string> isolateKernel(std::string_view Module,
                                         std::string_view Kernel);

} // namespace syclect::spirv

#endif
