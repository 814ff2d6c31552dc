// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The drivers and devices of one machine, as one SYCL stack would find them.

#ifndef SYCLECT_MODEL_INVENTORY_H
#define SYCLECT_MODEL_INVENTORY_H

#include "model/Device.h"

namespace syclect {

/// Each has a row in stacks/Runtimes.h.
enum class SyclRuntime { None, Dpcpp, AdaptiveCpp };

/// The files of a runtime's adapters, by the name of their back end.
using AdapterFiles = std::map<std::string, std::string, std::less<>>;

/// The libraries through which a program reaches its devices. Each loader has
/// its own idea of where drivers are, so labels hold for one stack only.
struct Stack {
  SyclRuntime Runtime = SyclRuntime::None;
  /// The path of libsycl.so or libacpp-rt.so.
  std::string RuntimeLibrary;
  /// Paths; empty where the dynamic linker's default search applies.
  std::string OpenCLLoader;
  std::string LevelZeroLoader;
  /// The libamdhip64.so that the program brings, as PyTorch's wheels do.
  std::string HipRuntime;
  /// The libstdc++.so that the program loads, and that its drivers must
  /// therefore make do with. Empty if it has none.
  std::string CxxLibrary;
  /// The folders of the executable's DT_RPATH, where the dynamic linker also
  /// looks for drivers and for what they need.
  std::vector<std::string> SearchPath;
  /// An adapter that is built in has the runtime's own path.
  AdapterFiles Adapters;
  /// The prefix, if the stack was taken from a Python environment.
  std::string PythonEnvironment;
  /// An OpenCL driver that the loader is given before all others, although
  /// nothing registers it. See resolve/Resolution.cpp.
  std::string OfferedDriver;

  // No machine file has these four. See stacks/Stack.h.
  /// No runtime was found, but the question is about a SYCL program.
  bool SupposesSycl = false;
  /// Our library can pass a device over when the program runs a selector.
  bool HasSteerableChoice = false;
  /// Why it cannot, if it can with other releases or on other processors.
  std::string SteeringObstacle;
  /// That obstacle also keeps the runtime from our getenv, so it cannot be
  /// given another selector.
  bool ReadsRealSelector = false;

  /// The path or name of the back end's loader; empty if it has none.
  std::string loaderOf(Backend Api) const;
};

struct DriverFault {
  enum Kind {
    Missing,
    /// It did not load, gave an error code, or died of what may be our doing.
    LoadFailed,
    Crashed,
    Hung,
    Exited,
    Printed
  };
  Kind What = LoadFailed;
  /// Completes "the driver ...": "crashed (SIGSEGV)".
  std::string Message;
  /// What is known of a LoadFailed. NoDevice is for one that printed and showed
  /// none.
  enum Detail {
    Other,
    ErrorCode,
    ResourceLimit,
    Deadline,
    NoDevice
  } Cause = Other;
};

/// Stands for none in a loader's variable. Loaders take an empty list of
/// drivers for no list, or crash on it.
inline constexpr const char *NoDriver = "/dev/null";

struct Driver {
  Backend Api = Backend::OpenCL;
  /// What the loader passes to dlopen.
  std::string Library;
  /// The file that this led to, without links; empty if it did not load.
  std::string File;
  /// "24.35.30872", for Intel's GPU drivers, which have one without a device
  /// too.
  std::string Version;
  /// The .icd file that names it, if one does.
  std::string IcdFile;
  /// Changes with the files that it loads and the variables that it reads,
  /// but not with a reboot.
  std::string Fingerprint;
  std::optional<DriverFault> Fault;
  /// It answered, but the program may well get another answer.
  bool IsInDoubt = false;
  /// The libraries that it loaded and that read a vendor's mask, each with the
  /// back end of that mask. An OpenCL driver may be built on another back end.
  std::map<std::string, Backend> MaskReaders;

  /// It crashed, hung or exited by its own fault. Only then is it left out.
  bool isBroken() const;
  /// It is there, but did not load or start for the scan. It may for the
  /// program.
  bool failedToStart() const;
  /// That, or it is in doubt.
  bool isUncertain() const { return IsInDoubt || failedToStart(); }
  /// The program may get devices from it that the scan did not see: it is
  /// uncertain, or the scan did not find its file.
  bool mayHaveMore() const;
  /// Whether the loader would load this file for it.
  bool isFile(const std::string &Path) const;
};

/// The ICD loader that the scan went through.
struct IcdLoader {
  enum Kind { None, OclIcd, Khronos };
  /// None also for a loader that no variable steers.
  Kind Maker = None;
  std::string Path;
  /// Where it looks for .icd files if no variable tells it. Most have no
  /// second.
  std::string DefaultFolder, SecondFolder;
  bool TakesLayers = true;
  /// It knows OCL_ICD_FILENAMES, and PYOPENCL_HOME.
  bool TakesFileNames = false;
  bool TakesPyOpenCLHome = false;
  /// It puts the platforms with the most devices first.
  bool SortsPlatforms = false;
  /// The libraries that it needs but does not find by itself. They lie beside
  /// the SYCL runtime, and it counts on something else to have loaded them.
  std::vector<std::string> MissingDependencies;
};

/// Why the program's SYCL runtime lists other devices than the scan.
struct StackFault {
  enum Kind {
    Adapter,
    OldLoader,
    MixedReleases,
    /// It lacks devices, for no known cause.
    Fewer,
    /// It has devices that the scan did not see, or another order.
    Other,
    /// Without Syclect, the user's selector leaves it none.
    Selector,
    SkipList,
    /// It lists a device, but makes no queue on it.
    Context
  };
  Kind What = Fewer;
  std::string Cause;
};

/// A GPU as the kernel shows it, whether or not a driver does.
struct BusGpu {
  std::string Pci;
  uint32_t VendorId = 0, DeviceId = 0;
  /// Empty if none is bound.
  std::string KernelDriver;
  /// The size of its largest window into memory; zero if unknown.
  uint64_t LargestBar = 0;

  /// WSL2 shows each of Windows' GPUs as this one of Microsoft's.
  bool isWslsStandIn() const {
    return VendorId == 0x1414 && DeviceId == 0x008e;
  }
};

struct Inventory {
  std::string Host;
  Stack Software;
  IcdLoader OpenCLLoader;
  /// In the order in which their loader takes them.
  std::vector<Driver> Drivers;
  /// The roots, by back end in the runtime's order, and then by index.
  std::vector<Device> Devices;
  /// By address.
  std::vector<BusGpu> Gpus;
  /// The vendors' masks that were set during the scan, by variable name.
  std::map<std::string, std::string> Masks;
  /// The CPUs of each NUMA node.
  std::map<unsigned, std::vector<unsigned>> NumaCpus;
  /// ONEAPI_DEVICE_SELECTOR in DPC++'s sycl.conf, for when the variable is
  /// unset.
  std::optional<std::string> ConfiguredSelector;
  std::string ConfigFile = "sycl.conf";
  /// Settings that could not be understood, one sentence each.
  std::vector<std::string> Warnings;
  std::vector<StackFault> StackFaults;
  /// What the user is told if Software.OfferedDriver is set.
  std::string Offer;
  /// The variables that the drivers read, and the files that they loaded. Only
  /// a scan with AskRuntime has them, and no machine file does.
  std::vector<std::string> VariablesRead, FilesLoaded;

  /// Takes one of its roots or parts.
  const Device &rootOf(const Device &Target) const;
  /// Whether one of the back end's drivers may have devices that are not here.
  bool mayHaveMore(Backend Api) const;
  /// Whether one of them is uncertain.
  bool isUncertain(Backend Api) const;
};

} // namespace syclect

#endif
