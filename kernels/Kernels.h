// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The probe kernels, in each form that a driver may take. Embed.cmake writes
/// the table.

#ifndef SYCLECT_KERNELS_KERNELS_H
#define SYCLECT_KERNELS_KERNELS_H

#include <span>
#include <string_view>

namespace syclect {

/// A zero byte follows each form.
struct KernelImage {
  /// The stem of its files: "add", "sub_group_16".
  std::string_view Name;
  /// The kernel's name in the source.
  std::string_view Entry;
  /// What Source is compiled with: "-DSUB_GROUP_SIZE=16".
  std::string_view Options;
  std::string_view Source;
  std::string_view Spirv;
  /// Empty for a required sub-group size, which CUDA has no means to ask for,
  /// and for the variants that only CPUs get.
  std::string_view Ptx;
};

std::span<const KernelImage> kernelImages();

} // namespace syclect

#endif
