// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A program's kernels against the profile of a GPU.

#include "Portability.h"

#include "Verification.h"
#include "plan/Fit.h"
#include "program/Binary.h"
#include "program/Program.h"
#include "spirv/Module.h"
#include "stacks/DeviceCode.h"
#include "support/MappedFile.h"
#include "support/System.h"
#include "support/Text.h"
#include "verify/Ocloc.h"
#include "verify/Translation.h"

#include <algorithm>
#include <deque>
#include <fmt/core.h>

namespace syclect::tool {
namespace {

/// The device images of the kernels that are judged.
class ImageIndex {
public:
  Expected<> add(const std::string &Path);

  /// Puts SPIR-V and its needs in the place of these kernels' generic code,
  /// where the runtime's tool can make it.
  void translate(const Kernels &Wanted, const std::string &Runtime);

  /// One for each target.
  const std::vector<const Image *> &of(const Kernel &Which) {
    return BySymbol[Which.Binary][Which.Symbol];
  }

private:
  std::deque<MappedFile> Files;
  std::deque<std::vector<Image>> Images;
  std::deque<std::pair<Translated, Image>> Translations;
  std::map<std::string, std::map<std::string, std::vector<const Image *>>>
      BySymbol;
};

Expected<> ImageIndex::add(const std::string &Path) {
  auto [Symbols, IsNew] = BySymbol.try_emplace(Path);
  if (!IsNew)
    return {};
  Expected<MappedFile> Mapped = MappedFile::open(Path);
  auto Read =
      Mapped
          ? readBinaries(Files.emplace_back(std::move(*Mapped)).bytes(), Path)
          : Mapped.error();
  if (!Read)
    return Read.error();
  for (const Image &Code : Images.emplace_back(std::move(Read->at(0).Images)))
    for (const std::string &Symbol : Code.Kernels)
      Symbols->second[Symbol].push_back(&Code);
  return {};
}

void ImageIndex::translate(const Kernels &Wanted, const std::string &Runtime) {
  // With Intel's extensions, the result is often no valid SPIR-V.
  const Device AnyGpu{.Api = Backend::OpenCL};
  const size_t AtOnce = std::clamp<size_t>(boundCpus().size(), 1, 16);
  std::deque<std::pair<const Image **, Translation>> Running;
  auto FinishFirst = [&] {
    auto &[Slot, Work] = Running.front();
    auto &[Done, Code] = Translations.emplace_back(Work.wait(), **Slot);
    Code.Needs = Done.Needs;
    Code.Code = Done.IsIncomplete ? std::string_view() : Done.Code;
    *Slot = &Code;
    Running.pop_front();
  };
  Progress Line;
  std::set<const Image **> Seen;
  for (const Kernel *Each : Wanted)
    for (const Image *&Code : BySymbol[Each->Binary][Each->Symbol]) {
      if (Code->Target != GenericTarget || !Seen.insert(&Code).second)
        continue;
      Line.show(fmt::format("translating kernel {} of {}", Seen.size(),
                            Wanted.size()));
      if (Running.size() == AtOnce)
        FinishFirst();
      Running.emplace_back(
          &Code, Translation(Runtime, Code->Code, Each->Symbol, AnyGpu));
    }
  while (!Running.empty())
    FinishFirst();
}

/// A runtime prefers code that was compiled ahead of time. Null if none runs
/// there.
const Image *imageFor(const Device &Gpu, std::vector<const Image *> Choices) {
  std::erase_if(Choices, [&](const Image *Code) {
    return !hasCodeFor(Gpu, Code->Architectures.empty()
                                ? CodeTargets{{Code->Target}}
                                : Code->Architectures);
  });
  narrowTo(Choices, [](const Image *Code) {
    return Code->Target != "spir64" && Code->Target != GenericTarget;
  });
  return Choices.empty() ? nullptr : Choices[0];
}

/// Fills in Verdict.Builds.
void buildWithOcloc(const std::map<const Kernel *, const Image *> &ToBuild,
                    OclocRequest Request, bool BuildsAnyAmount,
                    GpuVerdict &Verdict) {
  // This takes about a minute on two cores, and llama.cpp would take hours.
  constexpr size_t MostSpirv = 1 << 20;
  size_t Bytes = 0;
  std::set<const Image *> Listed;
  for (const auto &[Which, Code] : ToBuild)
    if (Listed.insert(Code).second) {
      Request.Images.push_back(Code);
      Bytes += Code->Code.size();
    }
  if (Bytes > MostSpirv && !BuildsAnyAmount) {
    for (const auto &[Which, Code] : ToBuild)
      Verdict.Builds[Which].Cause =
          fmt::format("was not run, since they are {} of SPIR-V; add --build, "
                      "or --kernel NAME",
                      formatBytes(Bytes));
    return;
  }
  const Device &Gpu = Verdict.On.Gpu;
  Progress Line;
  Request.OnProgress = [&](size_t Done, size_t Total) {
    Line.show(
        fmt::format("building for {}: image {} of {}; --no-build skips this",
                    Gpu.Id, Done + 1, Total));
  };
  std::map<std::string, KernelBuild> Builds = buildOffline(Gpu, Request);
  for (const auto &[Which, Code] : ToBuild)
    Verdict.Builds[Which] = Builds.at(Which->Symbol);
}

/// Null unless ocloc has built the kernel, or has found fault with it.
const KernelBuild *buildOf(const Kernel *Which, const GpuVerdict &Verdict) {
  auto Found = Verdict.Builds.find(Which);
  bool IsDecided = Found != Verdict.Builds.end() &&
                   (Found->second.What == KernelBuild::Built ||
                    Found->second.What == KernelBuild::Failed);
  return IsDecided ? &Found->second : nullptr;
}

GpuVerdict verdictOn(const Profile &On, const Portability &Program,
                     ImageIndex &Images, const OclocRequest &Request,
                     bool BuildsAnyAmount) {
  GpuVerdict Verdict{On};
  const Workload &Work = Program.Work;
  bool HasCode = hasCodeFor(On.Gpu, Work.OwnTargets.empty() ? Work.Targets
                                                            : Work.OwnTargets);
  Objection NoCode{
      .Text = "has no code for it; " + optionToAddCode(On.Gpu, Work.Targets),
      .Ending = std::string(caveatOnAddingCode(On.Gpu, Work.Targets))};
  if (!HasCode)
    Verdict.Misfits.push_back({NoCode});
  std::map<const Kernel *, std::vector<Need>> Needs;
  std::set<const Kernel *> Known;
  std::map<const Kernel *, const Image *> ToBuild;
  for (const Kernel *Which : Program.Judged) {
    const std::vector<const Image *> &Choices = Images.of(*Which);
    const Image *Code = imageFor(On.Gpu, Choices);
    if (HasCode && !Code && !Choices.empty())
      Verdict.Misfits.push_back({NoCode, Which});
    bool Differs = Code && Code->Needs &&
                   (Choices.size() > 1 || Code->Target == GenericTarget);
    Needs[Which] =
        Differs ? withNeedsOfCode(*Code->Needs, *Which) : Which->Needs;
    if (Differs)
      Known.insert(Which);
    bool MayFit = std::ranges::none_of(Needs[Which], [&](const Need &What) {
      return What.Certain && lacks(On.Gpu, What);
    });
    if (MayFit && !Request.Program.empty() && Code &&
        isOfKindFor("spir64", On.Gpu) && spirv::isModule(Code->Code))
      ToBuild[Which] = Code;
  }
  if (!ToBuild.empty())
    buildWithOcloc(ToBuild, Request, BuildsAnyAmount, Verdict);
  for (const Kernel *Which : Program.Judged)
    for (Objection &Each :
         judge(*Which, On.Gpu, Work,
               {Known.contains(Which) ? &Needs[Which] : nullptr,
                buildOf(Which, Verdict)}))
      Verdict.Misfits.push_back({std::move(Each), Which});
  return Verdict;
}

} // namespace

CanRun GpuVerdict::answer() const {
  CanRun Gravest = CanRun::Yes;
  for (const Misfit &Each : Misfits)
    Gravest = std::max(Gravest, Each.Answer);
  return Gravest;
}

Expected<Portability> judgePortability(const VerifyOptions &Options,
                                       const std::vector<Profile> &Profiles) {
  Expected<Workload> Work = workloadFor(Options.Asked);
  if (!Work)
    return Work.error();
  Portability Result{std::move(*Work)};
  // Code for the host alone names no kernels, and needs none for a verdict.
  bool IsForHostOnly =
      Result.Work.Targets == CodeTargets{{std::string(HostTarget)}};
  Expected<Kernels> Own = IsForHostOnly && Result.Work.Kernels.empty()
                              ? Kernels()
                              : ownKernels(Result.Work, Options.Asked);
  Expected<Kernels> Chosen = Own ? kernelsNamed(Options.Kernel, *Own) : Own;
  if (!Chosen)
    return Chosen.error();
  Result.Judged = std::move(*Chosen);
  Result.LeftOut = Result.Work.Kernels.size() - Own->size();
  ImageIndex Images;
  for (const Kernel *Each : Result.Judged)
    if (Expected<> Added = Images.add(Each->Binary); !Added)
      return Added.error();
  if (hasTarget(Result.Work.Targets, GenericTarget))
    if (Expected<Stack> Software =
            stackOf(Options.Asked.Program, Options.Asked.Libraries))
      Images.translate(Result.Judged, Software->RuntimeLibrary);
  OclocRequest Request{.Fresh = Options.NoCache};
  if (!Options.NoBuild)
    Request.Program = findOnPath("ocloc").value_or("");
  if (Options.Build && Request.Program.empty())
    return Error{"--build needs Intel's ocloc on PATH"};
  if (Options.Timeout)
    Request.Deadline = std::chrono::seconds(*Options.Timeout);
  for (const Profile &Each : Profiles) {
    GpuVerdict &Verdict = Result.Verdicts.emplace_back(
        verdictOn(Each, Result, Images, Request, Options.Build));
    if (Options.Kernel.empty())
      for (Objection &OfHost : judgeHostCode(Each.Gpu, Result.Work))
        Verdict.Misfits.push_back({std::move(OfHost)});
  }
  return Result;
}

} // namespace syclect::tool
