// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A SYCL runtime opens an adapter for each back end, and the adapter's own
/// search path decides which loader it gets.

#include "program/Stack.h"

#include "support/Files.h"

#include <algorithm>

namespace syclect {
namespace {

bool isAdaptiveCppRuntime(std::string_view Soname) {
  return Soname.starts_with("libacpp-rt.so") ||
         Soname.starts_with("libhipSYCL-rt.so");
}

SyclRuntime runtimeNamed(std::string_view Soname) {
  if (isDpcppRuntime(Soname))
    return SyclRuntime::Dpcpp;
  return isAdaptiveCppRuntime(Soname) ? SyclRuntime::AdaptiveCpp
                                      : SyclRuntime::None;
}

/// One spelling for each file, however it was reached. The name stays, since a
/// library looks for its neighbours beside the link and not beside its target.
class Speller {
public:
  const std::string &folder(const std::string &Path) {
    auto [Known, New] = Folders.try_emplace(Path);
    if (New)
      Known->second = realPath(Path);
    return Known->second;
  }
  std::string file(const std::string &Path) {
    return folder(folderOf(Path)) + "/" + fileNameOf(Path);
  }

private:
  /// Most are one folder, and each of its components costs a system call.
  std::map<std::string, std::string> Folders;
};

/// The library that the first adapter present will get, or that the runtime
/// will if its adapters are built in.
std::optional<Module>
loaderOfAdapter(const Linker &Program, const Module &Runtime,
                std::initializer_list<const char *> Adapters,
                std::string_view Loader) {
  for (const char *Name : Adapters)
    if (auto Adapter = Program.open(folderOf(Runtime.Path) + "/" + Name))
      return Program.find(Loader, *Adapter);
  return Program.find(Loader, Runtime);
}

/// Python wheels carry their own loader, renamed libOpenCL-HASH.so.
std::optional<Module> ownOpenCLLoader(const Linker &Program) {
  for (const Module &Each : Program.modules())
    if (Each.Soname.starts_with("libOpenCL"))
      return Each;
  return Program.find("libOpenCL.so.1", Program.modules()[0]);
}

} // namespace

Stack stackIn(const Linker &Program) {
  Stack Result;
  Speller Canonical;
  const Module &Executable = Program.modules()[0];
  auto Runtime = std::ranges::find_if(Program.modules(), [](const Module &M) {
    return runtimeNamed(M.Soname) != SyclRuntime::None;
  });
  std::optional<Module> OpenCL, LevelZero;
  if (Runtime == Program.modules().end()) {
    // On a login node, the runtime may not be installed.
    for (const std::string &Name : Program.missing())
      Result.Runtime = std::max(Result.Runtime, runtimeNamed(Name));
    OpenCL = ownOpenCLLoader(Program);
    LevelZero = Program.find("libze_loader.so.1", Executable);
  } else {
    Result.Runtime = runtimeNamed(Runtime->Soname);
    Result.RuntimeLibrary = Canonical.file(Runtime->Path);
    OpenCL = loaderOfAdapter(Program, *Runtime,
                             {"libur_adapter_opencl.so.0", "libpi_opencl.so",
                              "hipSYCL/librt-backend-ocl.so"},
                             "libOpenCL.so.1");
    LevelZero =
        loaderOfAdapter(Program, *Runtime,
                        {"libur_adapter_level_zero.so.0", "libpi_level_zero.so",
                         "hipSYCL/librt-backend-ze.so"},
                        "libze_loader.so.1");
  }
  if (OpenCL)
    Result.OpenCLLoader = Canonical.file(OpenCL->Path);
  if (LevelZero)
    Result.LevelZeroLoader = Canonical.file(LevelZero->Path);
  for (const Module &Each : Program.modules())
    if (Each.Soname == "libstdc++.so.6")
      Result.CxxLibrary = Canonical.file(Each.Path);
  for (const std::string &Folder : Executable.Rpath)
    Result.SearchPath.push_back(Canonical.folder(Folder));
  return Result;
}

} // namespace syclect
