// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A plan, said in the variables that SYCL runtimes and drivers read. Each of
/// those renumbers devices, so each back end is steered by exactly one.

#ifndef SYCLECT_STEER_STEERING_H
#define SYCLECT_STEER_STEERING_H

#include "plan/Plan.h"

namespace syclect {

/// What is absent or empty stays as the user set it.
struct Steering {
  /// For a runtime that reads ONEAPI_DEVICE_SELECTOR.
  std::optional<std::string> Selector;
  /// The vendors' masks, for every driver of a back end.
  std::map<Backend, std::string> Masks;
  /// The same for single drivers, by their index in the inventory. Only the
  /// library can tell one reader of a variable from another.
  std::map<unsigned, std::string> DriverMasks;
  /// HIP's mask, said for the ROCr runtime below it, if it can be. HIP reads
  /// its own straight from environ, where our getenv has no say.
  std::optional<std::string> RocrMask;
  /// Whether our layer must stand between the program and OpenCL.
  bool UsesLayer = false;
  /// The selector excludes OpenCL, so none of its drivers is to be loaded.
  bool ClosesOpenCL = false;
  /// The OpenCL drivers that hold nothing for this program.
  std::set<unsigned> UnneededDrivers;
  /// They hold nothing for its SYCL runtime, and the plan hides no device.
  bool HidesNoOpenCLDevice = false;
  /// The plan cannot be put into effect whole, so none of it is.
  bool StandsAside = false;
  /// Where the plan cannot be put into effect, one sentence each.
  std::vector<std::string> Warnings;
};

/// For the library inside the program.
Steering steerInProcess(const Inventory &Machine, const Plan &Decision);

/// For real variables, which every driver in the process reads.
Steering steerByEnvironment(const Inventory &Machine, const Plan &Decision);

/// AdaptiveCpp's mask, narrowed to the back ends that the selector can reach;
/// absent if the user's own can stand. It needs no scan, since AdaptiveCpp
/// reads it before main.
std::optional<std::string> adaptiveCppMask(const Request &Wishes);

} // namespace syclect

#endif
