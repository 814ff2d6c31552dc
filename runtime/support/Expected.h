// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A value, or a sentence that says why there is none.

#ifndef SYCLECT_SUPPORT_EXPECTED_H
#define SYCLECT_SUPPORT_EXPECTED_H

#include <string>
#include <utility>
#include <variant>

namespace syclect {

/// The message names the cause. It starts in lower case, has no final period
/// and no "syclect:" prefix, so that callers can build on it.
struct Error {
  std::string Message;
};

template <class T = std::monostate> class [[nodiscard]] Expected {
public:
  Expected() = default;
  Expected(T Value) : Storage(std::move(Value)) {}
  Expected(Error Failure) : Storage(std::move(Failure)) {}

  explicit operator bool() const { return Storage.index() == 0; }
  T &operator*() { return std::get<0>(Storage); }
  const T &operator*() const { return std::get<0>(Storage); }
  T *operator->() { return &**this; }
  const T *operator->() const { return &**this; }
  const Error &error() const { return std::get<1>(Storage); }

private:
  std::variant<T, Error> Storage;
};

} // namespace syclect

#endif
