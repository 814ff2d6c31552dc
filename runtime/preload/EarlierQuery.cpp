// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A SYCL runtime loads its adapters at its first query, and a loader its
/// drivers. CUDA and ROCr have neither, but tell whether they were initialised.

#include "preload/EarlierQuery.h"

#include "elf/Linker.h"
#include "preload/Questions.h"
#include "stacks/Stack.h"
#include "support/Files.h"

#include <algorithm>
#include <dlfcn.h>
#include <set>

namespace syclect {

/// Loaders export what their drivers do.
static bool isDriver(const Elf &File, const std::string &Name) {
  const BackendInfo &LevelZero = infoOf(Backend::LevelZero);
  return (File.defines("clGetExtensionFunctionAddress") &&
          !isOpenCLLoader(Name)) ||
         (File.defines(LevelZero.MaskReader) && !File.defines("zeInit") &&
          !Name.ends_with("_layer.so.1"));
}

/// Both APIs return zero from such a query only after their initialisation.
template <class... Types>
static bool answers(const char *Function, Types... Arguments) {
  return std::ranges::any_of(modulesDefining(Function), [&](const auto &Path) {
    void *Library = dlopen(Path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    return Library && reinterpret_cast<int (*)(Types...)>(
                          dlsym(Library, Function))(Arguments...) == 0;
  });
}

bool devicesWereQueried() {
  bool HasStarted = false;
  forEachLoadedModule([&](const Elf &File, const std::string &Path) {
    std::string Name = fileNameOf(Path);
    HasStarted |= isAdapter(Name) || isDriver(File, Name);
  });
  constexpr int HsaMajorVersion = 0;
  int Value = 0;
  return HasStarted || answers("cuDeviceGetCount", &Value) ||
         answers("hsa_system_get_info", HsaMajorVersion, &Value);
}

std::vector<std::string> librariesThatUseDevices() {
  std::set<std::string, std::less<>> Names;
  std::set<std::string> Paths;
  for (size_t Known = -1; std::exchange(Known, Paths.size()) != Paths.size();)
    forEachLoadedModule([&](const Elf &File, const std::string &Path) {
      if (readsSteeringVariables(File) ||
          std::ranges::any_of(File.dynamicStrings(DT_NEEDED), [&](auto Name) {
            return Names.contains(Name);
          })) {
        Paths.insert(Path);
        Names.insert(fileNameOf(Path));
      }
    });
  return {Paths.begin(), Paths.end()};
}

} // namespace syclect
