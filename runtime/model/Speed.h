// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The ways in which a device can be fast. A figure is in floating-point
/// operations or in bytes per second.

#ifndef SYCLECT_MODEL_SPEED_H
#define SYCLECT_MODEL_SPEED_H

#include <array>
#include <cstdint>
#include <string>

namespace syclect {

enum class SpeedKind { Fp32, Fp64, Memory };

inline constexpr std::array SpeedKinds{SpeedKind::Fp32, SpeedKind::Fp64,
                                       SpeedKind::Memory};

/// To three digits, in powers of 1000: "12.3 TFLOP/s", "450 GB/s".
std::string describeSpeed(SpeedKind Kind, uint64_t PerSecond);

} // namespace syclect

#endif
