// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Derives one rate from repeated launches, and decides when to stop them.
///
/// The fastest launch counts: other work, and a device whose frequency is still
/// rising, can only slow one down. Launches go on until that rate has stopped
/// rising and two more confirm it, or until the time is up.

#ifndef SYCLECT_PROBE_HELPER_LAUNCHSERIES_H
#define SYCLECT_PROBE_HELPER_LAUNCHSERIES_H

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

namespace syclect {

/// No real launch is shorter, but some drivers make their times up.
inline constexpr std::chrono::nanoseconds ShortestLaunch{1000};

struct LaunchTimes {
  std::chrono::nanoseconds OnDevice{};
  /// Until the results were checked.
  std::chrono::nanoseconds OnHost{};
  /// The CPU time of all threads meanwhile.
  std::chrono::nanoseconds OnCpus{};

  /// Time limits use this, so they hold even if the device's clock is wrong.
  std::chrono::nanoseconds cost() const { return std::max(OnDevice, OnHost); }
};

class LaunchSeries {
public:
  /// Plateau is for how long the rate must not rise, and Threads how many of
  /// the host's CPUs the kernel should keep busy.
  LaunchSeries(std::chrono::milliseconds Plateau, uint64_t Threads)
      : Plateau(Plateau), Threads(Threads) {}

  void add(double Work, const LaunchTimes &Took);
  bool isComplete() const;

  /// Work per second. Nothing if no launch had a credible time.
  std::optional<uint64_t> best() const;
  /// Most launches lost CPU time to other work, so that rate may be too low.
  bool sharedTheCpu() const { return 2 * HeldUp > Rates.size(); }

private:
  std::chrono::milliseconds Plateau;
  uint64_t Threads;
  /// The best comes first.
  std::vector<double> Rates;
  size_t HeldUp = 0;
  std::chrono::nanoseconds Spent{}, SpentAtLastGain{}, SpentOnCpus{};
};

} // namespace syclect

#endif
