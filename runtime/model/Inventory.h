// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The drivers and devices of one machine, as one SYCL stack would find them.

#ifndef SYCLECT_MODEL_INVENTORY_H
#define SYCLECT_MODEL_INVENTORY_H

#include "model/Device.h"

namespace syclect {

enum class SyclRuntime { None, Dpcpp, AdaptiveCpp };

/// The libraries through which a program reaches its devices. Each loader has
/// its own idea of where drivers are, so labels hold for one stack only.
struct Stack {
  SyclRuntime Runtime = SyclRuntime::None;
  /// The path of libsycl.so or libacpp-rt.so.
  std::string RuntimeLibrary;
  /// Paths; empty where the dynamic linker's default search applies.
  std::string OpenCLLoader;
  std::string LevelZeroLoader;
  /// The libstdc++.so that the program loads, and that its drivers must
  /// therefore make do with. Empty if it has none.
  std::string CxxLibrary;
  /// The folders of the executable's DT_RPATH, where the dynamic linker also
  /// looks for drivers and for what they need.
  std::vector<std::string> SearchPath;
};

struct DriverFault {
  enum Kind { Missing, LoadFailed, Crashed, Hung, Exited, Printed };
  Kind What = LoadFailed;
  /// Completes "the driver ...": "crashed (SIGSEGV)".
  std::string Message;
};

struct Driver {
  Backend Api = Backend::OpenCL;
  /// What the loader passes to dlopen.
  std::string Library;
  /// The .icd file that names it, if one does.
  std::string IcdFile;
  /// Changes with the files that it loads and the variables that drivers read,
  /// but not with a reboot.
  std::string Fingerprint;
  /// Why it is left out.
  std::optional<DriverFault> Fault;
};

struct Inventory {
  std::string Host;
  Stack Software;
  /// In the order in which their loader takes them.
  std::vector<Driver> Drivers;
  /// The roots, by back end and then by index.
  std::vector<Device> Devices;
  /// The vendors' masks that were set during the scan, by variable name.
  std::map<std::string, std::string> Masks;
  /// The CPUs of each NUMA node.
  std::map<unsigned, std::vector<unsigned>> NumaCpus;
  /// ONEAPI_DEVICE_SELECTOR in DPC++'s sycl.conf, for when the variable is
  /// unset.
  std::optional<std::string> ConfiguredSelector;
  /// Settings that could not be understood, one sentence each.
  std::vector<std::string> Warnings;
};

} // namespace syclect

#endif
