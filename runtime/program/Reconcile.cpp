// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Weighs the evidence. Device images know what survived the optimiser, so
/// they outrank the source. Records add what images lack: lines, launch sizes,
/// USM and what the program does with its answers. Imports describe the code
/// that no record covers.

#include "program/Reconcile.h"

#include "program/Alternatives.h"
#include "stacks/KernelNames.h"

#include <algorithm>
#include <fmt/core.h>
#include <unordered_map>
#include <unordered_set>

namespace syclect {
namespace {

std::string keyOf(const Need &What) {
  auto [Feature, Builder] = What.subject();
  return fmt::format("{} {}={};", Feature, Builder, What.Amount);
}

std::string keyOf(const std::vector<Need> &Needs) {
  std::string Key;
  for (const Need &Each : Needs)
    Key += keyOf(Each);
  return Key;
}

void addBuildFailures(const Binary &Source, const std::string &Symbol,
                      std::vector<Need> &Needs) {
  if (auto Found = Source.Failures.find(Symbol); Found != Source.Failures.end())
    for (const FailedBuild &Each : Found->second)
      Needs.push_back({.Failure = Each});
}

/// A kernel as the images of all targets show it.
struct Entry {
  const std::string *Symbol;
  std::optional<std::vector<Need>> Needs;
  KernelOrigin Origin;
  bool Recorded = false;
};

/// The kernels of one binary.
class KernelMerger {
public:
  explicit KernelMerger(Binary &Source);
  /// Corrects the records in place, and returns the kernels that none has.
  std::vector<Entry> merge();

private:
  Entry *markRecorded(const std::string &Symbol);
  void dropRedundantEntries();
  void correctUnmatched();
  bool isAccountedFor(const Entry &Leftover) const;

  Binary &Source;
  std::vector<Entry> Entries;
  std::unordered_map<std::string_view, size_t> BySymbol;
  /// No image has their symbol, as when a release renames reductions' kernels.
  std::vector<KernelRecord *> Unmatched;
  std::unordered_set<std::string> CertainInUnmatched;
};

KernelMerger::KernelMerger(Binary &Source) : Source(Source) {
  for (const Image &Each : Source.Images)
    for (const std::string &Symbol : Each.Kernels) {
      auto [Found, New] = BySymbol.emplace(Symbol, Entries.size());
      if (New) {
        Entries.push_back({&Symbol, Each.Needs, originOf(Symbol)});
        continue;
      }
      // Any one image will do, so only what all of them need is certain.
      std::optional<std::vector<Need>> &Known = Entries[Found->second].Needs;
      if (Known && Each.Needs)
        for (Need &What : *Known)
          What.Certain = std::ranges::count(*Each.Needs, What) != 0;
    }
}

Entry *KernelMerger::markRecorded(const std::string &Symbol) {
  auto Found = BySymbol.find(Symbol);
  if (Found == BySymbol.end())
    return nullptr;
  Entries[Found->second].Recorded = true;
  return &Entries[Found->second];
}

void applyImageNeeds(std::vector<Need> &FromSource,
                     std::vector<Need> FromImage) {
  for (Need &Old : FromSource) {
    auto New = std::ranges::find(FromImage, Old.Feature, &Need::Feature);
    if (New != FromImage.end())
      New->Where = std::move(Old.Where);
    else if (feature::mayBeOnlyInSource(Old.Feature))
      FromImage.push_back(std::move(Old));
  }
  FromSource = std::move(FromImage);
}

/// Drops recorded kernels, fills, copies and range wrappers. A wrapper stays if
/// no user kernel has its needs, as under -fsycl-range-rounding=force.
void KernelMerger::dropRedundantEntries() {
  auto Key = [](const Entry &Each) {
    return Each.Needs ? keyOf(*Each.Needs) : "";
  };
  std::unordered_set<std::string> Plain;
  for (const Entry &Each : Entries)
    if (Each.Origin == KernelOrigin::User)
      Plain.insert(Key(Each));
  std::erase_if(Entries, [&](const Entry &Each) {
    return Each.Recorded || Each.Origin == KernelOrigin::Service ||
           (Each.Origin == KernelOrigin::RangeWrapper &&
            Plain.contains(Key(Each)));
  });
}

/// The code of the unmatched kernels is among the remaining entries. So a need
/// that no entry has was optimised away, and one that an entry has is certain
/// if only one unmatched kernel lists it.
void KernelMerger::correctUnmatched() {
  bool HaveImageNeeds =
      !Source.Images.empty() &&
      std::ranges::all_of(Source.Images, [](const Image &Each) {
        return Each.Needs.has_value();
      });
  std::unordered_set<std::string> InImages;
  if (HaveImageNeeds)
    for (const Entry &Each : Entries)
      for (const Need &What : *Each.Needs)
        InImages.insert(keyOf(What));
  std::unordered_map<std::string, size_t> KernelsNeeding;
  for (const KernelRecord *Each : Unmatched)
    for (const Need &What : Each->Needs)
      ++KernelsNeeding[keyOf(What)];
  for (KernelRecord *Each : Unmatched) {
    std::erase_if(Each->Needs, [&](const Need &What) {
      return HaveImageNeeds && !feature::mayBeOnlyInSource(What.Feature) &&
             !InImages.contains(keyOf(What));
    });
    for (Need &What : Each->Needs) {
      std::string Key = keyOf(What);
      What.Certain |= KernelsNeeding[Key] == 1 && InImages.contains(Key);
      if (What.Certain)
        CertainInUnmatched.insert(Key);
    }
  }
}

bool KernelMerger::isAccountedFor(const Entry &Leftover) const {
  if (Leftover.Origin == KernelOrigin::User || Unmatched.empty())
    return false;
  return !Leftover.Needs ||
         std::ranges::all_of(*Leftover.Needs, [&](const Need &N) {
           return CertainInUnmatched.contains(keyOf(N));
         });
}

std::vector<Entry> KernelMerger::merge() {
  for (Record &File : Source.Records)
    for (KernelRecord &Each : File.Kernels) {
      Entry *Compiled = markRecorded(Each.Symbol);
      for (const std::string &Symbol : Each.Companions)
        if (Entry *Companion = markRecorded(Symbol); !Compiled && Companion) {
          Each.Symbol = Symbol;
          if (Companion->Origin == KernelOrigin::RangeWrapper)
            Compiled = Companion;
        }
      if (!Compiled)
        Unmatched.push_back(&Each);
      else if (Compiled->Needs)
        applyImageNeeds(Each.Needs, *Compiled->Needs);
    }
  dropRedundantEntries();
  correctUnmatched();
  for (Record &File : Source.Records)
    for (KernelRecord &Each : File.Kernels)
      addBuildFailures(Source, Each.Symbol, Each.Needs);
  // DPC++ asks the device before it takes a reduction with 64-bit atomics.
  for (Entry &Each : Entries)
    if (Each.Origin == KernelOrigin::Reduction && Each.Needs)
      std::erase_if(*Each.Needs,
                    [](const Need &N) { return N.Feature == "atomic64"; });
  std::erase_if(Entries,
                [&](const Entry &Each) { return isAccountedFor(Each); });
  return std::move(Entries);
}

class Reconciler {
public:
  explicit Reconciler(bool WithNames) : WithNames(WithNames) {}
  Workload run(std::vector<Binary> &Binaries);

private:
  void addKernels(const Record &File, size_t Number, const Binary &Source,
                  const ProgramBehavior &Behavior);
  void addRecord(const Record &File);
  void addTargets(const Binary &Source);
  void addUnrecorded(std::vector<Entry> &Entries, const Binary &Source);
  void addImports(const Imports &Found, bool Covered,
                  const ProgramBehavior &Behavior);
  void settleGuards();
  bool isNew(std::string Key) { return Seen.insert(std::move(Key)).second; }

  Workload Result{.UsesDefaultSelector = false};
  bool WithNames;
  /// Templates and inline functions repeat themselves in each file's record.
  std::unordered_set<std::string> Seen;
  std::unordered_map<std::string, size_t> KernelsByKey;
  std::set<std::string> AskedWithoutRecord;
};

std::string keyOf(const Location &Where) { return describe(Where) + ";"; }

void Reconciler::addKernels(const Record &File, size_t Number,
                            const Binary &Source,
                            const ProgramBehavior &Behavior) {
  for (uint32_t Index = 0; Index < File.Kernels.size(); ++Index) {
    const KernelRecord &Each = File.Kernels[Index];
    auto [Known, IsNew] = KernelsByKey.try_emplace(
        Each.Symbol + Each.Name + keyOf(Each.Where) + keyOf(Each.Needs),
        Result.Kernels.size());
    if (IsNew)
      Result.Kernels.push_back({.Name = withoutNoise(Each.Name),
                                .Where = Each.Where,
                                .Needs = Each.Needs,
                                .Binary = Source.Path,
                                .Symbol = Each.Symbol});
    auto &IsGuarded = Result.Kernels[Known->second].IsGuarded;
    for (const Need &What : Each.Needs)
      if (!Behavior.AdaptsTo.contains(What.Feature) ||
          Behavior.SearchedForGuards.contains(What.Feature))
        IsGuarded.try_emplace(What.Feature, true).first->second &=
            Behavior.GuardedLaunches.contains({Number, Index, What.Feature});
  }
}

void Reconciler::addRecord(const Record &File) {
  for (const Need &Each : File.HostNeeds)
    if (isNew(keyOf(Each) + keyOf(Each.Where) + (Each.Certain ? "" : "?")))
      Result.HostNeeds.push_back(Each);
  for (const Declaration &Each : File.Declarations)
    if (isNew((Each.IsPreference ? "prefer " : "require ") + Each.Text +
              keyOf(Each.Where)))
      Result.Declarations.push_back(Each);
  Result.PicksDevices |= File.PicksDevices;
  Result.UsesDefaultSelector |= File.UsesDefaultSelector;
  Result.SelectedTypes.insert(File.SelectedTypes.begin(),
                              File.SelectedTypes.end());
}

void Reconciler::addTargets(const Binary &Source) {
  CodeTargets Targets = targetsInUse(Source.Images);
  Result.Targets.insert(Targets.begin(), Targets.end());
  if (!Targets.empty())
    (Source.IsLibrary ? Result.LibraryTargets[Source.Path]
                      : Result.ExecutableTargets)
        .insert(Targets.begin(), Targets.end());
  if (!Source.IsLibrary || Source.hasRecord())
    Result.OwnTargets.merge(Targets);
}

void Reconciler::addUnrecorded(std::vector<Entry> &Entries,
                               const Binary &Source) {
  // There, kernels of one name may differ in needs that only a build shows.
  const bool IsGeneric =
      std::ranges::count(Source.Images, GenericTarget, &Image::Target);
  for (Entry &Each : Entries) {
    Kernel Found;
    Found.Symbol = *Each.Symbol;
    Found.InOpaqueLibrary = Source.IsLibrary;
    Found.Binary = Source.Path;
    Found.NeedsAreKnown = Each.Needs.has_value();
    if (Each.Needs)
      Found.Needs = std::move(*Each.Needs);
    addBuildFailures(Source, Found.Symbol, Found.Needs);
    if (WithNames ||
        (Each.Origin != KernelOrigin::User && !Found.Needs.empty()))
      Found.Name = kernelName(Found.Symbol);
    if (Each.Origin == KernelOrigin::User || IsGeneric || Found.Name.empty() ||
        isNew(Source.Path + Found.Name + keyOf(Found.Needs)))
      Result.Kernels.push_back(std::move(Found));
  }
}

/// Even where records cover every kernel, an import that they do not explain
/// comes from a file that was compiled without the plugin.
void Reconciler::addImports(const Imports &Found, bool Covered,
                            const ProgramBehavior &Behavior) {
  for (const std::string &Feature : Found.AsksAbout) {
    bool ForReductions = Found.UsesReductions && Feature == "atomic64";
    if (!Covered || !(ForReductions || Behavior.AsksAbout.contains(Feature))) {
      AskedWithoutRecord.insert(Feature);
      Result.AdaptsTo.insert(Feature);
      Result.OnlySizesLaunchesBy.erase(Feature);
    }
  }
  if (!Covered || (Behavior.AsksAbout.empty() && !Found.UsesReductions))
    Result.MayAdaptToAspects |= Found.AsksAboutAnyAspect;
  Result.PicksDevices |= Found.PicksDevices || Found.HidesItsChoice;
  Result.MayLoadKernels |= Found.OpensLibraries;
  Result.UsesDefaultSelector |=
      Found.UsesDefaultSelector || Found.HidesItsChoice;
  Result.SelectedTypes.insert(Found.SelectedTypes.begin(),
                              Found.SelectedTypes.end());
}

/// Decides what a launch means that the records show behind no test.
void Reconciler::settleGuards() {
  bool HasOneDevice =
      !Result.PicksDevices &&
      Result.SelectedTypes.size() + Result.UsesDefaultSelector == 1;
  for (Kernel &Each : Result.Kernels)
    for (const Need &What : Each.Needs) {
      auto Guard = Each.IsGuarded.find(What.Feature);
      if (Guard == Each.IsGuarded.end() || Guard->second)
        continue;
      bool IsInevitable =
          What.Certain &&
          std::ranges::any_of(Result.OnEveryPath, [&](const Need &Met) {
            return Met.Feature == What.Feature && Met.Amount == What.Amount;
          });
      bool HasUnseenTest =
          AskedWithoutRecord.contains(What.Feature) ||
          (Result.MayAdaptToAspects && feature::isAspect(What.Feature));
      if (HasUnseenTest && !IsInevitable)
        Each.IsGuarded.erase(Guard);
      // What it asks elsewhere does not let the program run without the
      // feature.
      if (!HasUnseenTest && IsInevitable && HasOneDevice &&
          feature::isAspect(What.Feature))
        Result.AdaptsTo.erase(What.Feature);
    }
}

Workload Reconciler::run(std::vector<Binary> &Binaries) {
  std::vector<Record> Records;
  std::vector<std::vector<Entry>> Unrecorded;
  for (Binary &Each : Binaries) {
    Unrecorded.push_back(KernelMerger(Each).merge());
    for (Record &File : Each.Records)
      Records.push_back(std::exchange(File, {.Source = File.Source}));
  }
  ProgramBehavior Behavior = analyzeProgram(Records, WithNames);
  Result.AdaptsTo = Behavior.AdaptsTo;
  Result.OnlySizesLaunchesBy = Behavior.OnlySizesLaunchesBy;
  Result.OnEveryPath = Behavior.OnEveryPath;
  // A launch sized as min(N, the device's limit) does not need N.
  for (const auto &[File, Index, Feature] : Behavior.SizedLaunches)
    std::erase_if(Records[File].Kernels[Index].Needs, [&Feature = Feature](
                                                          const Need &What) {
      return !What.Certain && What.Amount && What.Feature == Feature;
    });
  size_t Next = 0;
  for (size_t I = 0; I < Binaries.size(); ++I) {
    const Binary &Each = Binaries[I];
    for (size_t Left = Each.Records.size(); Left; --Left, ++Next) {
      addKernels(Records[Next], Next, Each, Behavior);
      addRecord(Records[Next]);
    }
    addUnrecorded(Unrecorded[I], Each);
    addTargets(Each);
    addImports(Each.Imported, Each.hasRecord() && Unrecorded[I].empty(),
               Behavior);
    Result.Problems.insert(Result.Problems.end(), Each.Problems.begin(),
                           Each.Problems.end());
  }
  if (!Result.PicksDevices && Result.SelectedTypes.empty())
    Result.UsesDefaultSelector = true;
  settleGuards();
  if (WithNames && (Behavior.AsksAbout.contains(feature::SubGroup) ||
                    Result.AdaptsTo.contains(feature::SubGroup)))
    findAlternatives(Result);
  return std::move(Result);
}

} // namespace

Workload reconcile(std::vector<Binary> Binaries, bool WithNames) {
  return Reconciler(WithNames).run(Binaries);
}

} // namespace syclect
