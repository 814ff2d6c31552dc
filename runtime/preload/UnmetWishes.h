// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Tells of the wishes that are out of the plan's reach.

#ifndef SYCLECT_PRELOAD_UNMETWISHES_H
#define SYCLECT_PRELOAD_UNMETWISHES_H

namespace syclect {

/// The code at Caller is about to open this library in another namespace, where
/// nothing asks us.
void noteOtherNamespace(const char *Path, const void *Caller) noexcept;

/// Looks for the declarations of libraries that were loaded after the plan was
/// made.
void tellLateDeclarations() noexcept;

} // namespace syclect

#endif
