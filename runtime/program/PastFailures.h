// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the SYCL runtime's refusals have taught about one command. It is kept
/// in the cache, under a digest of the command.

#ifndef SYCLECT_PROGRAM_PASTFAILURES_H
#define SYCLECT_PROGRAM_PASTFAILURES_H

#include "model/Workload.h"
#include "support/Cache.h"

namespace syclect {

/// The cache's key for a command line and the path of its executable.
/// It changes with the executable or the Python script.
std::string keyOfCommand(std::vector<std::string> Words,
                         const std::string &Executable);

/// Adds those whose binaries have not changed since.
void addPastFailures(const std::string &Key, Workload &Work);

CacheEntry failuresOf(const std::string &Key);

/// If set, it names a file to which a process appends a byte when it has learnt
/// something that will move the command to another device.
inline constexpr const char *RetryVariable = "SYCLECT_RETRY_FILE";

} // namespace syclect

#endif
