// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Does on the host what the probe kernels would.

#include "Emulator.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <sched.h>
#include <unistd.h>

namespace mock {

Kernel Kernel::ofSpirv(const void *Module, size_t Bytes) {
  constexpr uint32_t Magic = 0x07230203, HeaderWords = 5, OpEntryPoint = 15,
                     OpExecutionMode = 16, SubgroupSize = 35;
  std::vector<uint32_t> Words(Bytes / 4);
  std::memcpy(Words.data(), Module, Words.size() * 4);
  Kernel Found;
  if (Words.at(0) != Magic)
    return Found;
  for (size_t At = HeaderWords; At < Words.size(); At += Words[At] >> 16) {
    uint32_t Opcode = Words[At] & 0xffff;
    if (Opcode == OpEntryPoint)
      Found.Entry = reinterpret_cast<const char *>(&Words[At + 3]);
    if (Opcode == OpExecutionMode && Words[At + 2] == SubgroupSize)
      Found.RequiredSubGroup = Words[At + 3];
  }
  return Found;
}

std::vector<size_t> Kernel::argumentSizes() const {
  if (Entry == "memory_bandwidth")
    return {8, 8, 4, 4, 4};
  if (Entry == "fp32_throughput" || Entry == "fp64_throughput")
    return {8, 4, 4, 4};
  if (Entry == "add" || Entry == "sub_group" || Entry == "fp64" ||
      Entry == "fp16")
    return {8, 8, 8};
  return {};
}

bool Kernel::setArgument(size_t Index, size_t Size, const void *Value) {
  std::vector<size_t> Sizes = argumentSizes();
  if (Index >= Sizes.size() || Size != Sizes[Index])
    return false;
  Arguments[Index] = 0;
  std::memcpy(&Arguments[Index], Value, Size);
  return true;
}

bool Kernel::hasFault(const std::string &Fault) const {
  const char *Faults = std::getenv("MOCK_FAULTS");
  std::string Name =
      Entry + (RequiredSubGroup ? "_" + std::to_string(RequiredSubGroup) : "");
  return Faults &&
         std::string(Faults).find(Name + "=" + Fault) != std::string::npos;
}

// For positive normal numbers whose result is exact.
static double fromHalf(uint16_t Bits) {
  return std::ldexp(1024 + Bits % 1024, Bits / 1024 - 25);
}
static uint16_t toHalf(double Value) {
  int Exponent = std::ilogb(Value);
  return (Exponent + 14) * 1024 + int(std::ldexp(Value, 10 - Exponent));
}

template <class T> static T *bufferOf(const Kernel &Launched, int Argument) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<T *>(Launched.Arguments[Argument]);
}

static void runFeature(const Kernel &Launched, size_t Items) {
  const std::string &Entry = Launched.Entry;
  unsigned SubGroup = Launched.RequiredSubGroup && !Launched.hasFault("ignored")
                          ? Launched.RequiredSubGroup
                          : UsualSubGroup;
  for (size_t I = Launched.hasFault("wrong") ? 1 : 0; I < Items; ++I) {
    auto Word = [&](int N) -> auto & {
      return bufferOf<uint32_t>(Launched, N)[I];
    };
    auto Double = [&](int N) -> auto & {
      return bufferOf<double>(Launched, N)[I];
    };
    auto Half = [&](int N) -> auto & {
      return bufferOf<uint16_t>(Launched, N)[I];
    };
    if (Entry == "add") {
      Word(2) = Word(0) + Word(1);
    } else if (Entry == "fp64") {
      Double(2) = Double(0) * Double(1) + Double(0);
    } else if (Entry == "fp16") {
      Half(2) = toHalf(fromHalf(Half(0)) * (fromHalf(Half(1)) + 1));
    } else {
      Word(0) = Word(2) = SubGroup;
      Word(1) = I % SubGroup;
    }
  }
}

// The speed kernels' results come from formulas, and their buffer is never
// touched. Each returns its work, as the variant for GPUs counts it.

static double runThroughput(const Kernel &Launched, size_t Items) {
  uint64_t Rounds = Launched.Arguments[1], Seed = Launched.Arguments[2];
  for (size_t I = 0; I < Items; ++I)
    bufferOf<uint32_t>(Launched, 0)[I] =
        12 * (Seed + I % 1024 + 12 * Rounds) + 66;
  return double(Items * Rounds) * 12 * 16 * 2;
}

static double runBandwidth(const Kernel &Launched, size_t Items) {
  uint64_t Words = Items * Launched.Arguments[2] * 4;
  auto *Sums = bufferOf<uint32_t>(Launched, 0);
  std::fill_n(Sums, Items, uint32_t(Launched.Arguments[3]));
  __extension__ using Wide = unsigned __int128;
  Sums[0] +=
      uint32_t(Wide{Words} * (Words - 1) * (2 * Words - 1) / 6) * 0x9e3779b1;
  return double(Words) * 4;
}

uint64_t Kernel::run(const Device &Target, size_t Items) const {
  cpu_set_t Cpus{};
  sched_getaffinity(0, sizeof Cpus, &Cpus);
  log("launch " + Entry +
      (Target.Type == "cpu"
           ? " on " + std::to_string(CPU_COUNT(&Cpus)) + " CPUs"
           : ""));
  for (const char *Fault : {"crash", "terminate", "hang"})
    if (hasFault(Fault))
      fire(Fault);
  if (hasFault("slow"))
    usleep(20000);
  bool IsMemory = Entry == "memory_bandwidth";
  if (!IsMemory && !Entry.ends_with("_throughput")) {
    runFeature(*this, Items);
    return 0;
  }
  double Work =
      IsMemory ? runBandwidth(*this, Items) : runThroughput(*this, Items);
  if (hasFault("wrong"))
    ++bufferOf<uint32_t>(*this, 0)[Items - 1];
  size_t Kind = IsMemory ? 2 : Entry == "fp64_throughput";
  if (Target.Speeds.empty() || Target.Speeds[Kind] == 0)
    return 0;
  // Rounded up, so that no short launch seems faster than the device is.
  return uint64_t(std::ceil(Work / Target.Speeds[Kind]));
}

static const Device *findAmong(const std::vector<Device> &Devices,
                               const std::string &Name) {
  for (const Device &Entry : Devices)
    if (const Device *Found =
            Entry.Name == Name ? &Entry : findAmong(Entry.Parts, Name))
      return Found;
  return nullptr;
}

const Device *findDevice(const std::string &Name) {
  for (const Platform &Owner : platforms())
    if (const Device *Found = findAmong(Owner.Devices, Name))
      return Found;
  return nullptr;
}

} // namespace mock
