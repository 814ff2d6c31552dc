// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The machine that a mock driver pretends to drive. README.md has the format.

#ifndef SYCLECT_TEST_MOCKS_DESCRIPTION_H
#define SYCLECT_TEST_MOCKS_DESCRIPTION_H

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#define MOCK_EXPORT extern "C" __attribute__((visibility("default")))

namespace mock {

struct Device {
  std::string Name;
  std::string Type = "gpu";
  bool Fp64 = true, Fp16 = true, Atomic64 = true, Integrated = false,
       MakesContexts = true, HasPeers = true;
  std::string Usm = "host device shared";
  /// Empty for the back end's usual size.
  std::vector<size_t> SubGroups;
  size_t WorkGroup = 256;
  uint64_t Memory = 1 << 30, LocalMemory = 64 << 10;
  std::optional<std::array<unsigned char, 16>> Uuid{std::in_place};
  /// The domain, bus, slot and function.
  std::optional<std::array<unsigned, 4>> Pci;
  uint32_t Vendor = 0;
  std::optional<uint64_t> FreeMemory, LargestAllocation;
  /// The processes that NVML names, each of which has 1 GiB.
  std::vector<unsigned> Users;
  std::string Architecture;
  unsigned Tiles = 0, Slices = 0;
  /// fp32, fp64 and memory, in billions a second; empty if there is no clock.
  std::vector<double> Speeds;
  std::vector<Device> Parts;

  /// Of an architecture such as "12.60.7"; zero for any other.
  uint32_t ipVersion() const;

  bool hasUsm(const char *Kind) const {
    return Usm.find(Kind) != std::string::npos;
  }

  /// Access and atomics, as Intel's GPUs give for most kinds.
  uint32_t usmCapabilities(const char *Kind) const {
    return hasUsm(Kind) ? 0b11 : 0;
  }
};

struct Platform {
  std::string Name;
  std::string Fault;
  std::vector<Device> Devices;
};

/// Read when the driver is loaded, and kept as long as the process lives. A bad
/// description is reported on stderr and has no platforms.
const std::vector<Platform> &platforms();

/// Returns the N of "error N", and otherwise zero, if it returns.
int fire(const std::string &Fault);

/// In a scan under MOCK_ICD_SEED, true now and then: that call is to fail.
bool failsBySeed();

void log(const std::string &Line);

std::vector<std::string> split(const std::string &Text, const char *Separators);

} // namespace mock

#endif
