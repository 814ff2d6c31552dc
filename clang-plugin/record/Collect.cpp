// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Puts a file's record together.

#include "record/Collect.h"

#include "ast/Sycl.h"
#include "record/DeviceCode.h"
#include "record/HostCode.h"
#include "record/ImageSymbols.h"
#include "record/Outliner.h"
#include "record/StatedNeeds.h"
#include "selector/Requirement.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace syclect::requirements {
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

bool has(const std::vector<Need> &Needs, std::string_view Feature) {
  return std::ranges::count(Needs, Feature, &Need::Feature) != 0;
}

/// The record does not hold declarations: each is a note of its own.
void checkDeclaration(const VarDecl *Variable, DiagnosticsEngine &Diagnostics) {
  const auto *Section = Variable->getAttr<SectionAttr>();
  const auto *Note = dyn_cast<InitListExpr>(Variable->getInit());
  if (!Section || Section->getName() != StringRef(note::Section) || !Note ||
      Note->getNumInits() == 0 ||
      !checks::identifierOf(Variable).starts_with("SyclectRequirement"))
    return;
  const auto *Text = dyn_cast<StringLiteral>(Note->inits().back());
  if (!Text)
    return;
  if (auto Parsed = parseRequirements(Text->getBytes()); !Parsed) {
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

class Collector {
public:
  Collector(ASTContext &AST, const KernelAttributes &Attributes)
      : Code(AST), Attributes(Attributes), Device(Code), Symbols(AST),
        IsValid(!AST.getDiagnostics().hasUncompilableErrorOccurred()) {}

  Record run(const checks::Checker &Checks) {
    const SourceManager &Sources = Code.AST.getSourceManager();
    Result.Source =
        Code.locate(Sources.getLocForStartOfFile(Sources.getMainFileID())).File;
    for (const Launch &Site : launches())
      addKernel(Site);
    if (IsValid) {
      addAllocations();
      findSelection(Code, Result);
      Result.Code = Outliner(Code, Result, Indices).run();
    }
    llvm::TimeTraceScope Timer("SyclectChecks");
    for (const auto &[What, Where] : Checks.run(Code.AST, ForChecks))
      addNeed(Result.HostNeeds, {.Feature = std::string(What->Aspect),
                                 .Where = Code.locate(Where)});
    for (const VarDecl *Variable : Code.Statics)
      checkDeclaration(Variable, Code.AST.getDiagnostics());
    return std::move(Result);
  }

private:
  /// In the order of the source.
  std::vector<Launch> launches() const {
    std::multimap<SourceLocation, Launch> Found;
    for (auto [What, In] : Code.Uses)
      if (const auto *Call = dyn_cast<CallExpr>(What))
        if (std::optional<Launch> Site = launchOf(Call))
          Found.emplace(
              Code.AST.getSourceManager().getFileLoc(Site->location()), *Site);
    auto Sorted = llvm::make_second_range(Found);
    return {Sorted.begin(), Sorted.end()};
  }

  void addKernel(const Launch &Site) {
    std::vector<Need> Needs = Device.needsOf(Site);
    checks::KernelCode &Walked = ForChecks.emplace_back();
    Walked.Launch = Site.Call;
    Walked.Functions = Device.functionsOf(Site);
    Walked.UsesFp64 = has(Needs, "fp64");
    addStatedNeeds(Site, Walked.Functions, Code, Attributes, Needs);
    Walked.FixesSubGroupSize = has(Needs, feature::SubGroup);
    if (Walked.Functions.empty())
      ForChecks.pop_back();
    if (!IsValid)
      return;

    auto [Entry, IsNew] =
        Indices.Kernels.try_emplace(Site.identity(), Result.Kernels.size());
    uint32_t Index = Entry->second;
    if (IsNew)
      Result.Kernels.push_back({.Name = Site.readableName(),
                                .Where = Code.locate(Site.location()),
                                .Needs = std::move(Needs)});
    else
      keepCommon(Result.Kernels[Index].Needs, Needs);
    Symbols.add(Site, Result.Kernels[Index]);
    Indices.Kernels[Site.Call] = Index;
    if (Site.Class && Site.Class->isLambda())
      Indices.Kernels[Site.Class] = Index;
  }

  void addAllocations() {
    Constants Sizes(Code);
    for (auto [What, In] : Code.Uses)
      if (std::string Aspect = allocatedAspectOf(What, Sizes);
          !Aspect.empty() && Code.isLive(In))
        Indices.HostNeeds[What] = addNeed(
            Result.HostNeeds, {.Feature = std::move(Aspect),
                               .Where = Code.locate(What->getExprLoc())});
  }

  UserCode Code;
  const KernelAttributes &Attributes;
  DeviceCode Device;
  ImageSymbols Symbols;
  /// Clang cannot be trusted to mangle or lay out what has errors.
  bool IsValid;
  Record Result;
  RecordIndices Indices;
  std::vector<checks::KernelCode> ForChecks;
};

} // namespace

Record collectRecord(ASTContext &AST, const KernelAttributes &Attributes,
                     const checks::Checker &Checks) {
  llvm::TimeTraceScope Timer("Syclect");
  return Collector(AST, Attributes).run(Checks);
}

} // namespace syclect::requirements
