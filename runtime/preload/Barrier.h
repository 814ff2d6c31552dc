// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one place where failures become a status and a message.

#ifndef SYCLECT_PRELOAD_BARRIER_H
#define SYCLECT_PRELOAD_BARRIER_H

#include <algorithm>
#include <string>
#include <syclect/syclect.h>

namespace syclect {

/// Thrown inside the barrier only.
struct ApiFailure {
  syclect_status Status;
  std::string Message;
};

/// Keeps the text for syclect_error_message, and returns Status.
syclect_status remember(syclect_status Status, const char *Message) noexcept;

struct RequiredPointer {
  RequiredPointer(const auto *Pointer) : IsNull(!Pointer) {}
  bool IsNull;
};

/// Runs the body of a C function, unless one of the Required pointers is null.
template <class Function>
syclect_status guarded(std::initializer_list<RequiredPointer> Required,
                       Function Body) try {
  if (std::ranges::any_of(Required, &RequiredPointer::IsNull))
    return remember(SYCLECT_INVALID_ARGUMENT, "an argument is null");
  Body();
  return SYCLECT_SUCCESS;
} catch (const ApiFailure &Failure) {
  return remember(Failure.Status, Failure.Message.c_str());
} catch (const std::exception &Failure) {
  // Not catch (...), which would also stop the cancellation of a thread.
  return remember(SYCLECT_SYSTEM_ERROR, Failure.what());
}

} // namespace syclect

#endif
