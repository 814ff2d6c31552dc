// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Another thread would not do, since the caller may hold the dynamic linker's
/// lock. Stacks are switched only where there is need: garbage collectors and
/// memory checkers expect a thread on its own.

#include "preload/StackSwitch.h"

#include <cstdint>
#include <exception>
#include <memory>
#include <pthread.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace syclect {

static constexpr size_t Ample = 256 << 10;

static bool hasAmpleStack() {
  // The main thread's grows on demand, and is slow to ask about.
  pthread_attr_t Attributes;
  if (syscall(SYS_gettid) == getpid() ||
      pthread_getattr_np(pthread_self(), &Attributes) != 0)
    return true;
  void *Lowest = nullptr;
  size_t Size = 0;
  pthread_attr_getstack(&Attributes, &Lowest, &Size);
  pthread_attr_destroy(&Attributes);
  // Outside the thread's stack, this is a fiber of unknown size.
  size_t Room = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) -
                reinterpret_cast<uintptr_t>(Lowest);
  return Room >= Ample && Room <= Size;
}

namespace {

struct StackSwitch {
  const std::function<void()> &Action;
  ucontext_t CallerContext{}, PlannerContext{};
  std::exception_ptr Failure;
  volatile bool HasSwitched = false;
};

thread_local StackSwitch *CurrentSwitch;

void runAction() {
  StackSwitch &Switch = *CurrentSwitch;
  try {
    Switch.Action();
  } catch (...) {
    Switch.Failure = std::current_exception();
  }
}

} // namespace

void runWithAmpleStack(const std::function<void()> &Action) {
  if (hasAmpleStack())
    return Action();
  constexpr size_t Size = 4 * Ample;
  auto Stack = std::make_unique_for_overwrite<char[]>(Size);
  auto Switch = std::make_unique<StackSwitch>(StackSwitch{Action});
  CurrentSwitch = Switch.get();
  getcontext(&Switch->PlannerContext);
  Switch->PlannerContext.uc_stack = {.ss_sp = Stack.get(), .ss_size = Size};
  Switch->PlannerContext.uc_link = &Switch->CallerContext;
  makecontext(&Switch->PlannerContext, runAction, 0);
  // Not swapcontext, of which AddressSanitizer warns.
  getcontext(&Switch->CallerContext);
  if (!Switch->HasSwitched) {
    Switch->HasSwitched = true;
    setcontext(&Switch->PlannerContext);
  }
  if (Switch->Failure)
    std::rethrow_exception(Switch->Failure);
}

} // namespace syclect
