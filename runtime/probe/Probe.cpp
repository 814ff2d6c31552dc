// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Starts the helper for each kernel, and keeps the results.

#include "probe/Probe.h"

#include "Kernels.h"
#include "probe/Measure.h"
#include "scan/DriverJob.h"
#include "stacks/Dpcpp.h"
#include "support/Cache.h"

#include <algorithm>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

namespace syclect {
namespace {

using namespace std::chrono;

/// Raised when the stored form changes, or the way that a value is measured.
constexpr int CacheVersion = 1;

std::string digestOf(std::string_view Bytes) {
  return fmt::format("{}/{:x} ", Bytes.size(),
                     std::hash<std::string_view>()(Bytes));
}

CacheEntry cacheEntry(const Inventory &Machine, const Device &Target,
                      const ProbeRequest &Request) {
  // The readings are held against the claims, so those are part of the key.
  std::string Key = fmt::format(
      "probe {}\n{}\n{}\n{} {} {}\n{}\n", CacheVersion, Machine.Host,
      Machine.Drivers.at(Target.Driver).Fingerprint, Target.Id, Target.Name,
      Target.DriverVersion, encodeReport(claimsOf(Target)));
  if (Request.Kernel)
    Key += digestOf(Request.Kernel->Module) + Request.Kernel->Name;
  else
    for (const KernelImage &Image : kernelImages())
      Key +=
          digestOf(Image.Source) + digestOf(Image.Spirv) + digestOf(Image.Ptx);
  return {"probes", Key};
}

std::optional<ProbeReport> load(const CacheEntry &Entry) {
  std::optional<ProbeReport> Report = decodeReport(Entry.load().value_or(""));
  if (Report)
    Report->Cached = true;
  return Report;
}

/// The most work-items that the device allows in one dimension; 0 if unknown.
uint64_t widestGroupOf(const Device &Target) {
  uint64_t Items = Target.MaxWorkGroupSize.value_or(0);
  return Target.MaxWorkItemSizes
             ? std::min(Items, Target.MaxWorkItemSizes->back())
             : Items;
}

/// Each kernel gets a process of its own, so that one that takes the driver
/// down costs one reading. They run in turn: a GPU may admit only one context.
class Prober {
public:
  Prober(const Inventory &Machine, const Device &Target,
         const ProbeRequest &Request)
      : Target(Target), Request(Request),
        Helper(deviceJob("libexec/syclect-probe", Machine, Target)),
        End(steady_clock::now() + Request.Deadline) {
    // A mask that the program has set since the scan would renumber devices.
    for (std::string_view Mask : infoOf(Target.Api).Masks)
      Helper.Variables[std::string(Mask)] = std::nullopt;
    for (const auto &[Mask, Value] : Machine.Masks)
      Helper.Variables[Mask] = Value;
  }

  ProbeReport runBuiltIn() const {
    return measure(Target, [&](std::string_view Image) {
      return ask("run", Image, std::to_string(widestGroupOf(Target)));
    });
  }

  ProbeReport describe(const UserKernel &Kernel) const {
    // The driver gets the very bytes that were validated, not the user's file.
    FileDescriptor Copy(memfd_create("spirv", MFD_CLOEXEC));
    if (!Copy || !writeAll(Copy.get(), Kernel.Module))
      return {.Failure = systemError("cannot copy the module").Message};
    return reportOf(ask("describe", Kernel.Name,
                        fmt::format("/proc/{}/fd/{}", getpid(), Copy.get())));
  }

private:
  Outcome ask(const char *Verb, std::string_view Kernel,
              const std::string &Argument) const {
    if (Request.OnProgress)
      Request.OnProgress(Kernel);
    Job Task = Helper;
    Task.Arguments.insert(Task.Arguments.end(),
                          {Verb, std::string(Kernel), Argument});
    Task.Deadline =
        std::max(1ms, duration_cast<milliseconds>(End - steady_clock::now()));
    Outcome Result = runJobs({Task}).front();
    if (Result.What == Outcome::Hung)
      Result.Message = fmt::format("ran past the deadline of {} s",
                                   Request.Deadline.count());
    return Result;
  }

  const Device &Target;
  const ProbeRequest &Request;
  Job Helper;
  steady_clock::time_point End;
};

} // namespace

std::optional<ProbeReport> cachedProbe(const Inventory &Machine,
                                       const Device &Target,
                                       const ProbeRequest &Request) {
  return load(cacheEntry(Machine, Target, Request));
}

ProbeReport probeDevice(const Inventory &Machine, const Device &Target,
                        const ProbeRequest &Request) {
  if (Request.Kernel && !runsOn("spir64", Target))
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
  Prober Runner(Machine, Target, Request);
  ProbeReport Report =
      Request.Kernel ? Runner.describe(*Request.Kernel) : Runner.runBuiltIn();
  if (Report.Failure.empty())
    Entry.store(encodeReport(Report));
  return Report;
}

} // namespace syclect
