// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A plan, said in the variables that SYCL runtimes and drivers read. Each of
/// those renumbers devices, so each back end is steered by exactly one.

#ifndef SYCLECT_STEER_STEERING_H
#define SYCLECT_STEER_STEERING_H

#include "plan/Plan.h"

namespace syclect {

struct Steering {
  /// For DPC++'s ONEAPI_DEVICE_SELECTOR.
  std::string Selector;
  /// The vendors' masks, for the back ends that are steered by one.
  std::map<Backend, std::string> Masks;
  /// HIP's mask, said for the ROCr runtime below it, if it can be. HIP reads
  /// its own straight from environ, where our getenv has no say.
  std::optional<std::string> RocrMask;
  /// Whether our layer must stand between the program and OpenCL.
  bool UsesLayer = false;
  /// The OpenCL drivers to load, if not all of them.
  std::optional<std::vector<std::string>> OpenCLDrivers;
  /// OpenCL is steered only to spare the program drivers that it would not use.
  bool OpenCLOnlySavesTime = false;
  /// The Level Zero drivers to load, if one is broken.
  std::optional<std::vector<std::string>> LevelZeroDrivers;
  /// Where the plan cannot be put into effect, one sentence each.
  std::vector<std::string> Shortfalls;
};

/// For the library inside the program.
Steering steerInProcess(const Inventory &Machine, const Request &Wishes,
                        const Plan &Decision);

/// For real variables, which every driver in the process reads.
Steering steerByEnvironment(const Inventory &Machine, const Request &Wishes,
                            const Plan &Decision);

/// False if the library does not even hold the variable's name. That is how an
/// old OpenCL loader, such as the CUDA toolkit's, is told from a new one.
bool mayRead(const std::string &Library, std::string_view Variable);

/// "CUDA_VISIBLE_DEVICES"; empty for OpenCL.
std::string_view maskVariableOf(Backend Kind);

/// AdaptiveCpp's mask, narrowed to the back ends that the selector can reach;
/// absent if the user's own can stand. It needs no scan, since AdaptiveCpp
/// reads it before main.
std::optional<std::string> adaptiveCppMask(const Request &Wishes);

} // namespace syclect

#endif
