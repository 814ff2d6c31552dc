// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "record/Collect.h"

#include "ast/Allocations.h"
#include "ast/Lanes.h"
#include "record/DeviceCode.h"
#include "record/HostCode.h"
#include "record/ImageSymbols.h"
#include "record/Outliner.h"
#include "record/StatedNeeds.h"
#include "selector/Requirement.h"

using namespace clang;

namespace syclect::record {
namespace {

/// A kernel that is launched in several ways needs what all of them need.
void keepCommon(std::vector<Need> &Known, const std::vector<Need> &Others) {
  std::erase_if(Known, [&](Need &What) {
    auto Other = std::ranges::find(Others, What.Feature, &Need::Feature);
    if (Other == Others.end())
      return true;
    bool IsCertain = What.Certain && Other->Certain;
    if (Other->Amount < What.Amount)
      What = *Other;
    else if (Other->Amount == What.Amount && Other->Shape != What.Shape)
      What.Shape.clear();
    What.Certain = IsCertain;
    return false;
  });
}

void checkDeclaration(const VarDecl *Variable, DiagnosticsEngine &Diagnostics) {
  const auto *Note = dyn_cast<InitListExpr>(Variable->getInit());
  bool IsPreference = identifierOf(Variable).starts_with("SyclectPreference");
  if (!Note || Note->getNumInits() == 0 ||
      !(IsPreference ||
        identifierOf(Variable).starts_with("SyclectRequirement")))
    return;
  const auto *Text = dyn_cast<StringLiteral>(Note->inits().back());
  if (!Text)
    return;
  auto *Parse = IsPreference ? parsePreferences : parseRequirements;
  if (auto Parsed = Parse(Text->getBytes()); !Parsed) {
    const SourceManager &Sources = Diagnostics.getSourceManager();
    // The compiler shows the text itself, so the parser's copy of it goes.
    auto [Cause, Rest] = StringRef(Parsed.error().Message).split('\n');
    SourceLocation Where = Sources.getFileLoc(
        Text->getStrTokenLoc(Text->getNumConcatenated() - 1));
    Diagnostics.Report(Where,
                       Diagnostics.getCustomDiagID(DiagnosticsEngine::Error,
                                                   "%0; %1 [syclect-require]"))
        << Cause << Rest.rsplit('\n').second.trim();
  }
}

void addLanes(const AnalyzedFile &File, const Launch &Site,
              std::vector<Need> &Needs) {
  const std::vector<AssumedLanes> Found = lanesAssumedBy(File, Site);
  const auto Most = std::ranges::max_element(Found, {}, &AssumedLanes::Count);
  if (Most != Found.end())
    Needs.push_back({.Feature = std::string(feature::Lanes),
                     .Amount = static_cast<uint64_t>(Most->Count),
                     .Certain = !followsTestOfLanes(File, Site),
                     .Where = locate(File, Most->Reliant->getExprLoc())});
}

void addKernels(const AnalyzedFile &File, Record &Result,
                RecordIndices &Indices) {
  DeviceCode Device(File);
  ImageSymbols Symbols;
  const LaunchesAtLimit AtLimit(File, answersIn(File));
  const std::vector<SystemAtomic> Atomics = findSystemAtomics(File);
  for (const Launch &Site : File.Launches) {
    std::vector<Need> Needs = Device.needsOf(Site);
    addStatedNeeds(File, Site, AtLimit, Needs);
    addLanes(File, Site, Needs);
    for (const SystemAtomic &Each : Atomics)
      if (Site.Functions.contains(Each.In))
        addNeed(Needs,
                {.Feature = ("usm_atomic_" + Each.Kind + "_allocations").str(),
                 .Where = locate(File, Each.Reference->getExprLoc())});
    auto [Entry, IsNew] =
        Indices.Kernels.try_emplace(Site.identity(), Result.Kernels.size());
    uint32_t Index = Entry->second;
    if (IsNew)
      Result.Kernels.push_back({.Name = Site.readableName(),
                                .Where = locate(File, Site.location()),
                                .Needs = std::move(Needs)});
    else
      keepCommon(Result.Kernels[Index].Needs, Needs);
    Symbols.add(Site, Result.Kernels[Index]);
    Indices.Launches[Site.Call] = &Site;
    if (Site.Class && Site.Class->isLambda())
      Indices.Kernels[Site.Class] = Index;
  }
}

} // namespace

Record collectRecord(const AnalyzedFile &File) {
  const SourceManager &Sources = File.AST.getSourceManager();
  Record Result{.Source = locate(File, Sources.getLocForStartOfFile(
                                           Sources.getMainFileID()))
                              .File};
  RecordIndices Indices;
  addKernels(File, Result, Indices);
  Outliner Outlines(File, Result, Indices);
  File.Code.forEachLive([&](const Stmt *S, const FunctionDecl *In) {
    addSelection(File.Code, S, Result);
    if (const StringRef Kind = allocatedKindOf(File, S); !Kind.empty())
      Indices.HostNeeds[S] =
          addNeed(Result.HostNeeds,
                  {.Feature = ("usm_" + Kind + "_allocations").str(),
                   .Where = locate(File, cast<Expr>(S)->getExprLoc())});
    Outlines.consider(S, In);
  });
  for (const HostAccess &Each : findHostAccesses(File))
    addNeed(Result.HostNeeds,
            {.Feature = std::string(feature::HostAccess),
             .Certain = Each.IsUnconditional,
             .Where = locate(File, Each.Pointer.Value->getExprLoc())});
  Result.PicksDevices |= llvm::any_of(File.Code.Functions, overridesSelector);
  Result.Code = Outlines.run();
  return Result;
}

void checkDeclarations(const Index &Code) {
  for (const VarDecl *Variable : Code.Statics)
    checkDeclaration(Variable, Code.AST.getDiagnostics());
}

} // namespace syclect::record
