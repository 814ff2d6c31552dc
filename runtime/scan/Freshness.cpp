// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// When a cached scan still holds.

#include "scan/Freshness.h"

#include "scan/DriverJob.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/System.h"
#include "support/Text.h"
#include "support/Wire.h"

#include <algorithm>
#include <ctime>
#include <sys/stat.h>
#include <unistd.h>

namespace syclect {
namespace {

/// Raised whenever Snapshot or anything in it changes its fields.
constexpr int SnapshotVersion = 3;

uint64_t digestOf(std::string_view Bytes) {
  return std::hash<std::string_view>()(Bytes);
}

uint64_t digestOfLibraries(const std::string &Folder) {
  uint64_t Sum = 0;
  for (const std::string &Name : listFolder(Folder))
    if (Name.ends_with(".so") || Name.find(".so.") != std::string::npos)
      Sum += digestOf(Name);
  return Sum;
}

bool steersDrivers(std::string_view Name) {
  static constexpr std::string_view Prefixes[] = {
      // Loaders and DPC++.
      "OCL_", "OPENCL_", "PYOPENCL_HOME", "ZE_", "ZEL_",
      "SYCL_DEVICE_ALLOWLIST", "SYCL_CONFIG_FILE_NAME", "UR_ADAPTERS_",
      "UR_CUDA_", "UR_HIP_", "SYCL_PI_CUDA_", "SYCL_PI_HIP_",
      // Intel.
      "ZEX_", "NEO", "IGC_", "CL_CONFIG_", "DPCPP_CPU_",
      // NVIDIA and AMD.
      "CUDA_", "NVIDIA_", "HIP_", "HSA_", "ROC_", "ROCR_", "ROCM_PATH", "GPU_",
      "AMD_",
      // PoCL and Mesa.
      "POCL_", "HWLOC_", "RUSTICL_", "CLOVER_", "MESA_", "GALLIUM_", "LP_",
      "DRI_PRIME"};
  // The settings of Intel's GPU driver have no prefix but are in CamelCase, as
  // OverrideDefaultFP64Settings is.
  auto IsLower = [](char C) { return C >= 'a' && C <= 'z'; };
  if (!Name.empty() && Name[0] >= 'A' && Name[0] <= 'Z' &&
      Name.find('_') == std::string_view::npos &&
      std::ranges::any_of(Name, IsLower))
    return true;
  return Name != "OPENCL_LAYERS" &&
         std::ranges::any_of(Prefixes, [&](std::string_view Prefix) {
           return Name.starts_with(Prefix);
         });
}

std::vector<gid_t> groupsOfThisProcess() {
  std::vector<gid_t> Groups(std::max(getgroups(0, nullptr), 0));
  Groups.resize(std::max(getgroups(int(Groups.size()), Groups.data()), 0));
  Groups.push_back(getegid());
  return Groups;
}

/// A driver may also be silent about a passing fault, so nothing lasts for
/// ever.
uint64_t lifetimeOf(const Snapshot &Saved) {
  constexpr uint64_t Day = 86400;
  for (const Driver &Source : Saved.Machine.Drivers)
    if (Source.isBroken() || Source.failedToStart() ||
        (Source.IsInDoubt && !Saved.IsConfirmed))
      return secondsUntilRetry();
  return Day;
}

} // namespace

uint64_t secondsUntilRetry() {
  return parseDecimal(trim(variable("SYCLECT_SCAN_RETRY").value_or("")))
      .value_or(120);
}

std::vector<std::string> driverVariables() {
  std::vector<std::string> Entries;
  for (char **Entry = isPrivileged() ? nullptr : environ; Entry && *Entry;
       ++Entry)
    if (std::string_view Text = *Entry;
        steersDrivers(Text.substr(0, Text.find('='))))
      Entries.emplace_back(Text);
  std::ranges::sort(Entries);
  if (std::optional<std::string> Layers = withoutOurLibrary("OPENCL_LAYERS"))
    Entries.push_back("OPENCL_LAYERS=" + *Layers);
  return Entries;
}

bool needsWatching(std::string_view Variable) {
  // These differ from shell to shell, or only say where output goes.
  static constexpr std::string_view Generic[] = {
      "HOME", "PATH", "PWD",  "USER", "TERM",     "TMP",          "TEMP",
      "LANG", "LC_",  "XDG_", "LD_",  "SYCLECT_", "OPENCL_LAYERS"};
  static constexpr std::string_view Diagnostic[] = {"LOG", "TRACE", "DUMP"};
  return !steersDrivers(Variable) &&
         std::ranges::none_of(Generic,
                              [&](std::string_view Prefix) {
                                return Variable.starts_with(Prefix);
                              }) &&
         std::ranges::none_of(Diagnostic, [&](std::string_view Word) {
           return std::ranges::count(split(Variable, '_'), Word) != 0;
         });
}

std::string situationKey(Stack Software) {
  // How the stack was found makes no difference to its drivers.
  Software.PythonEnvironment.clear();
  WireWriter Key;
  Key.put(SnapshotVersion);
  Key.put(changeStampOf(installedFile(ScanHelper)));
  Key.put(Software);

  Key.put(hostName());
  Key.put(readSystemValue("/proc/sys/kernel/random/boot_id"));
  // A container or a chroot has a root, or at least mounts, of its own.
  for (const char *Path : {"/", "/proc/self/ns/mnt"}) {
    struct stat Status{};
    stat(systemPath(Path).c_str(), &Status);
    Key.put(std::pair(Status.st_dev, Status.st_ino));
  }
  Key.put(groupsOfThisProcess());
  Key.put(resourceLimits());
  for (const std::string &Node : deviceNodes()) {
    Key.put(changeStampOf(Node));
    Key.put(mayUseNode(Node));
  }

  Key.put(driverVariables());
  Key.put(withoutOurLibrary("LD_PRELOAD"));
  Key.put(variable("LD_LIBRARY_PATH"));
  Key.put(variable("SYCLECT_SCAN_TIMEOUT"));
  return std::move(Key.Bytes);
}

WatchedFile WatchedFile::ofFile(const std::string &Path) {
  return {Path, changeStampOf(Path)};
}

WatchedFile WatchedFile::ofLibraryFolder(const std::string &Path) {
  return {Path, changeStampOf(Path), digestOfLibraries(Path)};
}

bool WatchedFile::holds() const {
  return changeStampOf(Path) == Stamp ||
         (Libraries && digestOfLibraries(Path) == Libraries);
}

bool Snapshot::isFresh() const {
  // If the clock was set back, the age wraps around to a very large one.
  auto Age = uint64_t(std::time(nullptr) - Taken);
  return !Disturbed && (!BoundTo || BoundTo == boundCpus()) &&
         Age < lifetimeOf(*this) &&
         std::ranges::all_of(
             Variables,
             [](const auto &Read) {
               return variable(Read.first) == Read.second;
             }) &&
         std::ranges::all_of(Watched, &WatchedFile::holds);
}

} // namespace syclect
