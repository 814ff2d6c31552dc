// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// libexec/syclect-scan. Given "survey", it scans the machine, for which it
/// runs itself once for each driver.

#include "scan/drivers/Cuda.h"
#include "scan/drivers/Hip.h"
#include "scan/drivers/LevelZero.h"
#include "scan/drivers/Normalize.h"
#include "scan/drivers/OpenCL.h"
#include "scan/survey/Lookups.h"
#include "scan/survey/Survey.h"
#include "support/Process.h"
#include "support/Text.h"
#include "support/Wire.h"

#include <algorithm>
#include <cstring>
#include <link.h>
#include <sched.h>
#include <unistd.h>

using namespace syclect;

namespace {

enum SurveyArgument {
  Mode = 1,
  Backends,
  Runtime,
  RuntimeLibrary,
  OpenCLLoader,
  LevelZeroLoader,
  CxxLibrary,
  SearchPath
};

Expected<std::string> surveyMachine(int Count, char **Arguments) {
  // CPU drivers go by the affinity mask, and ranks that are bound to different
  // cores share one scan. The kernel keeps this within the cpuset.
  cpu_set_t Everywhere;
  std::memset(&Everywhere, 0xff, sizeof Everywhere);
  sched_setaffinity(0, sizeof Everywhere, &Everywhere);

  std::set<Backend> Wanted;
  for (Backend Kind : ScannedBackends)
    if (std::ranges::count(split(Arguments[Backends], ','), nameOf(Kind)))
      Wanted.insert(Kind);
  Expected<Snapshot> Taken = survey(
      {.Runtime = SyclRuntime(parseDecimal(Arguments[Runtime]).value_or(0)),
       .RuntimeLibrary = Arguments[RuntimeLibrary],
       .OpenCLLoader = Arguments[OpenCLLoader],
       .LevelZeroLoader = Arguments[LevelZeroLoader],
       .CxxLibrary = Arguments[CxxLibrary],
       .SearchPath = {Arguments + SearchPath, Arguments + Count}},
      Wanted);
  if (!Taken)
    return Taken.error();
  return toWire(*Taken);
}

std::vector<std::string> loadedLibraries() {
  std::vector<std::string> Files;
  dl_iterate_phdr(
      [](dl_phdr_info *Module, size_t, void *Found) {
        if (access(Module->dlpi_name, F_OK) == 0)
          static_cast<std::vector<std::string> *>(Found)->emplace_back(
              Module->dlpi_name);
        return 0;
      },
      &Files);
  return Files;
}

Expected<std::string> scanDriver(int Count, char **Arguments) {
  Expected<Assignment> Task = takeAssignment(Count, Arguments);
  if (!Task)
    return Task.error();
  // In the order of ScannedBackends.
  constexpr std::array Scanners{scanLevelZero, scanOpenCL, scanCuda, scanHip};
  Expected<std::vector<Device>> Devices = Scanners[size_t(Task->Kind)](*Task);
  if (!Devices)
    return Devices.error();
  dropImplausible(*Devices);
  return toWire(
      DriverReport{std::move(*Devices), loadedLibraries(), variablesRead()});
}

} // namespace

int main(int Count, char **Arguments) {
  return serveJob([&] {
    if (Count >= SearchPath && std::string_view(Arguments[Mode]) == "survey")
      return surveyMachine(Count, Arguments);
    return scanDriver(Count, Arguments);
  });
}
