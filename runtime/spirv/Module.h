// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A SPIR-V module that SPIRV-Tools accepts, and what its kernels need.

#ifndef SYCLECT_SPIRV_MODULE_H
#define SYCLECT_SPIRV_MODULE_H

#include "model/Workload.h"
#include "support/Expected.h"

namespace syclect::spirv {

inline constexpr size_t MaxModuleBytes = 64 << 20;

struct Module {
  /// What was validated: in this machine's byte order, and without hints.
  std::string Binary;
  /// The entry points, by the names that a driver knows them by.
  std::vector<Kernel> Kernels;
};

/// Whether the bytes start with SPIR-V's magic number, in either byte order.
bool isModule(std::string_view Bytes);

/// Refuses an invalid module, with the validator's reason.
Expected<Module> parseModule(std::string_view Bytes);

/// The same for a file, which the error and each kernel's Binary name.
Expected<Module> readModule(const std::string &Path);

} // namespace syclect::spirv

#endif
