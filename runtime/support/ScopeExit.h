// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Runs a function when a scope is left, by whatever way.

#ifndef SYCLECT_SUPPORT_SCOPEEXIT_H
#define SYCLECT_SUPPORT_SCOPEEXIT_H

#include <utility>

namespace syclect {

template <class Function> class [[nodiscard]] ScopeExit {
public:
  explicit ScopeExit(Function Action) : Action(std::move(Action)) {}
  ScopeExit(const ScopeExit &) = delete;
  ~ScopeExit() { Action(); }

private:
  Function Action;
};

} // namespace syclect

#endif
