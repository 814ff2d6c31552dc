// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The device images that DPC++ links into a binary. Their properties are what
/// its runtime holds against a device before it launches a kernel.

#ifndef SYCLECT_STACKS_IMAGES_H
#define SYCLECT_STACKS_IMAGES_H

#include "elf/Elf.h"
#include "model/Need.h"
#include "stacks/Dpcpp.h"

namespace syclect {

struct Image {
  /// "spir64", "spir64_gen", "nvptx64".
  std::string Target;
  /// Mangled.
  std::vector<std::string> Kernels;
  /// Shared by all its kernels. Compilers before 2023 do not state them.
  std::optional<std::vector<Need>> Needs;

  /// Whether one of the user's kernels in it is known to need nothing.
  bool hasPlainKernel() const;
};

/// For a linked binary that calls __sycl_register_lib. With OnlyPlainKernel, if
/// a kernel needs nothing, it gives that one alone, and empty images that name
/// the targets. The error completes "its device images ...".
Expected<std::vector<Image>> readImages(const Elf &Binary,
                                        const DpcppRelease &Release,
                                        bool OnlyPlainKernel = false);

} // namespace syclect

#endif
