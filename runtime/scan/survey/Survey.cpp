// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The whole scan.

#include "scan/survey/Survey.h"

#include "scan/DriverJob.h"
#include "scan/survey/Allowlist.h"
#include "scan/survey/Discovery.h"
#include "scan/survey/Identity.h"
#include "scan/survey/Numbering.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/System.h"
#include "support/Text.h"
#include "support/Wire.h"

#include <algorithm>
#include <fmt/core.h>
#include <sys/stat.h>

namespace syclect {
namespace {

using Clock = std::chrono::system_clock;

std::string quoteFirstLine(std::string_view Output) {
  constexpr size_t Longest = 120;
  std::string_view Line = trim(split(trim(Output), '\n').front());
  return "\"" + printable(Line.substr(0, Longest)) +
         (Line.size() > Longest ? "...\"" : "\"");
}

DriverFault faultOf(const Driver &Source, const Outcome &Result) {
  std::string Message = printable(Result.Message);
  if (!trim(Result.Stderr).empty())
    Message += " after saying " + quoteFirstLine(Result.Stderr);
  if (Result.What == Outcome::Crashed)
    return {DriverFault::Crashed, Message};
  if (Result.What == Outcome::Hung)
    return {DriverFault::Hung, Message};
  if (Result.What == Outcome::Exited)
    return {DriverFault::Exited, Message};
  if (Result.Message.find(": " + Source.Library +
                          ": cannot open shared object file: No such") !=
      std::string::npos)
    return {DriverFault::Missing, "does not exist"};
  return {DriverFault::LoadFailed, Message};
}

std::string fingerprintOf(const std::vector<std::string> &Files) {
  WireWriter Facts;
  Facts.put(driverVariables());
  for (const std::string &File : Files)
    if (struct stat Status; stat(File.c_str(), &Status) == 0)
      Facts.put(std::array<int64_t, 3>{Status.st_size, Status.st_mtim.tv_sec,
                                       Status.st_mtim.tv_nsec});
  return fmt::format("{:016x}", std::hash<std::string>()(Facts.Bytes));
}

bool changedSince(const std::string &File, Clock::time_point Start) {
  struct stat Status;
  if (stat(File.c_str(), &Status) != 0)
    return true;
  Clock::time_point Changed(std::chrono::seconds(Status.st_ctim.tv_sec) +
                            std::chrono::nanoseconds(Status.st_ctim.tv_nsec));
  // A later time is a file server's clock running ahead.
  return Changed > Start && Changed <= Clock::now();
}

void setNumaNodes(std::vector<Device> &Devices,
                  std::optional<unsigned> OfParent) {
  for (Device &Entry : Devices) {
    Entry.NumaNode = Entry.Pci ? numaNodeOf(*Entry.Pci) : OfParent;
    setNumaNodes(Entry.Parts, Entry.NumaNode);
  }
}

class Survey {
public:
  Survey(const Stack &Software, const std::set<Backend> &Backends)
      : Found(discoverDrivers(Software, Backends)),
        Machine{.Host = hostName(),
                .Software = Software,
                .Drivers = Found.Drivers,
                .NumaCpus = cpusOfNumaNodes()} {
    for (const char *Name : {"ZE_AFFINITY_MASK", "CUDA_VISIBLE_DEVICES",
                             "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"})
      if (std::optional<std::string> Mask = variable(Name))
        Machine.Masks[Name] = *Mask;
    if (Software.Runtime == SyclRuntime::Dpcpp) {
      Found.Watched.push_back(WatchedFile::ofFile(configFileOf(Software)));
      Machine.ConfiguredSelector =
          configuredValue(Software, "ONEAPI_DEVICE_SELECTOR");
      Found.Watched.push_back(
          WatchedFile::ofLibraryFolder(folderOf(Software.RuntimeLibrary)));
    }
  }

  Expected<Snapshot> run() {
    if (Expected<> Asked = askDrivers(); !Asked)
      return Asked.error();
    orderLevelZero();
    if (Found.SortsPlatforms)
      sortPlatforms(Machine.Devices);
    markUnlisted(Machine);
    assignLabels(Machine.Devices);
    assignMaskEntries(Machine, variable("ZE_FLAT_DEVICE_HIERARCHY"));
    leaveOutPrinters();
    assignIds(Machine);
    setNumaNodes(Machine.Devices, std::nullopt);
    return snapshot();
  }

private:
  Expected<> askDrivers() {
    std::vector<unsigned> Asked;
    std::vector<Job> Jobs;
    for (unsigned Index = 0; Index < Machine.Drivers.size(); ++Index)
      if (!Machine.Drivers[Index].Fault) {
        Asked.push_back(Index);
        Jobs.push_back(
            driverJob(ScanHelper, Machine.Software, Machine.Drivers[Index]));
      }
    std::vector<Outcome> Outcomes = runJobs(Jobs);
    for (size_t I = 0; I < Asked.size(); ++I) {
      if (Outcomes[I].What == Outcome::NotRun)
        return Error{Outcomes[I].Message};
      takeAnswer(Asked[I], Outcomes[I]);
    }
    return {};
  }

  void takeAnswer(unsigned Index, const Outcome &Result) {
    Driver &Source = Machine.Drivers[Index];
    std::optional<DriverReport> Report = fromWire<DriverReport>(Result.Answer);
    if (!Report) {
      Source.Fault = faultOf(Source, Result);
      return;
    }
    Source.Fingerprint = fingerprintOf(Report->Files);
    LoadedFiles.insert(Report->Files.begin(), Report->Files.end());
    for (const std::string &Name : Report->Variables)
      if (needsWatching(Name))
        Variables[Name] = variable(Name);
    // Working drivers do warn on stderr, but stdout is the program's.
    if (!trim(Result.Stdout).empty())
      Printers[Index] =
          "printed " + quoteFirstLine(Result.Stdout) + " on standard output";
    else if (Report->Devices.empty() && !trim(Result.Stderr).empty())
      Source.Fault = {DriverFault::Printed, "has no device and printed " +
                                                quoteFirstLine(Result.Stderr)};
    for (Device &Root : Report->Devices) {
      Root.Driver = Index;
      Machine.Devices.push_back(std::move(Root));
    }
  }

  /// The loader orders its drivers by their devices, by rules that change from
  /// release to release. So it is shown all that work, and asked.
  void orderLevelZero() {
    auto Roots = std::ranges::equal_range(Machine.Devices, Backend::LevelZero,
                                          {}, &Device::Api);
    if (Roots.empty() || Roots.front().Driver == Roots.back().Driver)
      return;
    std::vector<std::string> Libraries;
    for (const Driver &Source : Machine.Drivers)
      if (Source.Api == Backend::LevelZero && !Source.Fault)
        Libraries.push_back(Source.Library);
    Job Task = driverJob(ScanHelper, Machine.Software,
                         {Backend::LevelZero, join(Libraries, ",")});
    std::optional<DriverReport> All =
        fromWire<DriverReport>(runJobs({Task}).front().Answer);
    if (!All)
      return;
    std::ranges::stable_sort(Roots, {}, [&](const Device &Root) {
      return std::ranges::find_if(All->Devices, [&](const Device &Other) {
        return std::tie(Other.Uuid, Other.Pci, Other.Name, Other.DriverVersion,
                        Other.Position) ==
               std::tie(Root.Uuid, Root.Pci, Root.Name, Root.DriverVersion,
                        Root.Position);
      });
    });
  }

  /// This comes after the numbering, since sycl-ls lists such a driver. One
  /// without which its back end had no device stays.
  void leaveOutPrinters() {
    for (const auto &[Index, Message] : Printers) {
      Driver &Source = Machine.Drivers[Index];
      auto IsIts = [Own = Index](const Device &Root) {
        return Root.Driver == Own;
      };
      auto CanStandIn = [&](const Device &Root) {
        return Root.Api == Source.Api && Root.Unlisted.empty() &&
               !Printers.contains(Root.Driver);
      };
      if (std::ranges::any_of(Machine.Devices, IsIts) &&
          std::ranges::none_of(Machine.Devices, CanStandIn))
        continue;
      Source.Fault = {DriverFault::Printed, Message};
      std::erase_if(Machine.Devices, IsIts);
    }
  }

  Snapshot snapshot() {
    Snapshot Result{.Machine = std::move(Machine), .Taken = std::time(nullptr)};
    // A variable that names a file usually names the driver's configuration.
    for (const auto &[Name, Value] : Variables)
      if (struct stat Status; Value && stat(Value->c_str(), &Status) == 0 &&
                              S_ISREG(Status.st_mode))
        LoadedFiles.insert(*Value);
    Result.Variables = std::move(Variables);
    std::set<std::string> Seen;
    for (WatchedFile &Entry : Found.Watched)
      if (Seen.insert(Entry.Path).second)
        Result.Watched.push_back(std::move(Entry));
    // These are looked at only after drivers have read them.
    for (const std::string &File : LoadedFiles)
      if (!Seen.contains(File)) {
        Result.Watched.push_back(WatchedFile::ofFile(File));
        Result.Disturbed |= changedSince(File, Start);
      }
    return Result;
  }

  Clock::time_point Start = Clock::now();
  Discovery Found;
  Inventory Machine;
  std::set<std::string> LoadedFiles;
  std::map<std::string, std::optional<std::string>> Variables;
  /// What drivers wrote to stdout, as a fault's message.
  std::map<unsigned, std::string> Printers;
};

} // namespace

Expected<Snapshot> survey(const Stack &Software,
                          const std::set<Backend> &Backends) {
  return Survey(Software, Backends).run();
}

} // namespace syclect
