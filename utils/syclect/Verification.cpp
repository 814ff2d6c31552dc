// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Which of a program's kernels are built where, and what the results mean.

#include "Verification.h"

#include "plan/Wording.h"
#include "program/Program.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect::tool {

Expected<Kernels> ownKernels(const Workload &Work, const Query &Asked) {
  Expected<std::string> File = findProgram(Asked.Program);
  if (!File)
    return File.error();
  // A bare name may have been found on PATH, and not in the current folder.
  if (Work.Kernels.empty())
    return Error{
        printable(Asked.Package.empty() ? *File : Asked.Package) +
        " has no known kernels; for a script, or a program that "
        "loads its kernels, name the library or the package that holds them"};
  const std::vector<std::string> Named =
      Asked.Package.empty() ? std::vector{*File} : Asked.Libraries;
  Kernels Own;
  std::map<std::string, bool> IsNamed;
  for (const Kernel &Each : Work.Kernels) {
    auto [Binary, IsNew] = IsNamed.try_emplace(Each.Binary);
    if (IsNew)
      Binary->second = std::ranges::any_of(Named, [&](const std::string &Path) {
        return isSameFile(Each.Binary, Path);
      });
    if (!Each.InOpaqueLibrary || Binary->second)
      Own.push_back(&Each);
  }
  if (Own.empty())
    for (const Kernel &Each : Work.Kernels)
      if (Each.Binary == Work.Kernels[0].Binary)
        Own.push_back(&Each);
  return Own;
}

std::vector<Need> withNeedsOfCode(std::vector<Need> Needs,
                                  const Kernel &Which) {
  for (const Need &Shared : Which.Needs)
    if (auto Same = std::ranges::find(Needs, Shared.Feature, &Need::Feature);
        Same != Needs.end())
      Same->Where = Shared.Where;
    else if (Shared.Certain || feature::mayBeOnlyInSource(Shared.Feature))
      Needs.push_back(Shared);
  return Needs;
}

static bool isInDoubt(const VerifiedKernel &Result) {
  return Result.Build.What == KernelBuild::Unknown ||
         Result.Build.What == KernelBuild::Doubtful;
}

bool DeviceResults::isVerified() const {
  bool AnyBuilt = false;
  for (const auto &[Which, Result] : Builds) {
    if (isInDoubt(Result) &&
        (Result.Build.What == KernelBuild::Unknown || !Result.IsOptional))
      return false;
    AnyBuilt |= Result.Build.What == KernelBuild::Built;
  }
  return AnyBuilt;
}

CanRun DeviceResults::answer() const {
  CanRun Gravest = isVerified() ? CanRun::Yes : CanRun::Unknown;
  for (const auto &[Which, Found] : Objections)
    if (Found[0].Answer == CanRun::No || !isInDoubt(Builds.at(Which)))
      Gravest = std::max(Gravest, Found[0].Answer);
  for (const Objection &Each : HostObjections)
    Gravest = std::max(Gravest, Each.Answer);
  return Gravest;
}

std::map<std::string, BuildFailures> Verification::failures() const {
  std::map<std::string, BuildFailures> ByBinary;
  for (const DeviceResults &On : Results)
    for (const auto &[Which, Found] : On.Objections)
      for (const Objection &Each : Found)
        if (Each.Failure)
          ByBinary[Which->Binary][Which->Symbol].push_back(*Each.Failure);
        // Only the build has shown this need, so the planner does not know it.
        else if (Each.Answer == CanRun::No && Each.Unmet &&
                 !Which->NeedsAreKnown)
          ByBinary[Which->Binary][Which->Symbol].push_back(
              {On.Devices[0]->Builder, "it " + Each.Text});
  return ByBinary;
}

static std::vector<DeviceResults> groupsOf(const Plan &Decision) {
  std::vector<DeviceResults> Groups;
  for (const Device *Target : Decision.kept()) {
    auto Same = std::ranges::find(Groups, Target->Builder, [](auto &Each) {
      return Each.Devices[0]->Builder;
    });
    (Same == Groups.end() ? Groups.emplace_back() : *Same)
        .Devices.push_back(Target);
  }
  return Groups;
}

Expected<Verification> verifyProgram(const VerifyOptions &Options) {
  // What the kernels need must not hide a device here, since that is the
  // question. A preference or a rank's share may come out otherwise next time.
  Expected<Resolution> Resolved =
      resolveFor(Options.Asked,
                 {Step::Kernels, Step::Preference, Step::Claim, Step::Rank});
  if (!Resolved)
    return Resolved.error();
  Resolution &Known = *Resolved;
  const Workload &Work = Known.Work;
  std::string Name = printable(Options.Asked.name());
  Expected<Kernels> Own = ownKernels(Work, Options.Asked);
  if (!Own)
    return Own.error();
  if (Known.Machine.Software.RuntimeLibrary.empty())
    return Error{"cannot find the SYCL runtime of " + Name +
                 "; put its folder on LD_LIBRARY_PATH"};
  Expected<Kernels> Chosen = kernelsNamed(Options.Kernel, *Own);
  if (!Chosen)
    return Chosen.error();
  if (Known.Decision.Refused)
    return Error{describe(*Known.Decision.Refused)};
  std::vector<DeviceResults> Groups = groupsOf(Known.Decision);

  Progress Line;
  VerifyRequest Request{.Kernels = *Chosen, .Fresh = Options.NoCache};
  Request.OnProgress = [&](size_t Done, size_t Total) {
    Line.show(fmt::format("building kernels: step {} of {}", Done, Total));
  };
  if (Options.Timeout)
    Request.Deadline = std::chrono::seconds(*Options.Timeout);
  for (const Kernel &Each : Work.Kernels)
    Request.Binaries.insert(Each.Binary);
  for (const DeviceResults &Each : Groups)
    Request.Devices.push_back(Each.Devices[0]);
  auto Built = verifyKernels(Known.Machine, Request);
  if (!Built)
    return Built.error();
  for (size_t Index = 0; DeviceResults &Group : Groups) {
    std::vector<VerifiedKernel> &Results = (*Built)[Index++];
    if (Options.Kernel.empty())
      Group.HostObjections = judgeHostCode(*Group.Devices[0], Work);
    for (size_t I = 0; I < Results.size(); ++I) {
      const Kernel *Which = (*Chosen)[I];
      const std::vector<Need> Needs =
          withNeedsOfCode(Results[I].Build.Lacks, *Which);
      if (auto Found = judge(*Which, *Group.Devices[0], Work,
                             {Results[I].Build.Lacks.empty() ? nullptr : &Needs,
                              &Results[I].Build, /*IsByRuntime=*/true});
          !Found.empty())
        Group.Objections[Which] = std::move(Found);
      Group.Builds[Which] = std::move(Results[I]);
    }
  }
  size_t LeftOut = Work.Kernels.size() - Own->size();
  return Verification{std::move(Known), std::move(*Chosen), std::move(Groups),
                      LeftOut};
}

} // namespace syclect::tool
