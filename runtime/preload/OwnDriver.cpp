// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one driver that is scanned inside the program.

#include "preload/OwnDriver.h"

#include "elf/Linker.h"
#include "preload/Interpose.h"
#include "scan/IcdLoader.h"
#include "scan/drivers/Normalize.h"
#include "scan/drivers/OpenCL.h"
#include "support/Files.h"
#include "support/System.h"

#include <stdexcept>

namespace syclect {

static std::optional<std::string> onlyDriverOf(const Stack &Software) {
  // With several NUMA nodes the scan would partition the CPU, which is more
  // than the program would have done.
  if (folderOf(Software.OpenCLLoader) != folderOf(Software.RuntimeLibrary) ||
      !deviceNodes().empty() || cpusOfNumaNodes().size() > 1)
    return std::nullopt;
  std::vector<Driver> Drivers =
      listIcds(describeIcdLoader(Software.OpenCLLoader)).all();
  if (Drivers.size() != 1 || !Drivers[0].Library.starts_with('/') ||
      !realPath(Drivers[0].Library)
           .starts_with(folderOf(Software.RuntimeLibrary) + "/"))
    return std::nullopt;
  return Drivers[0].Library;
}

std::optional<KnownDriver> scanOwnDriver(const Stack &Software) try {
  std::optional<std::string> Name = onlyDriverOf(Software);
  if (!Name)
    return std::nullopt;
  // The program has its libstdc++ already, and perhaps not for all to see.
  Stack Here = Software;
  Here.CxxLibrary.clear();
  Expected<Library> Loader = Library::open(Software.OpenCLLoader, Here);
  if (!Loader)
    return std::nullopt;

  std::set<std::string> Before;
  forEachLoadedModule(
      [&](const Elf &, const std::string &Path) { Before.insert(Path); });
  KnownDriver Known{*Name};
  Expected<std::vector<Device>> Devices;
  Known.Report.Variables = variablesReadDuring(
      [&] { Devices = scanOpenCL({Here, Backend::OpenCL, *Loader, *Name}); });
  // The helper looks into anything unusual.
  if (!Devices || Devices->size() != 1)
    return std::nullopt;
  dropImplausible(*Devices);
  Known.Report.Devices = std::move(*Devices);
  Known.Report.Files = {Software.OpenCLLoader};
  forEachLoadedModule([&](const Elf &, const std::string &Path) {
    if (!Before.contains(Path))
      Known.Report.Files.push_back(Path);
  });
  return Known;
} catch (const std::runtime_error &) {
  return std::nullopt;
}

} // namespace syclect
