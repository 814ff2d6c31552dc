// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A pointer that one thread fills and others read, without a lock.

#ifndef SYCLECT_PRELOAD_PUBLISHED_H
#define SYCLECT_PRELOAD_PUBLISHED_H

#include <atomic>

// Null unless the host program has that sanitizer.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("default")]] void
__tsan_acquire(const void *);
extern "C" [[gnu::weak, gnu::visibility("default")]] void
__tsan_release(const void *);
// NOLINTEND(readability-identifier-naming)

namespace syclect {

/// This library is not built with ThreadSanitizer, which therefore sees our
/// calls of malloc and memcpy but not our atomics. So it is told of the order
/// that they give.
template <class T> class Published {
public:
  T *load() const { return acquired(Pointer.load()); }

  T *exchange(T *Value) {
    release();
    return acquired(Pointer.exchange(Value));
  }

  /// On failure, Expected is what is there instead.
  bool replace(T *&Expected, T *Value) {
    release();
    bool Replaced = Pointer.compare_exchange_strong(Expected, Value);
    acquired(Expected);
    return Replaced;
  }

  /// Makes Value the head of a list, which is linked through Previous. That
  /// must be null or a value from load().
  template <class Node> void push(Node *Value) {
    while (!replace(Value->Previous, Value)) {
    }
  }

private:
  void release() {
    if (__tsan_release)
      __tsan_release(this);
  }
  T *acquired(T *Value) const {
    if (__tsan_acquire)
      __tsan_acquire(this);
    return Value;
  }

  std::atomic<T *> Pointer;
};

} // namespace syclect

#endif
