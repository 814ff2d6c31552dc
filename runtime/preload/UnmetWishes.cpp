// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Tells of the wishes that are out of the plan's reach.

#include "preload/UnmetWishes.h"

#include "elf/Linker.h"
#include "preload/Messages.h"
#include "preload/OwnSettings.h"
#include "preload/ProcessPlan.h"
#include "preload/StackSwitch.h"
#include "record/Record.h"
#include "stacks/Stack.h"
#include "stacks/dpcpp/Dpcpp.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <mutex>
#include <set>

namespace syclect {
namespace {

/// What dlmopen finds for this name, when the code at Caller calls it.
std::string fileFor(const char *Name, const void *Caller) {
  if (contains(Name, "/"))
    return Name;
  std::string From;
  forEachLoadedModule([&](const Elf &File, const std::string &Path) {
    if (File.holds(Caller))
      From = Path;
  });
  Linker Process = Linker::ofThisProcess({});
  auto Asker = std::ranges::find(Process.modules(), From, &Module::Path);
  std::optional<Module> Found = Asker == Process.modules().end()
                                    ? std::nullopt
                                    : Process.find(Name, *Asker);
  return Found ? Found->Path : Name;
}

/// Whether a library's file name is that of a way to devices.
bool leadsToDevices(const std::string &Name) {
  return isSyclRuntime(Name) || isOpenCLLoader(Name) || isHipRuntime(Name) ||
         Name.starts_with("libze_loader") || Name.starts_with("libcuda");
}

void examineNamespace(const char *Name, const void *Caller) {
  Wishes Wanted = ownSettings().wishes();
  if (Wanted.Mode == Policy::Off || !Wanted.hasAny())
    return;
  std::vector<std::string> Libraries{fileNameOf(Name)};
  if (std::optional<Linker> Linked = Linker::ofFile(fileFor(Name, Caller)))
    for (const Module &Each : Linked->modules())
      std::ranges::copy(Each.Needed, std::back_inserter(Libraries));
  // DPC++ reads the real selector by itself.
  const Wish *Selector = Wanted.find("selector");
  if (!Wanted.hasAny({"selector"}) && Selector->From == Wish::Variable &&
      std::ranges::any_of(Libraries, isDpcppRuntime))
    return;
  static std::atomic<bool> Told;
  if (std::ranges::any_of(Libraries, leadsToDevices) && !Told.exchange(true))
    say(printable(fmt::format("devices are not filtered for {}, because it is "
                              "opened with dlmopen; use 'syclect env'",
                              Name)));
}

/// True for the first call with that path.
bool isNew(const std::string &Path) {
  static std::mutex Lock;
  static auto *const Seen = new std::set<std::string>;
  std::scoped_lock Held(Lock);
  return Seen->insert(Path).second;
}

std::vector<std::string> describeLateDeclarations(const ProcessPlan &Made) {
  std::vector<std::string> Messages;
  forEachLoadedModule([&](const Elf &File, const std::string &Path) {
    std::vector<Elf::Note> Notes = File.notes(note::Owner);
    if (Notes.empty() || Made.ModulesWithNotes.contains(Path) || !isNew(Path))
      return;
    std::set<std::string> Terms;
    for (const Elf::Note &Each : Notes)
      if (Expected<Record> Read = decodeNote(Each.Type, Each.Descriptor))
        for (const Declaration &Late : Read->Declarations)
          if (!std::ranges::count(Made.Work.Declarations, Late.Text,
                                  &Declaration::Text))
            Terms.insert(fmt::format("--{} {}",
                                     Late.IsPreference ? "prefer" : "require",
                                     shellQuote(Late.Text)));
    if (!Terms.empty())
      Messages.push_back(printable(fmt::format(
          "{} was loaded after the first device query, so what it declares "
          "has no effect; use 'syclect run {}'",
          fileNameOf(Path), fmt::join(Terms, " "))));
  });
  return Messages;
}

} // namespace

void noteOtherNamespace(const char *Path, const void *Caller) noexcept {
  int Errno = errno;
  runCatching(
      [&] { runWithAmpleStack([&] { examineNamespace(Path, Caller); }); });
  errno = Errno;
}

void tellLateDeclarations() noexcept {
  const ProcessPlan *Made = existingPlan();
  if (!Made || !isPlanFixed() || Made->Wanted.Mode == Policy::Off)
    return;
  runCatching([&] {
    runWithAmpleStack(
        [&] { std::ranges::for_each(describeLateDeclarations(*Made), say); });
  });
}

} // namespace syclect
