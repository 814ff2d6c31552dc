// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Does on the host what the probe kernels would.

#include "Emulator.h"

#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace emulator {

void log(const std::string &Line) {
  const char *Path = std::getenv("MOCK_ICD_LOG");
  if (FILE *File = Path ? std::fopen(Path, "a") : nullptr) {
    std::fprintf(File, "%s\n", Line.c_str());
    std::fclose(File);
  }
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

void Kernel::run(size_t Items) const {
  log("launch " + Entry);
  if (hasFault("crash"))
    std::raise(SIGSEGV);
  while (hasFault("hang"))
    pause();
  unsigned SubGroup = RequiredSubGroup && !hasFault("ignored")
                          ? RequiredSubGroup
                          : UsualSubGroup;
  for (size_t I = hasFault("wrong") ? 1 : 0; I < Items; ++I) {
    auto Word = [&](int N) -> auto & {
      return static_cast<uint32_t *>(Arguments[N])[I];
    };
    auto Double = [&](int N) -> auto & {
      return static_cast<double *>(Arguments[N])[I];
    };
    auto Half = [&](int N) -> auto & {
      return static_cast<uint16_t *>(Arguments[N])[I];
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

} // namespace emulator
