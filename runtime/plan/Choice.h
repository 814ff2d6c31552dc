// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which devices a program would take, of those that it sees, and which its
/// selectors pass over.

#ifndef SYCLECT_PLAN_CHOICE_H
#define SYCLECT_PLAN_CHOICE_H

#include "plan/Plan.h"

namespace syclect {

/// Cards, then integrated GPUs, then CPUs. Assumed stands in for an answer that
/// the driver does not give.
int classOf(const Device &Target, bool AssumedIntegrated);

enum class Taking { Yes, WrongType, NoCode };

/// Whether the program would take the device if it saw no better one. With
/// several standard selectors, one may be a first try that is allowed to fail,
/// so the type of any of them will do.
Taking wouldTake(const Workload &Work, const Device &Target);

/// The devices to which a selector's choice of First moves, among those that
/// the selector accepts. Empty if the choice stands.
std::vector<const Verdict *>
replacementsFor(const Verdict &First, std::vector<const Verdict *> Accepted);

/// Sets Verdict::IsAvoided.
void markAvoided(Plan &Decision);

/// Hides those that the program's selectors cannot be kept off. It hides
/// nothing from a program that lists devices, nor the last device of a type
/// that the program asks for.
void hideAvoided(const Stack &Software, const Workload &Work, Plan &Decision);

/// The program leaves a device for what it lacks.
struct Move {
  const Verdict *From;
  const Device *To;
};

/// Those of its standard selectors, and that of a job or a rank.
std::vector<Move> movesIn(const Workload &Work, const Plan &Decision);

/// No device that the program would take can run it.
bool isBoundToFail(const Workload &Work, const Plan &Decision);

/// For each standard selector that the program uses, the device that it takes.
/// Null where it finds none.
std::vector<const Device *> standardChoices(const Workload &Work,
                                            const Plan &Decision);

/// The same for one selector, whether the program uses it or not: that of a
/// type, or else the default one.
const Device *choiceOf(std::optional<DeviceType> Type, const Workload &Work,
                       const Plan &Decision);
const Device *defaultChoice(const Workload &Work, const Plan &Decision);

/// The one of those to name; null if the program picks for itself.
const Device *likelyDevice(const Workload &Work, const Plan &Decision);

/// The device that all of the program's selectors take whatever else DPC++
/// finds: a Level Zero GPU with code has the highest score there is. Null if
/// there is no such device, or if the program is known to pick for itself.
const Device *unbeatableChoice(const Workload &Work, const Plan &Decision);

/// Whether the program is about to say "no device of requested type".
bool isStranded(const Workload &Work, const Plan &Decision);

/// The devices on which the user is warned that the program may fail.
std::vector<const Verdict *> endangeredChoices(const Workload &Work,
                                               const Plan &Decision);

/// A discrete GPU that would do, if the default is an integrated one and nobody
/// has said which is wanted.
const Device *idleCard(const Workload &Work, const Plan &Decision);

} // namespace syclect

#endif
