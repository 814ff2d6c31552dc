// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The core's side of standing in front of libc.

#ifndef SYCLECT_PRELOAD_INTERPOSE_H
#define SYCLECT_PRELOAD_INTERPOSE_H

#include "preload/Interface.h"

namespace syclect {

/// The library that loaded this one, and its path.
const Front &theFront();
std::string pathOfFront();

inline bool answersGetenv() { return theFront().AnswersGetenv(); }

/// Whether the loaded library at this path calls libc's getenv although ours
/// comes first, as it does if it was loaded under RTLD_DEEPBIND.
bool bypassesOurGetenv(const std::string &Library);

/// Says once why the front does not answer getenv, unless that is as it should
/// be.
void warnGetenvIsNotOurs();

/// Makes it answer, for the runtimes, loaders and drivers that have not yet
/// started. It must not be called if answersGetenv.
Expected<> interposeLate();

} // namespace syclect

#endif
