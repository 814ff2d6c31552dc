// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one pipeline from a program, the user's wishes and a machine to a plan:
/// scan, measure, plan, and try the spare driver if nothing is left. The
/// library and every command go through it.

#ifndef SYCLECT_RESOLVE_RESOLUTION_H
#define SYCLECT_RESOLVE_RESOLUTION_H

#include "plan/Plan.h"
#include "scan/Scan.h"

namespace syclect {

/// Its plan points into its other members. That survives a move, but the plan
/// of a copy still points into the original.
struct Resolution {
  Workload Work;
  Wishes Wanted;
  Inventory Machine;
  Plan Decision;
  /// What could not be measured, one message each.
  std::vector<std::string> Notes;

  /// Those, and the plan's.
  std::vector<std::string> messages() const;
};

struct ResolveOptions {
  /// As in ScanOptions.
  bool Rescan = false, AskRuntime = false;
  /// Scans no back end that the selector takes from the program, if another has
  /// a device for it.
  bool ScansOnlySelected = false;
  /// The plan is for real variables, which cannot steer a choice.
  bool IsForEnvironment = false;
  /// False once the OpenCL loader has started, since it takes no driver then.
  bool MayAddDriver = true;
  /// For a command that asks about the devices that these steps choose among.
  std::set<Step> Skipped;
  /// Told at once of each measurement that takes time.
  void (*Say)(std::string_view) = nullptr;
};

/// For this machine. It fails only if the scan cannot be run.
Expected<Resolution> resolve(const Stack &Software, Workload Work,
                             Wishes Wanted, const ResolveOptions &Options);

/// For a saved one, on which nothing can be measured.
Resolution resolve(Inventory Saved, Workload Work, Wishes Wanted,
                   const ResolveOptions &Options);

} // namespace syclect

#endif
