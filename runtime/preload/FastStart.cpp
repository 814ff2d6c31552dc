// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Spares a program the OpenCL drivers if it cannot reach them.

#include "preload/FastStart.h"

#include "elf/Linker.h"
#include "plan/Choice.h"
#include "preload/Messages.h"
#include "preload/ProcessPlan.h"
#include "preload/Published.h"
#include "preload/StackSwitch.h"
#include "stacks/dpcpp/Imports.h"
#include "stacks/dpcpp/LoadedDpcpp.h"
#include "stacks/dpcpp/OwnSelectors.h"
#include "support/Files.h"

#include <algorithm>
#include <dlfcn.h>

namespace syclect {
namespace {

enum class OpenCLDrivers { Undecided, Loaded, Skipped };
std::atomic<OpenCLDrivers> Fate;

void decide(OpenCLDrivers Decision) {
  auto Undecided = OpenCLDrivers::Undecided;
  Fate.compare_exchange_strong(Undecided, Decision);
}

bool isIn(const void *List, const Device &Wanted, const std::string &Library) {
  // Never freed, since it holds the names that libsycl has allocated.
  struct Kept : LoadedDpcpp {
    Kept *Previous = nullptr;
  };
  static Published<Kept> Latest;
  auto *Runtime = new Kept{{dlopen(Library.c_str(), RTLD_LAZY | RTLD_NOLOAD),
                            dpcppReleaseOf(Library)}};
  Latest.push(Runtime);
  return std::ranges::any_of(
      Runtime->identifyAll(List), [&](const Device &Live) {
        return Live.Api == Wanted.Api && Live.Name == Wanted.Name;
      });
}

bool mayWantOtherDevice(const Elf &Module, const std::string &Path) {
  // The workload leaves out a library that uses libsycl, but does not name it
  // as needed.
  Imports Found;
  if (std::ranges::none_of(Module.dynamicStrings(DT_NEEDED), isDpcppRuntime))
    Found = readImports(Module, {}, /*ReadsCalls=*/false);
  Found.SelectedTypes.erase(DeviceType::Gpu);
  return Found.PicksDevices || !Found.SelectedTypes.empty() ||
         mayHaveOwnSelector(Module, Path);
}

bool anyModuleMayWantOtherDevice() {
  bool MayWant = false;
  forEachLoadedModule([&](const Elf &Module, const std::string &Path) {
    MayWant = MayWant || (!Module.defines(DpcppRuntimeSymbol) &&
                          mayWantOtherDevice(Module, Path));
  });
  return MayWant;
}

void decideBy(const void *List, const std::string &Library,
              const ProcessPlan &Made) {
  bool MaySkip = !Made.Fault && !Made.Steered.StandsAside &&
                 !Made.HasOtherUsers && Made.Decision.reaches(Backend::OpenCL);
  const Device *Taken =
      MaySkip ? unbeatableChoice(Made.Work, Made.Decision) : nullptr;
  if (!Taken || !isSameFile(Library, Made.Machine.Software.RuntimeLibrary))
    decide(OpenCLDrivers::Loaded);
  // Otherwise the device may yet be in the list of another platform.
  else if (isIn(List, *Taken, Library))
    decide(anyModuleMayWantOtherDevice() ? OpenCLDrivers::Loaded
                                         : OpenCLDrivers::Skipped);
}

} // namespace

void noteInnerList(const void *List, const std::string &Library) noexcept {
  if (const ProcessPlan *Made = existingPlan();
      Made && Fate == OpenCLDrivers::Undecided)
    runCatching(
        [&] { runWithAmpleStack([&] { decideBy(List, Library, *Made); }); });
}

bool skipsOpenCL() {
  decide(OpenCLDrivers::Loaded);
  return Fate == OpenCLDrivers::Skipped;
}

void noteOwnSelector() noexcept {
  static std::atomic<bool> Told;
  if (Fate == OpenCLDrivers::Skipped && !Told.exchange(true))
    runCatching([] {
      say("the program's own selector sees no OpenCL device, because its "
          "symbols showed only standard selectors; SYCLECT_POLICY=off loads "
          "every driver");
    });
}

} // namespace syclect
