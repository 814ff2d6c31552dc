// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The kernels of a binary that `syclect verify` has found not to build. They
/// are kept in the cache, apart from its other results, since each start of
/// the program reads them.

#ifndef SYCLECT_PROGRAM_BUILDFAILURES_H
#define SYCLECT_PROGRAM_BUILDFAILURES_H

#include "model/Need.h"

#include <map>

namespace syclect {

/// By the kernel's symbol.
using BuildFailures = std::map<std::string, std::vector<FailedBuild>>;

/// The cache's folder for all that is known of builds.
inline constexpr const char *BuildsFolder = "builds";

/// For a cache's key: what a build depends on, apart from the device.
std::string buildKey(const std::string &Binary, const std::string &Runtime);

BuildFailures loadBuildFailures(const std::string &Binary,
                                const std::string &Runtime);
void storeBuildFailures(const std::string &Binary, const std::string &Runtime,
                        const BuildFailures &Failures);

} // namespace syclect

#endif
