// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// GPUs that this machine need not have. gpus.json is a machine file with what
/// each one's architecture fixes.

#ifndef SYCLECT_VERIFY_PROFILES_H
#define SYCLECT_VERIFY_PROFILES_H

#include "model/Device.h"
#include "support/Expected.h"

namespace syclect {

struct Profile {
  /// Its Id is the profile's name: "arc-a770".
  Device Gpu;
  /// Where its facts come from.
  std::string Source;
};

/// Takes the names of profiles or of their vendors between commas, or "all".
Expected<std::vector<Profile>> profilesNamed(std::string_view List);

} // namespace syclect

#endif
