// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds the optional features that a kernel's code uses.
///
/// Any mention of a double makes fp64 possible. It is certain only where no
/// optimiser can do without: a double in the device's memory, or arithmetic on
/// run-time values that floats cannot reproduce. So `x * 0.1` is certain, while
/// `x * 0.5` and `float(Pi / 3)` are not.

#ifndef SYCLECT_RECORD_DEVICECODE_H
#define SYCLECT_RECORD_DEVICECODE_H

#include "ast/Launch.h"
#include "record/FeatureTypes.h"

#include <map>

namespace syclect::requirements {

class DeviceCode {
public:
  explicit DeviceCode(const UserCode &Code) : Code(Code), Types(Code.AST) {}

  std::vector<Need> needsOf(const Launch &Site);
  /// The kernel, then the functions that it reaches. Call needsOf() first.
  std::vector<const clang::FunctionDecl *>
  functionsOf(const Launch &Site) const;

private:
  class Walker;

  /// What is known of a value, from least to most bound to be a double.
  enum Value : uint8_t {
    /// The optimiser may know it. If it is a double, a float holds it too.
    Exact,
    /// Likewise known, but no float holds it.
    Inexact,
    /// Known only at run time, and a float holds it.
    Varying,
    /// One operation away from that, which an operation on floats may replace.
    Rounded,
    /// Truly a double; or an object or pointer that came from the host.
    Wide,
  };

  enum Strength : uint8_t { Absent, Mentioned, Computed, Certain };
  struct Evidence {
    Strength How = Absent;
    clang::SourceLocation Where;
  };
  struct Summary {
    std::array<Evidence, FeatureCount> Found;
    Value Result = Exact;
  };

  /// Given holds the object, then the arguments.
  Summary summarize(const clang::FunctionDecl *Function,
                    const std::vector<Value> &Given);

  const UserCode &Code;
  FeatureTypes Types;
  std::map<std::pair<const clang::FunctionDecl *, std::vector<Value>>, Summary>
      Summaries;
  llvm::DenseMap<const clang::FunctionDecl *,
                 llvm::SmallSetVector<const clang::FunctionDecl *, 2>>
      Callees;
  /// The variables of device code. One that is not here is the host's.
  llvm::DenseMap<const clang::ValueDecl *, Value> Variables;
  unsigned Depth = 0;
};

} // namespace syclect::requirements

#endif
