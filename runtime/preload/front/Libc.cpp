// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The functions of libc that we stand in front of, and the library's start.

#include "preload/front/Loading.h"
#include "preload/front/Modules.h"
#include "support/Environment.h"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <dlfcn.h>

using namespace syclect;
using namespace syclect::front;

namespace {

/// Found at load, not on first use: a sanitizer calls getenv before it can take
/// other calls, and the dynamic linker's lock may be held later by a thread
/// that a fork left behind.
std::atomic<char *(*)(const char *)> NextGetenv;
std::atomic<int (*)(const char *, const char *, int)> NextSetenv;
std::atomic<int (*)(char *)> NextPutenv;
std::atomic<void *(*)(Lmid_t, const char *, int)> NextDlmopen;
std::atomic<bool> WasCalled;
/// Another installation's front comes first, so this one only passes calls on.
std::atomic<bool> IsSecondFront;

/// Another library's constructor may come here before ours has run.
template <class Function>
Function next(std::atomic<Function> &Known, std::string_view Name) {
  if (!Known)
    Known = reinterpret_cast<Function>(nextDefinition(Name));
  return Known;
}

/// Not strcmp: a sanitizer reads its options before its interceptors work.
bool isNamed(const char *Name, std::string_view Variable) {
  for (char Letter : Variable)
    if (*Name++ != Letter)
      return false;
  return !*Name && !Variable.empty();
}

bool hasReader(const Question &Asked) {
  return std::ranges::any_of(Asked.ReaderDefines, [](std::string_view Symbol) {
    return !Symbol.empty() && firstDefinition(Symbol);
  });
}

char *lookUp(const char *Name, const void *Caller) {
  for (const Question &Each : Questions)
    if (isNamed(Name, Each.Variable) && !IsSecondFront &&
        (loadedCore() || Each.ReaderDefines[0].empty() || hasReader(Each)))
      if (const Core *Loaded = loadCoreForQuery())
        if (std::optional<char *> Ours = Loaded->Answer(Each, Caller))
          return *Ours;
  auto Next = NextGetenv.load();
  return Next ? Next(Name) : lookUpVariable(Name);
}

/// Whether a query could pass us by, so that the core must look at the start. A
/// shell has a getenv of its own, but nothing in it asks for a device.
bool hasObstacle() {
  bool ComesAfterLibc = isDefinedEarlier("gnu_get_libc_version");
  return ComesAfterLibc || isDefinedEarlier(SYCLECT_SELECT_DEVICE) ||
         (isDefinedEarlier("getenv") &&
          std::ranges::any_of(Questions, hasReader)) ||
         definerLacks(OpenCLEntry, "OCL_ICD_VENDORS");
}

/// Returns the real dlmopen. If inlined, its locals would prevent a tail call.
[[gnu::noinline]] auto beforeDlmopen(Lmid_t Namespace, const char *Path,
                                     const void *Caller) {
  if (Path && Namespace != LM_ID_BASE && !IsSecondFront)
    if (const Core *Loaded = loadCore())
      Loaded->NoteOtherNamespace(Path, Caller);
  return next(NextDlmopen, "dlmopen");
}

[[gnu::constructor]] void start() {
  int Errno = errno;
  noteStart();
  next(NextGetenv, "getenv");
  next(NextSetenv, "setenv");
  next(NextPutenv, "putenv");
  IsSecondFront = isDefinedEarlier("syclect_explain");
  if (!IsSecondFront && hasObstacle())
    if (const Core *Loaded = loadCore())
      Loaded->ExamineStart();
  errno = Errno;
}

} // namespace

bool front::answersGetenv() {
  if (!WasCalled)
    reinterpret_cast<decltype(&getenv)>(firstDefinition("getenv"))(
        "SYCLECT_POLICY");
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

int setenv(const char *Name, const char *Value, int Overwrite) noexcept {
  int Status = next(NextSetenv, "setenv")(Name, Value, Overwrite);
  if (const Core *Loaded = loadedCore(); Loaded && Status == 0)
    Loaded->NoteChange(Name);
  return Status;
}

int putenv(char *Entry) noexcept {
  int Status = next(NextPutenv, "putenv")(Entry);
  if (const Core *Loaded = loadedCore())
    Loaded->NoteChange({Entry, std::strcspn(Entry, "=")});
  return Status;
}

/// A preload does not reach into another namespace, so the user must be told.
/// As a tail call, the real function still searches by its own caller's paths.
void *dlmopen(Lmid_t Namespace, const char *Path, int Flags) noexcept {
  auto Next = beforeDlmopen(Namespace, Path, __builtin_return_address(0));
  return Next ? Next(Namespace, Path, Flags) : nullptr;
}

/// Only passes the call on. Every executable refers to this function, so a
/// linker run with --as-needed keeps a library that defines it.
int __libc_start_main(void *Main, int Count, char **Arguments, void *Init,
                      void *Fini, void *LinkerFini, void *StackEnd) {
  return reinterpret_cast<decltype(&__libc_start_main)>(
      nextDefinition("__libc_start_main"))(Main, Count, Arguments, Init, Fini,
                                           LinkerFini, StackEnd);
}

/// GCC's AddressSanitizer ends a program in which any library comes before its
/// own, lest that define malloc. This holds whatever ASAN_OPTIONS becomes.
const char *__asan_default_options() { return "verify_asan_link_order=0"; }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#pragma GCC visibility pop

// Where this library came late, the names above stand for libc's functions even
// here.
#define OWN(Function)                                                          \
  [[gnu::alias(#Function)]] static decltype(Function) Function##Here
OWN(getenv);
OWN(secure_getenv);
OWN(setenv);
OWN(putenv);

std::span<const Replacement> front::libcFunctions() {
  static const Replacement Ours[]{
      {"getenv", reinterpret_cast<void *>(getenvHere)},
      {"secure_getenv", reinterpret_cast<void *>(secure_getenvHere)},
      {"setenv", reinterpret_cast<void *>(setenvHere)},
      {"putenv", reinterpret_cast<void *>(putenvHere)}};
  return Ours;
}
