// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Where Syclect's own files are. The build tree and an installed tree have one
/// shape, and either may be moved.

#ifndef SYCLECT_SUPPORT_INSTALLATION_H
#define SYCLECT_SUPPORT_INSTALLATION_H

#include <string>
#include <string_view>

namespace syclect {

/// The absolute path of the executable or library that holds this code.
std::string ownPath();

/// The absolute path of, say, "libexec/syclect-scan" under our prefix.
std::string installedFile(std::string_view Relative);

} // namespace syclect

#endif
