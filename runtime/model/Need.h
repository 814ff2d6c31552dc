// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One thing that a kernel asks of its device.

#ifndef SYCLECT_MODEL_NEED_H
#define SYCLECT_MODEL_NEED_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace syclect {

struct Location {
  /// Empty when the source is not known.
  std::string File;
  unsigned Line = 0;

  bool operator==(const Location &) const = default;
  auto fields() { return std::tie(File, Line); }
};

/// A feature is one of these, or the name of a sycl::aspect ("fp64",
/// "atomic64", "usm_shared_allocations").
namespace feature {
inline constexpr std::string_view SubGroup = "sub_group";
inline constexpr std::string_view WorkGroup = "work_group";
inline constexpr std::string_view LocalMemory = "local_memory";
/// The work-groups of one launch.
inline constexpr std::string_view Grid = "grid";
/// The launch takes the device's limit, so the kernel's own must be as high.
inline constexpr std::string_view FullWorkGroup = "full_work_group";

/// The kernel is wrong with sub-groups of fewer items, but requires no size.
inline constexpr std::string_view Lanes = "lanes";
/// Host code reads or writes device memory.
inline constexpr std::string_view HostAccess = "host_access";

constexpr bool isSize(std::string_view Feature) {
  return Feature == SubGroup || Feature == WorkGroup ||
         Feature == LocalMemory || Feature == Grid ||
         Feature == FullWorkGroup || Feature == Lanes;
}

constexpr bool isAspect(std::string_view Feature) {
  return !isSize(Feature) && Feature != HostAccess;
}

/// A kernel may have this need though its device image does not show it, and
/// then no SYCL runtime checks it.
constexpr bool mayBeOnlyInSource(std::string_view Feature) {
  return (isSize(Feature) && Feature != SubGroup) ||
         Feature.starts_with("usm_atomic_");
}
} // namespace feature

/// A kernel is known to fail on the devices of one Device::Builder.
struct FailedBuild {
  std::string Builder;
  /// In the driver's words.
  std::string Cause;
  enum Kind {
    Build,
    /// Another kernel of its device image does not build.
    NeighboursBuild,
    /// It builds, but not for the size that it is launched with.
    Launch
  } What = Build;

  bool operator==(const FailedBuild &) const = default;
  auto fields() { return std::tie(Builder, Cause, What); }
};

struct Need {
  std::string Feature;
  /// The exact sub-group size, the work-items of one work-group, bytes of local
  /// memory, work-groups, or lanes. Zero for an aspect, and for a size that is
  /// not known.
  uint64_t Amount = 0;
  /// The extents of the work-group or the grid in SYCL's order, where known.
  std::vector<uint64_t> Shape;
  /// False if the optimiser may remove what needs it. Only certain needs hide.
  bool Certain = true;
  /// The line that brings it in.
  Location Where;
  /// In place of a feature: any other device or driver than that one will do.
  std::optional<FailedBuild> Failure;

  /// Equal for two needs that differ only in their amount or place.
  std::pair<std::string_view, std::string_view> subject() const {
    return {Feature, Failure ? std::string_view(Failure->Builder) : ""};
  }
  bool operator==(const Need &) const = default;
  auto fields() {
    return std::tie(Feature, Amount, Shape, Certain, Where, Failure);
  }
};

/// "nbody.cpp:41", without the folder; empty for an unknown location.
std::string describe(const Location &Where);

/// "step (nbody.cpp:41)", or the text alone for an unknown location.
std::string withLocation(const std::string &Text, const Location &Where);

/// Completes "needs ...": "fp64", "sub-groups of 16".
std::string describe(const Need &What);

} // namespace syclect

#endif
