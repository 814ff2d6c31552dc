// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What DPC++'s exceptions say when it refuses a kernel for a device.

#ifndef SYCLECT_STACKS_REFUSALS_H
#define SYCLECT_STACKS_REFUSALS_H

#include "model/Need.h"

namespace syclect {

/// The need that an exception's text says was not met; absent for any other
/// exception. A FailedBuild in it has no Builder yet.
std::optional<Need> needInRefusal(std::string_view Text);

} // namespace syclect

#endif
