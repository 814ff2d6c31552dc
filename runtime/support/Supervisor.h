// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The helper's side of a job. Only executables may link it.

#ifndef SYCLECT_SUPPORT_SUPERVISOR_H
#define SYCLECT_SUPPORT_SUPERVISOR_H

#include "support/Process.h"

#include <functional>

namespace syclect {

/// Returns main's status. Work is given the job's input. It runs in a process
/// of its own, which is killed when the deadline passes or the caller goes
/// away.
int serveJob(
    const std::function<Expected<std::string>(const std::string &)> &Work);

} // namespace syclect

#endif
