// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The functions of libc that we stand in front of.

#include "preload/Interpose.h"

#include "preload/Messages.h"
#include "preload/Questions.h"
#include "steer/Steering.h"
#include "steer/Wishes.h"
#include "support/Environment.h"

#include <atomic>
#include <cstdlib>
#include <dlfcn.h>

using namespace syclect;

namespace {

using Getenv = char *(*)(const char *);

/// Found at load, not on first use: dlsym allocates, and allocators call
/// getenv.
std::atomic<Getenv> NextGetenv;
std::atomic<bool> WasCalled;

char *lookUp(const char *Name, const void *Caller) {
  if (!WasCalled.load(std::memory_order_relaxed))
    WasCalled = true;
  if (std::optional<char *> Ours = answerFor(Name, Caller))
    return *Ours;
  Getenv Next = NextGetenv;
  return Next ? Next(Name) : lookUpVariable(Name);
}

template <class Function> Function find(void *Scope, const char *Name) {
  return reinterpret_cast<Function>(dlsym(Scope, Name));
}

/// A shell has a getenv of its own, and no use for devices itself.
bool isMissed() {
  if (variable("OPENCL_LAYERS").value_or("").find("libsyclect") !=
      std::string::npos)
    return false;
  bool WasPreloaded = variable("LD_PRELOAD").value_or("").find("libsyclect") !=
                      std::string::npos;
  return !WasPreloaded || dlsym(RTLD_DEFAULT, "__sycl_register_lib") ||
         dlsym(RTLD_DEFAULT, "clGetPlatformIDs");
}

/// An OpenCL loader that reads no variable never asks, so this cannot wait for
/// the first query. DPC++ asks before its loader would.
void warnOfDeafLoader() {
  if (!lookUpVariable("ONEAPI_DEVICE_SELECTOR") &&
      !lookUpVariable("SYCLECT_REQUIRE") && !lookUpVariable("SYCLECT_PER_RANK"))
    return;
  Dl_info Loader;
  void *Entry = dlsym(RTLD_NEXT, "clGetPlatformIDs");
  if (Entry && dladdr(Entry, &Loader) && !mayRead(Loader.dli_fname, "OCL_ICD_"))
    say(std::string("OpenCL devices are not filtered, because ") +
        Loader.dli_fname +
        " takes no layers; put ocl-icd's libOpenCL.so.1 on LD_LIBRARY_PATH");
}

__attribute__((constructor)) void load() {
  noteStandardError();
  NextGetenv = find<Getenv>(RTLD_NEXT, "getenv");
  if (!WasCalled)
    find<Getenv>(RTLD_DEFAULT, "getenv")("SYCLECT_POLICY");
  shielded([] {
    if (policyFromEnvironment() == Policy::Off)
      return;
    if (WasCalled)
      warnOfDeafLoader();
    else if (isMissed())
      say("devices are not filtered, because libsyclect.so is loaded too late "
          "to answer getenv; link it into the executable, or use "
          "'syclect run -- PROGRAM'");
  });
  dlerror();
}

} // namespace

bool syclect::answersGetenv() { return WasCalled; }

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

char *getenv(const char *Name) noexcept {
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
