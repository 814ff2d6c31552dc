// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The changes that may make a failing program work.

#include "doctor/Changes.h"

#include "elf/Linker.h"
#include "plan/Choice.h"
#include "plan/Claims.h"
#include "plan/Fit.h"
#include "remedy/Emulation.h"
#include "scan/LevelZeroLoader.h"
#include "stacks/dpcpp/Dpcpp.h"
#include "steer/DriverLists.h"
#include "support/Cache.h"
#include "support/Digest.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

using Names = std::vector<std::string>;

bool startsWithAny(std::string_view Name,
                   std::initializer_list<std::string_view> Prefixes) {
  return std::ranges::any_of(Prefixes,
                             [&](auto Each) { return Name.starts_with(Each); });
}

/// The SYCL runtimes' helpers, and the libraries that programs build on them.
bool isReadAboveDrivers(std::string_view Name) {
  return isDpcppVariable(Name) ||
         startsWithAny(Name, {"ACPP_", "HIPSYCL_", "UMF_", "XPTI_", "ZES_",
                              "ZET_", "TBB_", "MKL_", "DNNL_", "ONEDNN_",
                              "GGML_SYCL_", "DPCTL_", "DPNP_"}) ||
         Name == "TMPDIR";
}

/// Whether the variable keeps the program off devices that may be someone
/// else's, or says how such a mask counts.
bool guardsDevices(std::string_view Name, const Inventory &Machine) {
  return Name.ends_with("_VISIBLE_DEVICES") || Name.ends_with("_CU_MASK") ||
         Machine.Masks.contains(std::string(Name)) ||
         startsWithAny(Name, {"GPU_DEVICE_ORDINAL", "CUDA_MPS_"}) ||
         (!Machine.Masks.empty() &&
          startsWithAny(Name,
                        {"CUDA_DEVICE_ORDER", "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
                         "ZE_FLAT_DEVICE_HIERARCHY",
                         "ReturnSubDevicesAsApiDevices"}));
}

/// The list without one of its items; absent if that was the only one.
std::optional<std::string> without(const std::string &List,
                                   std::string_view Item) {
  Names Others;
  for (std::string_view Each : split(List, ':'))
    if (Each != Item)
      Others.emplace_back(Each);
  return Others.empty() ? std::nullopt : std::optional(join(Others, ":"));
}

/// ocl-icd can be told of several drivers only by a folder.
Expected<std::string> folderOfIcdFiles(const Names &Files) {
  std::string Name = "vendors-" + digestOf(join(Files, ":"));
  Expected<FileDescriptor> Folder = openCacheFolder(Name);
  if (!Folder)
    return Folder.error();
  for (const std::string &File : Files)
    if (symlinkat(realPath(File).c_str(), Folder->get(),
                  fileNameOf(File).c_str()) != 0 &&
        errno != EEXIST)
      return systemError("cannot link " + File);
  return cacheFolderPath(Name);
}

class Lister {
public:
  Lister(const Resolution &Known, const TrialNotes &Seen)
      : Known(Known), Machine(Known.Machine), Seen(Seen) {}

  void add(VariableChanges Setting, std::string Summary = {});
  void addVariables();
  void addLibraries();
  void addSwitches();
  void addDrivers();
  void addSelectors();

  std::vector<Change> All;

private:
  bool isInUse(Backend Api) const;
  std::vector<const Device *> suspects() const;
  std::set<std::string> namesOfLibraries() const;
  bool holdsUsualCard(const std::vector<const Device *> &Devices) const;
  bool mayBeOthers(const Device &Target, bool MustMove) const;
  std::optional<Plan> safePlanWith(const VariableChanges &Setting) const;

  const Resolution &Known;
  const Inventory &Machine;
  const TrialNotes &Seen;
};

void Lister::add(VariableChanges Setting, std::string Summary) {
  if (Setting.empty() || std::ranges::count(All, Setting, &Change::Setting))
    return;
  if (Summary.empty())
    Summary = shellCommandFor(Setting);
  All.push_back({std::move(Setting), printable(Summary)});
  All.back().ChoosesDevice =
      std::ranges::any_of(All.back().Setting, [](const auto &Each) {
        return Each.first == SelectorVariable ||
               Each.first.starts_with("SYCLECT_");
      });
}

/// A program without SYCL keeps to the back ends that it has asked.
bool Lister::isInUse(Backend Api) const {
  return !groupOf(Api, Machine.Software) || Seen.Shown.empty() ||
         std::ranges::any_of(Seen.Shown, [&](const Place &Each) {
           return Each.Label.starts_with(nameOf(Api));
         });
}

/// The devices that the run has failed on, or all if it had none.
std::vector<const Device *> Lister::suspects() const {
  const std::vector<Place> Places = Seen.places();
  std::vector<const Device *> Found;
  Found.reserve(Machine.Devices.size());
  for (const Device &Root : Machine.Devices)
    Found.push_back(&Root);
  narrowTo(Found, [&](const Device *Each) {
    return std::ranges::count(Places, Each->label(), &Place::Label) != 0;
  });
  return Found;
}

void Lister::addVariables() {
  for (const std::string &Entry : variablesWhere([&](std::string_view Name) {
         return (isReadAboveDrivers(Name) || isReadByLoaderOrDriver(Name) ||
                 std::ranges::count(Machine.VariablesRead, Name)) &&
                !guardsDevices(Name, Machine);
       }))
    add({{std::string(split(Entry, '=')[0]), std::nullopt}});
}

std::set<std::string> Lister::namesOfLibraries() const {
  const Stack &Software = Machine.Software;
  Names Paths = Machine.FilesLoaded;
  Paths.insert(Paths.end(), Seen.Libraries.begin(), Seen.Libraries.end());
  // The runtime's neighbours are its adapters, and the libraries of its
  // release.
  if (!Software.RuntimeLibrary.empty())
    std::ranges::move(listFolder(folderOf(Software.RuntimeLibrary)),
                      std::back_inserter(Paths));
  for (const std::string &File : {Seen.Program, Software.RuntimeLibrary})
    if (std::optional<Linker> Linked = Linker::ofFile(File))
      for (const Module &Each : Linked->modules())
        Paths.push_back(Each.Path);
  std::set<std::string> Found;
  for (const std::string &Path : Paths)
    if (contains(fileNameOf(Path), ".so"))
      Found.insert(fileNameOf(Path));
  return Found;
}

void Lister::addLibraries() {
  std::string Preloads = withoutOurLibrary("LD_PRELOAD").value_or("");
  for (std::string_view Library : split(Preloads, ':'))
    if (!Library.empty())
      add({{"LD_PRELOAD", without(Preloads, Library)}},
          fmt::format("leave {} out of LD_PRELOAD", Library));
  std::optional<std::string> Path = variable("LD_LIBRARY_PATH");
  if (!Path)
    return;
  const std::set<std::string> Wanted = namesOfLibraries();
  size_t Before = All.size();
  for (std::string_view Folder : split(*Path, ':'))
    if (std::ranges::any_of(
            listFolder(Folder.empty() ? "." : std::string(Folder)),
            [&](const std::string &Name) { return Wanted.contains(Name); }))
      add({{"LD_LIBRARY_PATH", without(*Path, Folder)}},
          fmt::format("leave {} out of LD_LIBRARY_PATH", shellQuote(Folder)));
  // Another release of oneAPI takes up several folders.
  if (All.size() > Before + 1)
    add({{"LD_LIBRARY_PATH", std::nullopt}});
}

void Lister::addSwitches() {
  for (const Device *Target : suspects()) {
    std::vector<VendorSwitch> Found = switchesFor(*Target, Machine.Software);
    if (auto Emulation =
            switchToEmulateFp64(*Target, Machine, Known.Work.Targets))
      Found.push_back(*Emulation);
    for (const VendorSwitch &Each : Found)
      if (!std::ranges::count(All, Each.Setting, &Change::Setting))
        All.push_back({Each.Setting, shellCommandFor(Each.Setting),
                       std::string(Each.Source), std::string(Each.Caveat)});
  }
}

void Lister::addDrivers() {
  auto IsLoaded = [&](const Driver &Each) {
    return !Each.File.empty() && !Each.isBroken() && isInUse(Each.Api);
  };
  if (std::ranges::count_if(Machine.Drivers, IsLoaded) < 2)
    return;
  for (unsigned Index = 0; Index < Machine.Drivers.size(); ++Index) {
    const Driver &Each = Machine.Drivers[Index];
    // CUDA and HIP have one driver each, which the selector leaves out.
    if (!IsLoaded(Each) || infoOf(Each.Api).Loader.empty())
      continue;
    Steering Lists;
    assignDriverLists(Machine, {Index}, /*CanMakeFolder=*/true, Lists);
    VariableChanges Setting;
    for (const Assignment &List : Lists.Assignments) {
      if (!List.IcdFiles)
        Setting.emplace(List.Variable, List.Value);
      else if (Expected<std::string> Folder = folderOfIcdFiles(*List.IcdFiles))
        Setting.emplace(List.Variable, *Folder);
    }
    if (Each.Api == Backend::LevelZero) {
      Names Others = levelZeroDriverNames();
      std::erase_if(Others, [&](auto &Name) {
        return Each.Library == Name || Each.isFile(Name);
      });
      Setting = {{LevelZeroDriversVariable,
                  Others.empty() ? NoDriver : join(Others, ",")}};
    }
    add(Setting,
        "leave out the driver " +
            (Each.IcdFile.empty() ? Each.Library : "of " + Each.IcdFile));
  }
}

/// Whether one of the devices is on the card where the command has run.
bool Lister::holdsUsualCard(const std::vector<const Device *> &Devices) const {
  const std::vector<Place> Places = Seen.places();
  if (Places.empty())
    return false;
  auto Usual =
      std::ranges::find(Machine.Devices, Places[0].Label, &Device::label);
  return Usual != Machine.Devices.end() && anyIsOnSameCard(Devices, *Usual);
}

/// Whether a trial could disturb another job on that device. A program that
/// must move may take any device that the trial leaves it.
bool Lister::mayBeOthers(const Device &Target, bool MustMove) const {
  if (Target.Type != DeviceType::Gpu)
    return false;
  if (!anyIsOnSameCard(Known.Decision.kept(), Target))
    return Known.Wanted.Claim.Count > 0 || Known.Wanted.LocalRank ||
           rivalsOn(Target);
  return MustMove && rivalsOn(Target);
}

/// Absent if the program would then have no device, or someone else's.
std::optional<Plan> Lister::safePlanWith(const VariableChanges &Setting) const {
  Wishes Changed = Known.Wanted;
  for (const WishKind &Kind : wishKinds())
    if (auto New = Setting.find(std::string(Kind.Variable));
        New != Setting.end())
      (void)Changed.set(Kind.Key, {New->second.value_or(""), New->first});
  Plan After = makePlan(Machine, Changed, Known.Work);
  std::vector<const Device *> Taken = After.kept();
  std::erase_if(Taken, [&](const Device *Each) {
    return !isInUse(Each->Api) || wouldTake(Known.Work, *Each) != Taking::Yes;
  });
  const bool MustMove = !holdsUsualCard(Taken);
  if (Taken.empty() || std::ranges::any_of(Taken, [&](const Device *Each) {
        return mayBeOthers(*Each, MustMove);
      }))
    return std::nullopt;
  return After;
}

void Lister::addSelectors() {
  const std::string Variable(SelectorVariable);
  if (variable(Variable) && safePlanWith({{Variable, "*:*"}}))
    add({{Variable, std::nullopt}});
  // The refusal's own remedy holds on other machines too, so it comes first.
  if (!Seen.Remedy.contains(Variable) && safePlanWith(Seen.Remedy))
    add(Seen.Remedy);
  Names Selectors;
  for (Backend Api : ScannedBackends)
    if (isInUse(Api))
      Selectors.push_back(fmt::format("{}:*", nameOf(Api)));
  for (DeviceType Type :
       {DeviceType::Gpu, DeviceType::Accelerator, DeviceType::Cpu})
    for (const Device &Root : Machine.Devices)
      if (Root.Type == Type && Root.Unlisted.empty() && isInUse(Root.Api)) {
        // Unlike an index, that holds when a driver is added.
        if (Type == DeviceType::Cpu)
          Selectors.push_back(fmt::format("{}:cpu", nameOf(Root.Api)));
        Selectors.push_back(Root.label());
      }
  for (const Driver &Each : Machine.Drivers)
    if (isScanned(Each.Api) && infoOf(Each.Api).Loader.empty() &&
        !variable(Variable))
      Selectors.push_back(fmt::format("!{}:*", nameOf(Each.Api)));
  // Two selectors make no difference if they leave the same devices and
  // drivers.
  auto EffectOf = [&](const Plan &Decision) {
    std::set<Backend> Reached;
    for (const Driver &Each : Machine.Drivers)
      if (Decision.reaches(Each.Api))
        Reached.insert(Each.Api);
    return std::pair(Decision.kept(), Reached);
  };
  std::set Effects{EffectOf(Known.Decision)};
  for (const std::string &Selector : Selectors)
    if (std::optional<Plan> After = safePlanWith({{Variable, Selector}});
        After && Effects.insert(EffectOf(*After)).second)
      add({{Variable, Selector}});
}

} // namespace

std::optional<Change> combine(const Change &First, const Change &Second) {
  Change Both = First;
  Both.IsCombined = true;
  for (const auto &Each : Second.Setting)
    if (Both.Setting.insert(Each).first->second != Each.second)
      return std::nullopt;
  for (auto Text : {&Change::Summary, &Change::Source, &Change::Caveat})
    if (!contains(Both.*Text, Second.*Text) || Text == &Change::Summary)
      Both.*Text += ((Both.*Text).empty() ? "" : "; ") + Second.*Text;
  return Both;
}

std::vector<Change> changesToTry(const Resolution &Known,
                                 const std::vector<Finding> &Findings,
                                 const TrialNotes &Seen) {
  Lister List(Known, Seen);
  auto AddFixes = [&](bool OfFaults) {
    for (const Finding &Each : Findings)
      if (Each.IsFault == OfFaults)
        List.add(Each.Setting);
  };
  AddFixes(/*OfFaults=*/true);
  List.addVariables();
  List.addLibraries();
  List.addSwitches();
  List.addSelectors();
  AddFixes(/*OfFaults=*/false);
  List.addDrivers();
  return List.All;
}

} // namespace syclect
