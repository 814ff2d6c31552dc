// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Digests for keys that are stored. std::hash will not do for those, since it
/// differs between standard libraries.

#ifndef SYCLECT_SUPPORT_DIGEST_H
#define SYCLECT_SUPPORT_DIGEST_H

#include <string>
#include <string_view>

namespace syclect {

/// 32 hexadecimal digits.
std::string digestOf(std::string_view Bytes);

} // namespace syclect

#endif
