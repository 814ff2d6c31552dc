// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "preload/Interpose.h"

#include "elf/Linker.h"
#include "preload/AdaptiveCppPlugins.h"
#include "preload/Messages.h"
#include "preload/OwnSettings.h"
#include "preload/Published.h"
#include "preload/Questions.h"
#include "preload/SyclCalls.h"
#include "preload/UnmetWishes.h"
#include "scan/IcdLoader.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <algorithm>
#include <atomic>
#include <dlfcn.h>

namespace syclect {
namespace {

Published<const Front> Attached;

/// The policy is asked last, since most processes can do without the settings.
void warn(const std::string &Message) {
  if (ownSettings().only("policy").Mode != Policy::Off)
    say(Message);
}

bool isNeededByAnother() {
  bool IsNeeded = false;
  forEachLoadedModule([&](const Elf &File, const std::string &) {
    IsNeeded |= std::ranges::count(File.dynamicStrings(DT_NEEDED),
                                   fileNameOf(OurLibrary)) != 0;
  });
  return IsNeeded;
}

/// An OpenCL loader that reads no variable never asks, so this cannot wait for
/// the first query. DPC++ asks before its loader would.
void warnLoaderLacksLayers() {
  std::vector<std::string> Loaders = modulesDefining(OpenCLEntry);
  if (!Loaders.empty() &&
      describeIcdLoader(Loaders[0]).Maker == IcdLoader::None &&
      ownSettings().wishes().hasAny())
    warn("OpenCL devices are not filtered, because " + Loaders[0] +
         " takes no layers; put ocl-icd's libOpenCL.so.1 on LD_LIBRARY_PATH");
}

void examineStart() {
  runCatching([] {
    if (!answersGetenv())
      return warnGetenvIsNotOurs();
    warnLoaderLacksLayers();
    if (Expected<> Done = interposeSyclCalls(/*IsGlobal=*/true); !Done)
      warn("selectors are not steered: " + Done.error().Message);
  });
}

} // namespace

[[gnu::visibility("default")]] Attach attach asm(SYCLECT_ATTACH);
const Core *attach(const Front &Loader) {
  static constexpr Core Ours{examineStart, answerFor, noteChange,
                             noteOtherNamespace, callSycl};
  static const Front First = Loader;
  Attached.exchange(&First);
  return &Ours;
}

const Front &theFront() { return *Attached.load(); }

std::string pathOfFront() {
  static constexpr std::string_view Getenv[] = {"getenv"};
  return moduleAtIfDefining(theFront().LibcFunctions[0].Function, Getenv)
      .value();
}

bool bypassesOurGetenv(const std::string &Library) {
  static constexpr std::string_view Libc[] = {"gnu_get_libc_version"};
  uintptr_t Bound = 0;
  forEachLoadedModule([&](const Elf &File, const std::string &Path) {
    if (isSameFile(Path, Library))
      for (const Elf::Reference &Each : File.references())
        if (Each.Symbol == "getenv")
          Bound = File.read<uintptr_t>(Each.Slot).value_or(0);
  });
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return moduleAtIfDefining(reinterpret_cast<void *>(Bound), Libc).has_value();
}

void warnGetenvIsNotOurs() {
  static std::atomic<bool> Told;
  // Under the variables of 'syclect env', this library is only a layer.
  if (Told.exchange(true) ||
      contains(variable("OPENCL_LAYERS").value_or(""), "libsyclect"))
    return;
  std::string First = modulesDefining("getenv").at(0);
  bool IsPython = !modulesDefining(PythonEntry).empty();
  // Our own package has opened it, and is about to call interposeLate.
  if (IsPython && !isNeededByAnother())
    return;
  if (fileNameOf(First).starts_with("libc."))
    return warn(
        std::string("devices are not filtered, because libsyclect.so is loaded "
                    "too late to answer getenv; ") +
        (IsPython ? "call syclect.enable() first"
                  : "link it into the executable") +
        ", or use 'syclect run -- PROGRAM'");
  warn("devices are not filtered, because " + First +
       " has a getenv of its own; use 'syclect env'");
}

Expected<> interposeLate() {
  Expected<> Done = rebind(theFront().LibcFunctions, [](const Elf &Module) {
    return readsSteeringVariables(Module) || Module.defines(PythonEntry);
  });
  if (!Done)
    return Done;
  // The libraries to come look in the global scope before their own libsycl.
  dlopen(pathOfFront().c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  watchAdaptiveCpp();
  return interposeSyclCalls(/*IsGlobal=*/false);
}

} // namespace syclect
