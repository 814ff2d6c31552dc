// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Exceptions of the program's pass through the wrappers, and our
/// private unwinder cannot take part in those: while it calls libsycl or a
/// selector, it holds no object with a destructor. DPC++'s start needs nearly
/// all of the smallest stack, so the frames that stay below it are kept small.

#include "preload/SyclCalls.h"

#include "elf/Linker.h"
#include "elf/Rebind.h"
#include "preload/Choices.h"
#include "preload/DeviceUse.h"
#include "preload/FastStart.h"
#include "preload/Interpose.h"
#include "preload/Published.h"
#include "preload/UnmetWishes.h"
#include "stacks/dpcpp/Imports.h"
#include "support/Installation.h"

#include <algorithm>
#include <alloca.h>
#include <dlfcn.h>
#include <memory>

using namespace syclect;

namespace {

struct SyclLibrary {
  std::string Path;
  Elf File;
  uintptr_t Bias;
};

/// The modules that define our wrappers' symbols, as long as none comes or
/// goes.
struct SyclLibraries {
  unsigned long long Changes = 0;
  std::vector<SyclLibrary> All;
  /// Never freed, since another thread may be reading it.
  const SyclLibraries *Previous = nullptr;
};

const SyclLibraries &syclLibraries() {
  static Published<const SyclLibraries> Current;
  unsigned long long Changes = 0;
  dl_iterate_phdr(
      [](dl_phdr_info *Module, size_t, void *Count) {
        *static_cast<unsigned long long *>(Count) =
            Module->dlpi_adds + Module->dlpi_subs;
        return 1;
      },
      &Changes);
  const SyclLibraries *Known = Current.load();
  if (Known && Known->Changes == Changes)
    return *Known;
  tellLateDeclarations();
  auto Found = std::make_unique<SyclLibraries>(
      SyclLibraries{.Changes = Changes, .Previous = Known});
  forEachPhdrInfo([&](const dl_phdr_info &Module) {
    Elf File = Elf::ofLoaded(Module);
    if (std::ranges::any_of(theFront().SyclFunctions,
                            [&](const Replacement &Each) {
                              return File.defines(Each.Symbol);
                            }) &&
        !File.defines("syclect_explain"))
      Found->All.push_back({pathOfModule(Module.dlpi_name, Module.dlpi_phdr),
                            File, Module.dlpi_addr});
  });
  Current.push(Found.get());
  return *Found.release();
}

/// Whether the module at this address is that library, or names it as needed.
bool isUsedBy(const SyclLibrary &Library, const void *Caller) {
  Dl_info Own;
  bool IsUsed = false;
  if (dladdr(Caller, &Own))
    forEachPhdrInfo([&](const dl_phdr_info &Module) {
      if (Module.dlpi_addr != uintptr_t(Own.dli_fbase))
        return;
      for (std::string_view Name : Library.File.dynamicStrings(DT_SONAME))
        IsUsed |= Module.dlpi_addr == Library.Bias ||
                  std::ranges::count(
                      Elf::ofLoaded(Module).dynamicStrings(DT_NEEDED), Name);
    });
  return IsUsed;
}

struct Target {
  void *Function = nullptr;
  const SyclLibrary *Library = nullptr;

  void *call(const Registers &In) const { return callWith(Function, In); }
  /// Whether the code at this address is the library's own.
  bool isCalledFromInside(const void *Caller) const {
    return Library->File.holds(Caller);
  }
};

/// What the dynamic linker would have bound the caller to without us. In
/// Python, each package may have a libsycl that the others do not see.
[[gnu::noinline]] Target targetOf(const char *Symbol,
                                  const void *Caller) noexcept {
  std::vector<const SyclLibrary *> Definers;
  for (const SyclLibrary &Each : syclLibraries().All)
    if (Each.File.defines(Symbol))
      Definers.push_back(&Each);
  auto TargetIn = [&](const SyclLibrary *Library) -> Target {
    const auto *Entry =
        reinterpret_cast<const Elf64_Sym *>(Library->File.definitionOf(Symbol));
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return {reinterpret_cast<void *>(Library->Bias + Entry->st_value), Library};
  };
  if (Definers.size() == 1)
    return TargetIn(Definers[0]);
  void *Global = theFront().NextInScope(Symbol);
  for (const SyclLibrary *Each : Definers)
    if (Global ? TargetIn(Each).Function == Global : isUsedBy(*Each, Caller))
      return TargetIn(Each);
  return Definers.empty() ? Target() : TargetIn(Definers.back());
}

/// A std::function that holds a plain function starts with its address.
[[gnu::noinline]] DeviceSource selectorIn(const DeviceScorer &Scorer,
                                          bool IsFromLibsycl) {
  const void *Address = *reinterpret_cast<const void *const *>(&Scorer);
  if (Dl_info Found;
      dladdr(Address, &Found) && Found.dli_saddr == Address && Found.dli_sname)
    if (std::optional<StandardSelector> Known =
            standardSelectorNamed(Found.dli_sname))
      return {DeviceSource::StandardSelector, Known->Type};
  // libsycl calls the old selector classes through a lambda of its own. A
  // program that derives one is known to pick for itself.
  return {IsFromLibsycl ? DeviceSource::StandardSelector
                        : DeviceSource::OwnSelector};
}

/// The registers are the result, the scorer, and perhaps a context.
void *selectSteered(Target Next, Registers In, DeviceSource Selector,
                    const void *Context, size_t Room) {
  const auto *Chosen = static_cast<const SyclDevice *>(In[0]);
  const auto *Own = static_cast<const DeviceScorer *>(In[1]);
  // On the stack, since an exception must leave nothing to free.
  auto *Entries = static_cast<SelectorRun::Entry *>(
      alloca(Room * sizeof(SelectorRun::Entry)));
  SelectorRun Run(Selector, Context, {Entries, Room});
  // What the two lambdas capture needs no destructor.
  alignas(DeviceScorer) char Storage[sizeof(DeviceScorer)];
  In[1] = new (Storage) DeviceScorer([&Run, Own](const SyclDevice &Each) {
    return Run.record(Each, (*Own)(Each));
  });
  void *Result = Next.call(In);
  if (!Run.needsSecondRound(*Chosen))
    return Result;
  // The program's scorer may have state, so it is not asked twice. The first
  // result is overwritten, which leaves one more reference to its device.
  In[1] = new (Storage) DeviceScorer(
      [&Run](const SyclDevice &Each) { return Run.nextScore(Each); });
  Result = Next.call(In);
  Run.endSecondRound(*Chosen);
  return Result;
}

[[gnu::noinline]] void *selectDevice(Target Next, const void *Caller,
                                     Registers In, const void *Context) {
  DeviceSource Selector = selectorIn(*static_cast<const DeviceScorer *>(In[1]),
                                     Next.isCalledFromInside(Caller));
  if (Selector.By == DeviceSource::OwnSelector)
    noteOwnSelector();
  else if (Selector.Type == DeviceType::Gpu)
    noteGpuSelector();
  size_t Room = roomToSteer(Selector, Next.Library->Path);
  // DPC++ names the type that is missing only if it gets its own scorer.
  void *Result =
      Room ? selectSteered(Next, In, Selector, Context, Room) : Next.call(In);
  noteChoice(*static_cast<const SyclDevice *>(In[0]), Selector);
  return Result;
}

} // namespace

void *syclect::callSycl(SyclCall Kind, const char *Symbol, const void *Caller,
                        Registers In) {
  Target Next = targetOf(Symbol, Caller);
  if (Kind == SyclCall::Select || Kind == SyclCall::SelectInContext)
    return selectDevice(Next, Caller, In,
                        Kind == SyclCall::Select ? nullptr : In[2]);
  void *Result = Next.call(In);
  if (Kind != SyclCall::List)
    noteQueue(
        *static_cast<const SyclDevice *>(In[Kind == SyclCall::Queue ? 1 : 2]),
        Next.Library->Path);
  else if (Next.isCalledFromInside(Caller))
    noteInnerList(In[0], Next.Library->Path);
  else
    noteList(In[0]);
  return Result;
}

Expected<> syclect::interposeSyclCalls(bool IsGlobal) {
  std::span<const Replacement> Ours = theFront().SyclFunctions;
  std::vector<std::string> Runtimes = modulesDefining(DpcppRuntimeSymbol);
  if (Runtimes.empty() || Ours.empty())
    return {};
  std::vector<std::string> Definers = modulesDefining(SYCLECT_SELECT_DEVICE);
  auto Own = std::ranges::find(Definers, pathOfFront());
  if (IsGlobal && Own < std::ranges::find_first_of(Definers, Runtimes))
    return {};
  // Reading a module's relocations is slow, and its imports are not.
  return rebind(Ours, [&](const Elf &Module) {
    return Module.defines(DpcppRuntimeSymbol) ||
           std::ranges::any_of(Module.undefinedReferences(),
                               [&](const Elf::Reference &Import) {
                                 return std::ranges::count(
                                     Ours, Import.Symbol, &Replacement::Symbol);
                               });
  });
}
