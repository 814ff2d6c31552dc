// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The plugin's work in a compiler whose insides we must not touch: the job
/// runs as a child, and our own Clang parses the file again.

#ifndef SYCLECT_FRONT_FORWARD_H
#define SYCLECT_FRONT_FORWARD_H

#include "front/FrontendJob.h"

namespace syclect {

/// Set for the children, in which the plugin must do nothing.
inline constexpr const char *InertVariable = "SYCLECT_PLUGIN_INERT";

/// The job's wait status if it was done here. Nothing if it is left to the
/// compiler: it is not our concern, or we have said why we cannot help.
std::optional<int> forward(const FrontendJob &Job);

} // namespace syclect

#endif
