// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What `syclect verify` says of one program.

#ifndef SYCLECT_TOOL_VERIFYREPORT_H
#define SYCLECT_TOOL_VERIFYREPORT_H

#include "Commands.h"
#include "VerifyBaseline.h"
#include "plan/Judge.h"
#include "verify/Profiles.h"

#include <nlohmann/json.hpp>

namespace syclect::tool {

/// What speaks against a kernel, or against the whole program, on one device.
struct Problem : Objection {
  /// Empty for the whole program.
  std::string KernelName;
  Location KernelPlace;
  /// A label, or a profile's name.
  std::string DeviceName;
  bool IsNew = true;
};

struct VerifyReport {
  ExitCode Status = Success;
  /// Null unless the options ask for JSON.
  nlohmann::ordered_json Json;
  std::vector<Problem> Problems;
  /// How many kernels of libraries were not verified.
  size_t LeftOut = 0;

  /// Which is null for the whole program.
  Problem &add(const Objection &What, const Kernel *Which,
               const std::string &DeviceName) {
    return Problems.emplace_back(What, Which ? Which->Name : "",
                                 Which ? Which->Where : Location(), DeviceName);
  }
};

/// Both print their text, unless the options ask for JSON or SARIF.
Expected<VerifyReport> verifyHere(const VerifyOptions &Options);
Expected<VerifyReport> verifyOn(const VerifyOptions &Options,
                                const std::vector<Profile> &Profiles,
                                KnownProblems Known);

} // namespace syclect::tool

#endif
