// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// All that is known about what one process will ask of its device: the
/// records, device images and imports of its binaries, reconciled.

#ifndef SYCLECT_MODEL_WORKLOAD_H
#define SYCLECT_MODEL_WORKLOAD_H

#include "model/Device.h"
#include "model/Need.h"

#include <set>

namespace syclect {

struct Kernel {
  /// For people: the kernel's name class, its function object, or the function
  /// that holds its lambda.
  std::string Name;
  Location Where;
  /// At most one for each feature.
  std::vector<Need> Needs;
  /// It lives in a shared library built without the plugin, of which the
  /// program may well use only a part.
  bool InOpaqueLibrary = false;
  /// The binary that holds it.
  std::string Binary;
  /// False if its binary tells no more than its name.
  bool NeedsAreKnown = true;
};

/// A wish of the program's own, in the language of SYCLECT_REQUIRE or
/// SYCLECT_PREFER.
struct Declaration {
  std::string Text;
  Location Where;
  bool IsPreference = false;
};

struct Workload {
  std::vector<Kernel> Kernels;
  /// What host code needs: kinds of USM.
  std::vector<Need> HostNeeds;
  /// Needs that every path that launches a kernel runs into.
  std::vector<Need> OnEveryPath;
  /// The features that the program asks about and carries on either way.
  std::set<std::string, std::less<>> AdaptsTo;
  /// Code without a record asks about aspects, and its binary does not show
  /// which, so it may adapt to any.
  bool MayAdaptToAspects = false;
  /// It lists or scores devices itself.
  bool PicksDevices = false;
  /// The types named by the standard selectors in use, such as gpu_selector_v.
  std::set<DeviceType> SelectedTypes;
  /// It takes the default selector's device somewhere, or may do so.
  bool UsesDefaultSelector = true;
  std::vector<Declaration> Declarations;
  /// The targets of its device images: "spir64", "nvptx64". Empty if unknown.
  std::set<std::string> Targets;
  /// The libraries that it needs and the dynamic linker would not find.
  std::vector<std::string> MissingLibraries;
  /// What could not be read, one sentence each: a damaged or newer record.
  std::vector<std::string> Problems;
};

} // namespace syclect

#endif
