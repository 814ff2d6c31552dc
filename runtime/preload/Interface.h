// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the runtime's two libraries know of each other. The front,
/// libsyclect.so.0, is what programs link and inherit as a preload. It loads
/// the core, which does the work, at the first device query.

#ifndef SYCLECT_PRELOAD_INTERFACE_H
#define SYCLECT_PRELOAD_INTERFACE_H

#include "elf/Rebind.h"
#include "preload/Readers.h"

// Every queue of DPC++ goes through one of three constructors.
#define SYCLECT_QUEUE(Form, Parameters)                                        \
  "_ZN4sycl3_V15queue" Form "E" Parameters "RKNS0_13property_listE"
#define SYCLECT_CONTEXT "RKNS0_7contextE"
#define SYCLECT_DEVICE "RKNS0_6deviceE"
#define SYCLECT_GET_DEVICES "11get_devicesENS0_4info11device_typeE"
#define SYCLECT_HANDLER "RKSt8functionIFvNS0_14exception_listEEE"

// The functions of libsycl that we stand in front of. Each has a name of ours,
// its SyclCall, and its symbol.
// clang-format off
#ifdef __x86_64__
#define SYCLECT_SYCL_CALLS(X) \
  X(select, Select, SYCLECT_SELECT_DEVICE) \
  X(selectInContext, SelectInContext, SYCLECT_SELECT_DEVICE SYCLECT_CONTEXT) \
  X(listAll, List, "_ZN4sycl3_V16device" SYCLECT_GET_DEVICES) \
  X(listPlatform, List, "_ZNK4sycl3_V18platform" SYCLECT_GET_DEVICES) \
  X(queueC1, Queue, SYCLECT_QUEUE("C1", SYCLECT_DEVICE SYCLECT_HANDLER)) \
  X(queueC2, Queue, SYCLECT_QUEUE("C2", SYCLECT_DEVICE SYCLECT_HANDLER)) \
  X(queueInContextC1, QueueInContext, SYCLECT_QUEUE("C1", SYCLECT_CONTEXT SYCLECT_DEVICE)) \
  X(queueInContextC2, QueueInContext, SYCLECT_QUEUE("C2", SYCLECT_CONTEXT SYCLECT_DEVICE)) \
  X(queueWithHandlerC1, QueueInContext, SYCLECT_QUEUE("C1", SYCLECT_CONTEXT SYCLECT_DEVICE SYCLECT_HANDLER)) \
  X(queueWithHandlerC2, QueueInContext, SYCLECT_QUEUE("C2", SYCLECT_CONTEXT SYCLECT_DEVICE SYCLECT_HANDLER))
#else
#define SYCLECT_SYCL_CALLS(X)
#endif
// clang-format on

/// The core's only entry that users do not see. Its name has the version, since
/// a package may be upgraded under a process that has the front alone.
#define SYCLECT_ATTACH "syclect_attach_" SYCLECT_VERSION

namespace syclect {

enum class SyclCall { Select, SelectInContext, List, Queue, QueueInContext };

/// A wrapper passes its registers on without knowing their types, so it is
/// right for any release.
using Registers = std::array<void *, 5>;

inline void *callWith(void *Function, const Registers &In) {
  return reinterpret_cast<void *(*)(void *, void *, void *, void *, void *)>(
      Function)(In[0], In[1], In[2], In[3], In[4]);
}

struct Front {
  /// What it defines in the place of libc's functions, and of libsycl's.
  std::span<const Replacement> LibcFunctions, SyclFunctions;
  /// False if it came after libc (dlopened, or needed by a library only), or
  /// after a getenv that does not pass its calls on.
  bool (*AnswersGetenv)();
  /// If stderr was closed at the start, its number has gone to the first file
  /// that the program opened, and we must not write there.
  bool (*HasStandardError)();
  /// dlsym with RTLD_NEXT, as called from the front.
  void *(*NextInScope)(const char *Symbol);
};

struct Core {
  /// For a process in which something stands in the front's way. It mends that,
  /// or says so.
  void (*ExamineStart)();
  /// The value for getenv to return to the code at Caller, null for "unset";
  /// absent where the real environment is to answer.
  std::optional<char *> (*Answer)(const Question &, const void *Caller);
  /// The program has set this variable.
  void (*NoteChange)(std::string_view Name);
  /// The code at Caller is about to open this library with dlmopen.
  void (*NoteOtherNamespace)(const char *Path, const void *Caller);
  void *(*CallSycl)(SyclCall, const char *Symbol, const void *Caller,
                    Registers);
};

using Attach = const Core *(const Front &);

} // namespace syclect

#endif
