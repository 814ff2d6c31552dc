// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How the speed kernels are sized, timed and checked. Launches are short,
/// because a GPU that also draws a desktop may not be able to interrupt one.
/// Each gets a new seed, and counts only if its results are right.

#include "probe/helper/SpeedExperiments.h"

#include "probe/Measure.h"
#include "probe/helper/LaunchSeries.h"
#include "support/System.h"
#include "support/Text.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <ctime>
#include <fmt/core.h>
#include <functional>
#include <numeric>
#include <thread>

namespace syclect {
namespace {

using namespace std::chrono;

constexpr uint64_t MiB = 1 << 20;

/// Zero if the driver did not tell.
uint64_t claimedNumber(const Device &Target, std::string_view Descriptor) {
  auto Found = Target.Descriptors.find(Descriptor);
  const auto *Number = Found == Target.Descriptors.end()
                           ? nullptr
                           : std::get_if<uint64_t>(&Found->second);
  return Number ? *Number : 0;
}

nanoseconds cpuTimeOfProcess() {
  timespec Time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &Time);
  return seconds(Time.tv_sec) + nanoseconds(Time.tv_nsec);
}

/// Launch runs a kernel, checks its results, and returns the device's time.
LaunchTimes timeOnHost(const std::function<nanoseconds()> &Launch) {
  auto Start = steady_clock::now();
  nanoseconds CpuAtStart = cpuTimeOfProcess();
  nanoseconds OnDevice = Launch();
  return {OnDevice, steady_clock::now() - Start,
          cpuTimeOfProcess() - CpuAtStart};
}

class SpeedExperiment {
public:
  SpeedExperiment(Runner &Driver, const Device &Target, const HostCpus &Host)
      : Driver(Driver), Target(Target), Host(Host),
        IsCpu(Target.Type == DeviceType::Cpu),
        UsesHostMemory(IsCpu || Target.Integrated.value_or(false)) {}

  uint64_t throughput(SpeedKind Kind);
  uint64_t bandwidth();

  bool WasBusy = false;

private:
  uint64_t vectorBytes() const;
  uint64_t computeUnits() const;
  uint64_t bufferSize() const;
  size_t build(SpeedKind Kind, uint64_t Width);
  LaunchSeries startSeries() const;
  uint64_t conclude(const LaunchSeries &Launches, const TimedLaunch &Smallest);

  Runner &Driver;
  const Device &Target;
  const HostCpus &Host;
  bool IsCpu;
  bool UsesHostMemory;
};

/// The size of a CPU's vector registers; zero for other devices.
uint64_t SpeedExperiment::vectorBytes() const {
  uint64_t Floats = claimedNumber(Target, "native_vector_width_float");
  return IsCpu && Floats > 1
             ? std::bit_floor(std::clamp<uint64_t>(Floats, 4, 16)) * 4
             : 0;
}

/// A scan in a program with a CPU affinity has counted only those CPUs.
uint64_t SpeedExperiment::computeUnits() const {
  uint64_t Units = claimedNumber(Target, "max_compute_units");
  return std::clamp<uint64_t>(std::max(Units, IsCpu ? Host.Count : 0), 1, 4096);
}

/// Eight times the last-level cache, so that even one that keeps a part of a
/// stream helps little. Drivers often report a smaller cache or none, so there
/// is a floor. A card that is too small for it has a small cache too.
uint64_t SpeedExperiment::bufferSize() const {
  // Intel's GPUs use offsets of 32 bits unless a kernel is built for more.
  uint64_t Most = (IsCpu ? 8192 : 4095) * MiB;
  uint64_t Cache =
      std::min(claimedNumber(Target, "global_mem_cache_size"), Most);
  if (UsesHostMemory)
    Cache = std::max(Cache, Host.LastLevelCache);
  uint64_t Floor = (UsesHostMemory ? 256 : 2048) * MiB;
  // The device may be in use, so most of its memory is left alone.
  uint64_t Size = std::min({std::max(8 * Cache, Floor), Most,
                            Target.GlobalMemory.value_or(1024 * MiB) / 8});
  if (uint64_t Largest = claimedNumber(Target, "max_mem_alloc_size"))
    Size = std::min(Size, Largest);
  if (Size < std::max(2 * Cache, 16 * MiB))
    throw KernelFault(fmt::format("a buffer of {} would be read from the cache",
                                  formatBytes(Size)));
  return Size;
}

/// Returns the size of its work-groups. On a CPU each is one thread's task.
size_t SpeedExperiment::build(SpeedKind Kind, uint64_t Width) {
  std::string Name = fmt::format("{}_{}", reading::of(Kind), Width);
  Driver.build(*std::ranges::find(kernelImages(), Name, &KernelImage::Name));
  return vectorBytes() ? 1 : Driver.groupSizeUpTo(256, widestGroupOf(Target));
}

LaunchSeries SpeedExperiment::startSeries() const {
  // A device that shares memory and power with the host has noisier timings.
  return {UsesHostMemory ? 50ms : 15ms,
          IsCpu
              ? std::min(claimedNumber(Target, "max_compute_units"), Host.Count)
              : 0};
}

/// A GPU serves processes in turns, so on a busy one even a launch with next to
/// no work takes long. The host's clock tells, since only some drivers count
/// the wait as the kernel's time.
uint64_t SpeedExperiment::conclude(const LaunchSeries &Launches,
                                   const TimedLaunch &Smallest) {
  std::optional<uint64_t> Rate = Launches.best();
  if (!Rate)
    throw KernelFault("the device's clock gives no usable time");
  std::array<nanoseconds, 5> Times;
  for (nanoseconds &Time : Times) {
    // Without a pause, all of them may fall into one turn of ours.
    std::this_thread::sleep_for(500us);
    Time = timeOnHost([&] { return Driver.time(Smallest); }).OnHost;
  }
  std::ranges::sort(Times);
  // Idle, a card takes some 20 us, and a CPU ten times that to wake its
  // threads.
  WasBusy = Times[Times.size() / 2] > (UsesHostMemory ? 1000us : 200us) ||
            Launches.sharedTheCpu();
  return *Rate;
}

uint64_t SpeedExperiment::throughput(SpeedKind Kind) {
  // As in throughput.cl: a round is 16 multiply-adds on each chain, and
  // adds 12.
  constexpr uint32_t Chains = 12, FlopsPerRound = 32, GainPerRound = 12;
  // Beyond this, float would no longer hold the chains exactly.
  constexpr double MostRounds = 1 << 18;
  constexpr milliseconds Wanted{2}, Tolerable{50};

  bool IsDouble = Kind == SpeedKind::Fp64;
  uint64_t Width = std::max<uint64_t>(vectorBytes() / (IsDouble ? 8 : 4), 1);
  size_t GroupSize = build(Kind, Width);
  // Many groups for each unit let a fast core take over from a slow one, but
  // each lane's result has to be fetched.
  uint64_t Units = computeUnits();
  size_t Groups = Units * std::min<uint64_t>(16, 8192 / Units);
  std::vector<uint32_t> Sums(Groups * GroupSize * Width);
  Owned<void *> Results = Driver.allocate(Sums.size() * sizeof(uint32_t));

  // Too large for a float to hold exactly, so fp64 done in float is caught.
  uint32_t Seed = IsDouble ? 1 << 30 : 0;
  auto Run = [&](uint32_t Rounds) {
    nanoseconds Took =
        Driver.time({Groups, GroupSize, {Results.get()}, {Rounds, ++Seed, 2}});
    Driver.read(Results.get(), std::as_writable_bytes(std::span(Sums)));
    uint32_t Common =
        Chains * (Seed + GainPerRound * Rounds) + Chains * (Chains - 1) / 2;
    for (uint32_t Lane = 0; Lane < Sums.size(); ++Lane)
      if (Sums[Lane] != Common + Chains * (Lane % 1024))
        throw KernelFault("it computes wrong results");
    return Took;
  };

  // Some drivers compile at the first launch.
  Run(1);
  LaunchSeries Launches = startSeries();
  for (uint32_t Rounds = 1; !Launches.isComplete();) {
    LaunchTimes Took = timeOnHost([&] { return Run(Rounds); });
    Launches.add(double(Sums.size()) * Chains * FlopsPerRound * Rounds, Took);
    double Growth = std::min(
        {duration<double>(Wanted) / std::max(Took.OnDevice, ShortestLaunch),
         duration<double>(Tolerable) / Took.cost(), 16.0});
    // A launch that was held up must not make the next ones too short.
    Rounds = uint32_t(std::clamp(Rounds * Growth, double(Rounds), MostRounds));
  }
  return conclude(Launches, {1, GroupSize, {Results.get()}, {1, Seed, 2}});
}

/// The sum of the first Count words that bandwidth.cl fills a buffer with.
uint32_t sumOfWords(uint64_t Count) {
  __extension__ using Wide = unsigned __int128;
  return uint32_t(Wide{Count - 1} * Count * (2 * Count - 1) / 6) * 0x9e3779b1U;
}

uint64_t SpeedExperiment::bandwidth() {
  uint64_t Size = bufferSize();
  uint64_t Width = std::max<uint64_t>(vectorBytes() / 4, 4);
  size_t GroupSize = build(SpeedKind::Memory, Width);
  // Long runs suit a CPU's prefetcher and leave few sums to write, but a GPU
  // also needs many work-groups.
  uint64_t Block =
      vectorBytes() ? MiB : std::min(std::bit_floor(Size / 1024), MiB);
  auto Reads = uint32_t(Block / (GroupSize * Width * sizeof(uint32_t)));
  size_t Groups = Size / Block;
  Size = Groups * Block;

  std::vector<uint32_t> Sums(Groups * GroupSize);
  Owned<void *> Results = Driver.allocate(Sums.size() * sizeof(uint32_t));
  Owned<void *> Data = Driver.allocate(Size);
  uint32_t Seed = 0;
  auto Run = [&](uint32_t Writes) {
    nanoseconds Took = Driver.time({Groups,
                                    GroupSize,
                                    {Results.get(), Data.get()},
                                    {Reads, ++Seed, Writes}});
    Driver.read(Results.get(), std::as_writable_bytes(std::span(Sums)));
    if (std::reduce(Sums.begin(), Sums.end()) !=
        uint32_t(sumOfWords(Size / sizeof(uint32_t)) + Seed * Sums.size()))
      throw KernelFault("it computes wrong results");
    return Took;
  };

  Run(/*Writes=*/Reads);
  LaunchSeries Launches = startSeries();
  while (!Launches.isComplete())
    Launches.add(double(Size), timeOnHost([&] { return Run(/*Writes=*/0); }));
  return conclude(Launches,
                  {1, GroupSize, {Results.get(), Data.get()}, {1, Seed, 0}});
}

} // namespace

HostCpus prepareToTime(const Device &Target) {
  // A CPU's driver starts a thread for each CPU that it may use, and ranks that
  // are bound to different cores share one figure.
  unbindFromCpus();
  std::vector<unsigned> Cpus = boundCpus();
  // Linux may wake all those threads on one core, and leave them there for as
  // long as a launch takes. But PoCL pins thread N to CPU N, and aborts if the
  // cpuset lacks that.
  if (Target.Type == DeviceType::Cpu && !Cpus.empty() &&
      Cpus.back() + 1 == Cpus.size() &&
      claimedNumber(Target, "max_compute_units") == Cpus.size()) {
    setenv("POCL_AFFINITY", "1", /*replace=*/0);
    setenv("DPCPP_CPU_PLACES", "threads", /*replace=*/0);
    setenv("DPCPP_CPU_CU_AFFINITY", "close", /*replace=*/0);
  }
  // We use one queue. NVIDIA's driver takes 0.1 s to set up and end eight.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*replace=*/0);
  return {Cpus.size(), lastLevelCacheSize()};
}

Reading timeKernel(Runner &Driver, const Device &Target, const HostCpus &Host,
                   SpeedKind Kind) {
  std::string Name(reading::of(Kind));
  try {
    SpeedExperiment Experiment(Driver, Target, Host);
    uint64_t Rate = Kind == SpeedKind::Memory ? Experiment.bandwidth()
                                              : Experiment.throughput(Kind);
    return {Name, Rate, Origin::Measured,
            Experiment.WasBusy ? "the device was busy, so this is not kept"
                               : ""};
  } catch (const std::runtime_error &Fault) {
    return {.Name = Name, .Note = Fault.what()};
  }
}

} // namespace syclect
