// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Does on the host what the probe kernels would, for the mock drivers.
///
/// MOCK_FAULTS lists faults by kernel: "fp64=wrong sub_group_8=ignored". The
/// others are "unbuildable", "starved", "crash" and "hang". Each context and
/// launch is appended to the file MOCK_ICD_LOG.

#ifndef SYCLECT_TEST_PROBE_EMULATOR_H
#define SYCLECT_TEST_PROBE_EMULATOR_H

#include <array>
#include <string>

#define MOCK_EXPORT extern "C" __attribute__((visibility("default")))

namespace emulator {

inline constexpr unsigned WidestGroup = 256;
inline constexpr unsigned UsualSubGroup = 32;

struct Kernel {
  std::string Entry;
  unsigned RequiredSubGroup = 0;
  std::array<void *, 3> Arguments{};

  bool hasFault(const std::string &Fault) const;
  void run(size_t Items) const;
};

void log(const std::string &Line);

} // namespace emulator

#endif
