// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Learns from a process that fails because DPC++ refused one of its kernels.

#ifndef SYCLECT_PRELOAD_FAILURES_H
#define SYCLECT_PRELOAD_FAILURES_H

#include "preload/ProcessPlan.h"

namespace syclect {

/// To be called once the SYCL runtime has asked for the plan.
void watchForRefusals(const ProcessPlan &Made);

/// The program has gone on to other work, so the last refusal teaches nothing.
void noteSurvival() noexcept;

} // namespace syclect

#endif
