// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Each thread's last message.

#include "preload/Barrier.h"

#include <cstdlib>
#include <cstring>
#include <pthread.h>

/// A thread_local string would be gone when a static destructor calls us.
static pthread_key_t messageKey() {
  static const pthread_key_t Key = [] {
    pthread_key_t New{};
    pthread_key_create(&New, std::free);
    return New;
  }();
  return Key;
}

syclect_status syclect::remember(syclect_status Status,
                                 const char *Message) noexcept {
  std::free(pthread_getspecific(messageKey()));
  pthread_setspecific(messageKey(), strdup(Message));
  return Status;
}

const char *syclect_error_message() {
  const void *Message = pthread_getspecific(messageKey());
  return Message ? static_cast<const char *>(Message) : "";
}
