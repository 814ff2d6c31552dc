// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Derives one rate from repeated launches, and decides when to stop them.

#include "probe/helper/LaunchSeries.h"

#include <cmath>
#include <functional>

namespace syclect {

using namespace std::chrono;

/// Rates that are closer than this count as the same.
static constexpr double RateTolerance = 0.02;
/// A kernel that got less of its threads' time than this has shared the CPU.
static constexpr double FullCpuShare = 0.75;

void LaunchSeries::add(double Work, const LaunchTimes &Took) {
  // A clock that has run backwards may give any time at all.
  Spent += std::min<nanoseconds>(Took.cost(), 1h);
  SpentOnCpus += Took.OnCpus;
  // A clock that shows more than the host's is made up, and tells nothing.
  HeldUp += Took.OnDevice <= Took.OnHost &&
            Took.OnCpus < FullCpuShare * double(Threads) * Took.OnDevice;
  double Rate = Took.OnDevice < ShortestLaunch
                    ? 0
                    : Work / duration<double>(Took.OnDevice).count();
  if (Rates.empty() || Rate > Rates.front() * (1 + RateTolerance))
    SpentAtLastGain = Spent;
  Rates.insert(std::ranges::upper_bound(Rates, Rate, std::greater()), Rate);
}

bool LaunchSeries::isComplete() const {
  constexpr milliseconds Longest{120}, LongestOnBusyCpu{250};
  if (Rates.size() < 3)
    return false;
  // A CPU that other work shares may give the same low rate time after time.
  if (SpentOnCpus < FullCpuShare * double(Threads) * Spent)
    return Spent >= LongestOnBusyCpu;
  bool IsConfirmed = Rates[2] >= Rates[0] * (1 - RateTolerance);
  return (IsConfirmed && Spent - SpentAtLastGain >= Plateau) ||
         Spent >= Longest;
}

std::optional<uint64_t> LaunchSeries::best() const {
  if (Rates.empty() || Rates.front() < 1)
    return std::nullopt;
  return std::llround(Rates.front());
}

} // namespace syclect
