// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The planner. It decides which devices a program sees, and does no I/O.

#ifndef SYCLECT_PLAN_PLAN_H
#define SYCLECT_PLAN_PLAN_H

#include "model/Inventory.h"
#include "model/Workload.h"

namespace syclect {

enum class Policy { Auto, Strict, Selector, Off };

/// This process among the ranks that share its node.
struct Rank {
  unsigned Index = 0;
  /// Not every launcher tells.
  std::optional<unsigned> Count;
  /// The CPUs that the rank is bound to, ascending; empty if unknown.
  std::vector<unsigned> Cpus;
};

/// The user's wishes, as typed.
struct Request {
  std::optional<std::string> Selector;     ///< ONEAPI_DEVICE_SELECTOR
  std::optional<std::string> LegacyFilter; ///< SYCL_DEVICE_FILTER
  std::optional<std::string> Require;      ///< SYCLECT_REQUIRE
  Policy Mode = Policy::Auto;
  /// Set when each rank is to get its own share.
  std::optional<Rank> Share;
  /// Settings that could not be used, one sentence each.
  std::vector<std::string> Problems;
};

/// The step that hid a device.
enum class Step { Stack, Selector, Requirement, Kernels, Rank };

std::string_view nameOf(Policy Mode);
std::string_view nameOf(Step Which);

struct Verdict {
  /// Points into the inventory.
  const Device *Target = nullptr;
  std::optional<Step> HiddenBy;
  /// Why it is hidden or, for a kept device, what is at risk on it.
  std::string Reason;
  /// How the selector came to it, if not by a wildcard alone.
  bool NamedByIndex = false;
  bool NamedByType = false;

  bool isKept() const { return !HiddenBy; }
  void hide(Step By, std::string Why);
  /// Adds to the reason of a device that stays.
  void remark(const std::string &Text);
};

/// A selector term for a back end whose devices are not known here.
struct PassedTerm {
  Backend Api;
  std::string Text;
  bool Negative = false;
  /// Worth passing only to a SYCL runtime that has the back end.
  bool Implied = false;
};

struct Plan {
  /// Every root, and every part that the selector picks. The kept ones stand in
  /// the order in which the program sees them.
  std::vector<Verdict> Verdicts;
  std::vector<PassedTerm> PassThrough;
  /// The device or tile that this rank was given, if ranks share the node.
  const Device *RankDevice = nullptr;
  /// What the user is told, without the "syclect: " prefix.
  std::vector<std::string> Messages;
  /// The selector or a declared requirement is malformed. Nothing is kept.
  bool Refused = false;
  /// AdaptiveCpp has a CPU device of its own, which nothing hides and which its
  /// selectors prefer to any other CPU.
  bool HasHostDevice = false;

  std::vector<const Device *> kept() const;
  /// No device is kept, and the user named no back end that is passed through.
  bool leavesNothing() const;
};

Plan makePlan(const Inventory &Machine, const Request &Wishes,
              const Workload &Work);

} // namespace syclect

#endif
