// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// DPC++'s own list of devices, matched with the plan's.

#include "preload/DpcppDevices.h"

#include "model/Recognition.h"
#include "plan/Fit.h"
#include "preload/Messages.h"
#include "preload/ProcessPlan.h"
#include "preload/Published.h"
#include "preload/StackSwitch.h"

#include <algorithm>
#include <dlfcn.h>

namespace syclect {
namespace {

/// Whether the device is avoided for a lack that DPC++ does not see in it.
bool isAvoidedInError(const Verdict &Entry, const SyclDevice &Live,
                      LoadedDpcpp &Runtime) {
  if (!Entry.IsAvoided || Entry.Preference == Verdict::Outranked)
    return false;
  const Need *What = needIn(Entry.Fit.Cause);
  if (!What || What->Failure)
    return false;
  Device Asked = *Entry.Target;
  Runtime.askAbout(Live, *What, Asked);
  return !lacks(Asked, *What);
}

/// Returns what went wrong, if anything did.
std::string match(const Plan &Decision, DpcppDevices &Into) {
  std::string Fault;
  std::vector<LiveDevice> Seen;
  Into.Runtime.visitDevices([&](const SyclDevice &Live) {
    Into.Listed.emplace_back(Live.Implementation, nullptr);
    LiveDevice &Described = Seen.emplace_back();
    try {
      if (std::optional<Device> Known = Into.Runtime.identify(Live))
        Described = {.Api = Known->Api, .Name = Known->Name};
    } catch (const std::runtime_error &Missing) {
      Fault = Missing.what();
    }
  });
  std::vector<const Device *> Kept = Decision.kept();
  std::vector<const Device *> Scanned = recognizeAll(Seen, Kept, Kept);
  for (size_t I = 0; I < Scanned.size(); ++I)
    Into.Listed[I].Scanned = Scanned[I];
  if (Fault.empty() && !Kept.empty() &&
      std::ranges::none_of(Scanned, std::identity()))
    return "DPC++ lists none of the devices that the scan saw";
  return Fault;
}

/// Asks DPC++ about each lack that a device is avoided for. Returns what went
/// wrong, if anything did.
std::string confirm(const Plan &Decision, DpcppDevices &Into) {
  std::string Fault;
  Into.Runtime.visitDevices([&](const SyclDevice &Live) {
    auto Listed = std::ranges::find(Into.Listed, Live.Implementation,
                                    &DpcppDevices::Entry::Implementation);
    if (Listed == Into.Listed.end() || !Listed->Scanned)
      return;
    try {
      if (isAvoidedInError(*Decision.verdictOn(Listed->Scanned), Live,
                           Into.Runtime))
        Into.Unconfirmed.insert(Listed->Scanned);
    } catch (const std::runtime_error &Missing) {
      Into.Unconfirmed.insert(Listed->Scanned);
      Fault = Missing.what();
    }
  });
  return Fault;
}

} // namespace

std::vector<const Device *>
DpcppDevices::meantBy(const void *Implementation) const {
  std::vector<const Device *> Tiles;
  for (const Entry &Each : Listed) {
    if (Each.Scanned && Each.Scanned->Path.size() > 1)
      Tiles.push_back(Each.Scanned);
    else if (Each.Implementation == Implementation)
      return Each.Scanned ? std::vector{Each.Scanned}
                          : std::vector<const Device *>();
  }
  return Tiles;
}

/// No lock is held while libsycl is called, so threads that race each make one.
/// None is freed, since it holds what libsycl has allocated.
const DpcppDevices &dpcppDevices() {
  struct Kept : DpcppDevices {
    const Kept *Previous = nullptr;
  };
  static Published<const Kept> Current;
  if (const Kept *Known = Current.load())
    return *Known;
  const ProcessPlan &Made = processPlan();
  const std::string &Library = Made.Machine.Software.RuntimeLibrary;
  auto *New = new Kept{{{dlopen(Library.c_str(), RTLD_LAZY | RTLD_NOLOAD),
                         dpcppReleaseOf(Library)}}};
  std::string Fault;
  bool AvoidsAny =
      std::ranges::any_of(Made.Decision.Verdicts, &Verdict::IsAvoided);
  runWithAmpleStack([&] {
    Fault = match(Made.Decision, *New);
    if (Fault.empty() && AvoidsAny)
      Fault = confirm(Made.Decision, *New);
  });
  Current.push(New);
  if (!Fault.empty() && !New->Previous && AvoidsAny)
    say("a choice that cannot be confirmed is not steered: " + Fault);
  return *New;
}

} // namespace syclect
