// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The functions of libc that we stand in front of.

#include "preload/Interpose.h"

#include "elf/Linker.h"
#include "preload/Messages.h"
#include "preload/ProcessPlan.h"
#include "preload/Questions.h"
#include "scan/IcdLoader.h"
#include "stacks/Dpcpp.h"
#include "steer/Wishes.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/ScopeExit.h"
#include "support/Text.h"

#include <atomic>
#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>
#include <stdexcept>

using namespace syclect;

namespace {

using Getenv = char *(*)(const char *);

/// Found at load, not on first use: dlsym allocates, and allocators call
/// getenv.
std::atomic<Getenv> NextGetenv;
std::atomic<bool> WasCalled;

/// The thread whose lookups are noted, and where. Thread-local storage will not
/// do, since it may allocate.
std::atomic<pthread_t> Watched;
std::vector<std::string> *NamesRead;

char *lookUp(const char *Name, const void *Caller) {
  if (Watched.load(std::memory_order_relaxed) == pthread_self())
    shielded([&] { NamesRead->emplace_back(Name); });
  if (std::optional<char *> Ours = answerFor(Name, Caller))
    return *Ours;
  Getenv Next = NextGetenv;
  return Next ? Next(Name) : lookUpVariable(Name);
}

/// Only for what is sure to be there. A dlsym that fails allocates, and an
/// allocator that starts up inside it may free the dynamic linker's error
/// state.
template <class Function> Function find(void *Scope, const char *Name) {
  return reinterpret_cast<Function>(dlsym(Scope, Name));
}

void warnOfMissedGetenv() {
  // Under the variables of 'syclect env', this library is only a layer.
  if (contains(variable("OPENCL_LAYERS").value_or(""), "libsyclect"))
    return;
  std::string First = modulesDefining("getenv").at(0);
  if (fileNameOf(First).starts_with("libc."))
    return say(
        "devices are not filtered, because libsyclect.so is loaded too late "
        "to answer getenv; link it into the executable, or use "
        "'syclect run -- PROGRAM'");
  // Shells have a getenv of their own, and only hand the preload on.
  bool IsShell = fileNameOf(First).ends_with("sh") &&
                 modulesDefining(DpcppRuntimeSymbol).empty() &&
                 modulesDefining(OpenCLEntry).empty();
  if (!IsShell)
    say("devices are not filtered, because " + First +
        " has a getenv of its own; use 'syclect env'");
}

/// An OpenCL loader that reads no variable never asks, so this cannot wait for
/// the first query. DPC++ asks before its loader would.
void warnOfDeafLoader() {
  if (!lookUpVariable("ONEAPI_DEVICE_SELECTOR") &&
      !lookUpVariable("SYCLECT_REQUIRE") && !lookUpVariable("SYCLECT_PER_RANK"))
    return;
  std::vector<std::string> Loaders = modulesDefining(OpenCLEntry);
  if (!Loaders.empty() &&
      describeIcdLoader(Loaders[0]).Maker == IcdLoader::None)
    say("OpenCL devices are not filtered, because " + Loaders[0] +
        " takes no layers; put ocl-icd's libOpenCL.so.1 on LD_LIBRARY_PATH");
}

__attribute__((constructor)) void load() {
  noteStandardError();
  NextGetenv = find<Getenv>(RTLD_NEXT, "getenv");
  shielded([] {
    if (policyFromEnvironment() == Policy::Off)
      return;
    if (answersGetenv())
      warnOfDeafLoader();
    else
      warnOfMissedGetenv();
  });
}

} // namespace

std::vector<std::string>
syclect::variablesReadDuring(const std::function<void()> &Action) {
  std::vector<std::string> Names;
  pthread_t Nobody = 0;
  if (!Watched.compare_exchange_strong(Nobody, pthread_self()))
    throw std::runtime_error("another thread is scanning");
  ScopeExit Stop([] { Watched = 0; });
  NamesRead = &Names;
  Action();
  return Names;
}

bool syclect::answersGetenv() {
  if (!WasCalled)
    find<Getenv>(RTLD_DEFAULT, "getenv")("SYCLECT_POLICY");
  return WasCalled;
}

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

char *getenv(const char *Name) noexcept {
  if (!WasCalled.load(std::memory_order_relaxed))
    WasCalled = true;
  return lookUp(Name, __builtin_return_address(0));
}

char *secure_getenv(const char *Name) noexcept {
  return isPrivileged() ? nullptr : lookUp(Name, __builtin_return_address(0));
}

/// Only passes the call on. Every executable refers to this function, so a
/// linker run with --as-needed keeps a library that defines it.
int __libc_start_main(void *Main, int Count, char **Arguments, void *Init,
                      void *Fini, void *LinkerFini, void *StackEnd) {
  return find<decltype(&__libc_start_main)>(RTLD_NEXT, "__libc_start_main")(
      Main, Count, Arguments, Init, Fini, LinkerFini, StackEnd);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#pragma GCC visibility pop
