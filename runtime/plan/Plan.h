// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The planner. It decides which devices a program sees, and does no I/O.

#ifndef SYCLECT_PLAN_PLAN_H
#define SYCLECT_PLAN_PLAN_H

#include "model/Inventory.h"
#include "model/Speed.h"
#include "model/Workload.h"
#include "selector/Selector.h"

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

/// How ranks share out the devices.
struct RankMode {
  /// Each gets a tile, where cards have them.
  bool Tiles = false;
  /// Each can still reach the others' cards below the SYCL runtime.
  bool Peers = false;
};

/// The user's wishes, as typed.
struct Request {
  std::optional<std::string> Selector;     ///< ONEAPI_DEVICE_SELECTOR
  std::optional<std::string> LegacyFilter; ///< SYCL_DEVICE_FILTER
  std::optional<std::string> Require;      ///< SYCLECT_REQUIRE
  std::optional<std::string> Prefer;       ///< SYCLECT_PREFER
  Policy Mode = Policy::Auto;
  /// Set when each rank is to get its own share.
  std::optional<Rank> LocalRank;
  RankMode PerRank;
  /// "config.toml:3", by variable, for the wishes that a file gave.
  std::map<std::string, std::string, std::less<>> Places;
  /// Settings that could not be used, one sentence each.
  std::vector<std::string> Problems;

  /// The variable's name, or the place that stood in for it.
  std::string sourceOf(std::string_view Variable) const;
};

/// The step that hid a device.
enum class Step { Stack, Selector, Requirement, Kernels, Preference, Rank };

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
  /// It lacks something that a kernel of the program's own needs.
  bool MayFail = false;
  /// A preference hid it, but a program that asks for its type is to get it.
  bool IsReserve = false;

  bool isKept() const { return !HiddenBy; }
  void hide(Step By, std::string Why);
  /// Adds to the reason of a device that stays.
  void remark(const std::string &Text);
};

/// A need that the device which the program will take cannot meet.
struct Risk {
  const Device *Target = nullptr;
  std::string Cause;
  /// Every run that launches a kernel will meet it.
  bool IsCertain = false;
};

/// What one term of a preference did.
struct PreferenceEffect {
  std::string Term;
  std::string Source;
  /// "keeps level_zero:1".
  std::string Effect;
};

struct Plan {
  /// Every root, and every part that the selector picks. The kept ones stand in
  /// the order in which the program sees them.
  std::vector<Verdict> Verdicts;
  /// The selector in force, in terms that SYCL runtimes take. It has no term if
  /// it is refused.
  Selector Chosen;
  /// The user set none, or wrote it just as those terms are spelled.
  bool SelectorIsPortable = true;
  /// Its terms with an index that names no device.
  std::vector<Term> Unmatched;
  bool HasSelector = false;
  bool HasRequirements = false;
  std::vector<Risk> Risks;
  std::vector<PreferenceEffect> Preferences;
  /// What the planner would decide by, if the inventory had it. The speeds are
  /// those for the first term that lacks any.
  bool WantsFreeMemory = false;
  std::vector<std::pair<const Device *, SpeedKind>> WantsSpeeds;
  /// As in RankMode.
  bool KeepsPeers = false;
  /// The settings that were ignored. They are among the messages too.
  std::vector<std::string> Problems;
  /// The device or tile that this rank was given, if ranks share the node.
  const Device *RankDevice = nullptr;
  /// What the user is told, without the "syclect: " prefix.
  std::vector<std::string> Messages;
  /// The selector or a declared requirement is malformed. Nothing is kept.
  bool Refused = false;
  /// As in Stack.
  bool HasHostDevice = false;

  std::vector<const Device *> kept() const;
  /// Whether the user's selector lets any device of the back end through.
  bool reaches(Backend Api) const;
  /// The terms for back ends that are never scanned.
  std::vector<Term> passedThrough() const;
  /// No device is kept, and the user named no back end that is passed through.
  bool leavesNothing() const;
};

Plan makePlan(const Inventory &Machine, const Request &Wishes,
              const Workload &Work);

} // namespace syclect

#endif
