// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Digests for keys that are stored.

#include "support/Digest.h"

#include <fmt/core.h>

// Header-only, so that no further library is loaded into the host program.
#define XXH_INLINE_ALL
#include <xxhash.h>

std::string syclect::digestOf(std::string_view Bytes) {
  XXH128_hash_t Hash =
      XXH3_128bits(Bytes.empty() ? "" : Bytes.data(), Bytes.size());
  return fmt::format("{:016x}{:016x}", Hash.high64, Hash.low64);
}
