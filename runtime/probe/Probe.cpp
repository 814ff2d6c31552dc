// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Starts the helper for each kernel, and keeps the results.

#include "probe/Probe.h"

#include "Kernels.h"
#include "probe/Measure.h"
#include "probe/ProbeJob.h"
#include "probe/Speed.h"
#include "stacks/DeviceCode.h"
#include "support/Cache.h"
#include "support/Digest.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

using namespace std::chrono;

/// Raised when the stored form changes, or the way that a value is measured.
constexpr int CacheVersion = 3;

CacheEntry cacheEntry(const Inventory &Machine, const Device &Target,
                      const ProbeRequest &Request) {
  // The readings are compared with the claims, so those are part of the key.
  std::string Key =
      fmt::format("probe {}\n{}{}\n", CacheVersion, deviceKey(Machine, Target),
                  toWire(claimsOf(Target)));
  if (Request.Kernel)
    return {"probes",
            Key + digestOf(Request.Kernel->Module) + Request.Kernel->Name};
  // Speeds have entries of their own.
  for (const KernelImage &Image : kernelImages())
    if (!std::ranges::count(SpeedKinds, Image.Entry, reading::of))
      Key +=
          digestOf(Image.Source) + digestOf(Image.Spirv) + digestOf(Image.Ptx);
  return {"probes", Key};
}

std::optional<ProbeReport> load(const CacheEntry &Entry) {
  std::optional<ProbeReport> Report =
      fromWire<ProbeReport>(Entry.load().value_or(""));
  if (Report)
    Report->Cached = true;
  return Report;
}

/// Each kernel gets a process of its own, so that one that takes the driver
/// down costs one reading. They run in turn: a GPU may admit only one context.
ProbeReport runKernels(const Inventory &Machine, const Device &Target,
                       const ProbeRequest &Request) {
  auto End = steady_clock::now() + Request.Deadline;
  auto Ask = [&](const ProbeOrder &Order) {
    if (Request.OnProgress)
      Request.OnProgress(Order.Kernel);
    Job Task = probeJob(Machine, Target, Order);
    Task.Deadline =
        std::max(1ms, duration_cast<milliseconds>(End - steady_clock::now()));
    Outcome Result = runJobs({Task}).front();
    if (Result.What == Outcome::Hung)
      Result.Message = fmt::format("ran past the deadline of {} s",
                                   Request.Deadline.count());
    return Result;
  };
  if (const std::optional<UserKernel> &Own = Request.Kernel)
    return reportOf(
        Ask({ProbeOrder::Describe, Own->Name, std::string(Own->Module)}));
  return measure(Target, [&](std::string_view Image) {
    return Ask({ProbeOrder::Run, std::string(Image)});
  });
}

ProbeReport probeFeatures(const Inventory &Machine, const Device &Target,
                          const ProbeRequest &Request) {
  if (Request.Kernel && !isOfKindFor("spir64", Target))
    return {.Failure = fmt::format("{} takes no SPIR-V", nameOf(Target.Api))};
  if (Target.Api == Backend::Hip) {
    ProbeReport Claims = claimsOf(Target);
    for (Reading &Row : Claims.Readings)
      Row.Note = "the kernels are not built for hip";
    return Claims;
  }

  CacheEntry Entry = cacheEntry(Machine, Target, Request);
  if (!Request.Fresh) {
    if (std::optional<ProbeReport> Known = load(Entry))
      return *Known;
    Entry.lock(Request.Deadline);
    if (std::optional<ProbeReport> Known = load(Entry))
      return *Known;
  }
  ProbeReport Report = runKernels(Machine, Target, Request);
  if (Report.Failure.empty())
    Entry.store(toWire(Report));
  return Report;
}

/// A speed that cannot be measured is unknown, and does not fail the probe.
void addSpeeds(ProbeReport &Report, const Inventory &Machine,
               const Device &Target, const ProbeRequest &Request,
               milliseconds TimeLeft) {
  auto OnMeasuring = [&] {
    Report.Cached = false;
    if (Request.OnProgress)
      Request.OnProgress("speed");
  };
  if (Report.Failure.empty())
    std::ranges::move(measureSpeeds(Machine, Target,
                                    {{SpeedKinds.begin(), SpeedKinds.end()},
                                     TimeLeft,
                                     Request.Fresh,
                                     OnMeasuring}),
                      std::back_inserter(Report.Readings));
  else
    for (SpeedKind Kind : SpeedKinds)
      Report.Readings.push_back({.Name = std::string(reading::of(Kind)),
                                 .Note = "the probe did not get this far"});
}

} // namespace

std::optional<ProbeReport> cachedProbe(const Inventory &Machine,
                                       const Device &Target,
                                       const ProbeRequest &Request) {
  std::optional<ProbeReport> Report =
      load(cacheEntry(Machine, Target, Request));
  if (Report && !Request.Kernel)
    for (SpeedKind Kind : SpeedKinds)
      if (std::optional<uint64_t> Speed = cachedSpeed(Machine, Target, Kind))
        Report->Readings.push_back(
            {std::string(reading::of(Kind)), *Speed, Origin::Measured});
  return Report;
}

ProbeReport probeDevice(const Inventory &Machine, const Device &Target,
                        const ProbeRequest &Request) {
  auto End = steady_clock::now() + Request.Deadline;
  ProbeReport Report = probeFeatures(Machine, Target, Request);
  if (!Request.Kernel)
    addSpeeds(Report, Machine, Target, Request,
              ceil<milliseconds>(End - steady_clock::now()));
  return Report;
}

} // namespace syclect
