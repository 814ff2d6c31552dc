// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Does on the host what the probe kernels would, for the mock drivers.
/// README.md tells how to make a kernel fast, or fail.

#ifndef SYCLECT_TEST_MOCKS_EMULATOR_H
#define SYCLECT_TEST_MOCKS_EMULATOR_H

#include "Description.h"

namespace mock {

inline constexpr unsigned WidestGroup = 256;
inline constexpr unsigned UsualSubGroup = 32;

struct Kernel {
  std::string Entry;
  unsigned RequiredSubGroup = 0;
  /// Addresses and numbers.
  std::array<uint64_t, 5> Arguments{};

  /// Has no Entry if the module is not valid.
  static Kernel ofSpirv(const void *Module, size_t Bytes);

  /// The size of each argument; none if this is not a probe kernel.
  std::vector<size_t> argumentSizes() const;
  /// False if the kernel has no such argument.
  bool setArgument(size_t Index, size_t Size, const void *Value);
  bool hasFault(const std::string &Fault) const;
  /// Returns the nanoseconds that it would take at the device's speed.
  uint64_t run(const Device &Target, size_t Items) const;
};

/// The root or part of that name in the description.
const Device *findDevice(const std::string &Name);

} // namespace mock

#endif
