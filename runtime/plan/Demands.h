// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Many kernels' needs, reduced to the few that decide, so that judging a
/// device costs the same for ten kernels as for ten thousand.

#ifndef SYCLECT_PLAN_DEMANDS_H
#define SYCLECT_PLAN_DEMANDS_H

#include "model/Workload.h"

namespace syclect {

struct Demand {
  const Need *What = nullptr;
  /// Null for a need of host code.
  const Kernel *By = nullptr;
};

class Demands {
public:
  /// Takes at most one need for each feature of a kernel.
  void add(Demand Next);

  bool mentions(const Need &What) const {
    return Features.contains(What.subject());
  }

  /// Visits those that decide: a device that meets them meets all.
  template <class Visitor> void forEach(Visitor Visit) const {
    for (const auto &[Subject, Entry] : Features)
      for (const auto &[Key, Each] : Entry.Hardest)
        Visit(Each);
  }

  /// A demand that the device cannot meet, if there is one.
  std::optional<Demand> unmet(const Device &Target) const;

  /// A demand for a feature that each of so many kernels needs, in a measure
  /// that the device cannot give to any of them.
  std::optional<Demand> unmetByAll(const Device &Target, size_t Kernels) const;

private:
  struct Feature {
    size_t Count = 0;
    /// A device that meets these meets all. The key is the size for sub-groups,
    /// and otherwise 0 for the amount and 1 to 3 for a dimension.
    std::map<uint64_t, Demand> Hardest;
    Demand Easiest;
  };
  /// By Need::subject.
  std::map<std::pair<std::string_view, std::string_view>, Feature> Features;
};

} // namespace syclect

#endif
