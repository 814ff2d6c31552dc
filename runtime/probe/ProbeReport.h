// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What running kernels on one device showed.

#ifndef SYCLECT_PROBE_PROBEREPORT_H
#define SYCLECT_PROBE_PROBEREPORT_H

#include "model/Device.h"
#include "model/Speed.h"
#include "support/Wire.h"

namespace syclect {

enum class Origin {
  Unknown,
  /// The driver says so, and no kernel has confirmed it.
  Reported,
  /// A kernel ran, and its result was checked.
  Measured,
};

std::string_view nameOf(Origin Source);

/// The names of the readings, which JSON, the cache and the API share.
namespace reading {
inline constexpr std::string_view PreferredMultiple =
    "preferred_work_group_size_multiple";
inline constexpr std::string_view WorkGroupSize = "work_group_size";
inline constexpr std::string_view SubGroupSize = "sub_group_size";
inline constexpr std::string_view SubGroupSizes = "sub_group_sizes";
inline constexpr std::string_view Fp64 = "fp64";
inline constexpr std::string_view Fp16 = "fp16";
inline constexpr std::string_view LocalMemory = "local_mem_size";
inline constexpr std::string_view PrivateMemory = "private_mem_size";

/// These are also the names of the kernels that measure them.
constexpr std::string_view of(SpeedKind Kind) {
  constexpr std::array Names{"fp32_throughput", "fp64_throughput",
                             "memory_bandwidth"};
  return Names[size_t(Kind)];
}
} // namespace reading

struct Reading {
  /// One of the names above.
  std::string Name;
  /// Absent exactly if Source is Unknown.
  std::optional<DescriptorValue> Value;
  Origin Source = Origin::Unknown;
  /// What qualifies the value: why it was not measured, or the driver's claim.
  std::string Note;
  bool ContradictsDriver = false;

  auto fields() {
    return std::tie(Name, Value, Source, Note, ContradictsDriver);
  }
};

struct ProbeReport {
  /// The form in which the driver got the kernels: "SPIR-V", "OpenCL C", "PTX".
  std::string Route;
  std::vector<Reading> Readings;
  /// Why the probe did not finish; empty if it did. The readings that were
  /// taken before that still hold.
  std::string Failure;
  bool Cached = false;

  const Reading *find(std::string_view Name) const;
  auto fields() { return std::tie(Route, Readings); }
};

} // namespace syclect

#endif
