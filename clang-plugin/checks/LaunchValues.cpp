// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

std::vector<TrackedValue> usesAsLocal(CheckContext &File,
                                      const TrackedValue &Range) {
  std::vector<TrackedValue> Uses = follow(File, Range);
  llvm::erase_if(Uses, [&](const TrackedValue &Copy) {
    return !isLocalRange(File.Code, Copy.Value);
  });
  return Uses;
}

/// For `Local[2] = Number`, where nothing else changes Local.
std::optional<Extent> asAssignedExtent(CheckContext &File,
                                       const TrackedValue &Number) {
  const auto [By, Operand] = File.Code.useOf(Number.Value);
  const Operation Assignment(By);
  if (Assignment.Kind != BO_Assign || Assignment.Right != Operand)
    return std::nullopt;
  const Subscript Element(unwrap(Assignment.Left));
  const ValueDecl *Range = variableOf(Element.Table);
  if (!Range)
    return std::nullopt;
  const auto Dimensions = dimensionsOf(Range->getType());
  const auto IsChange = [](const Write &W) { return !W.isInitial(); };
  if (!Dimensions || llvm::count_if(File.Written.of(Range), IsChange) != 1)
    return std::nullopt;
  Extent Found{Number, Assignment.Left, integerOf(Element.Position, File.AST),
               *Dimensions};
  for (const Expr *Read : File.Code.referencesTo(Range))
    llvm::append_range(Found.Uses, usesAsLocal(File, Number.leadingTo(Read)));
  if (Found.Uses.empty() || Found.Position.value_or(0) < 0 ||
      Found.Position > 2)
    return std::nullopt;
  return Found;
}

/// The kernel's name in get_kernel<Name>() or
/// get_kernel(get_kernel_id<Name>()).
QualType kernelNameIn(CheckContext &File, const CallSite &GetKernel) {
  if (GetKernel.Arguments.empty())
    return typeArgumentOf(GetKernel.Callee);
  const CallSite GetId(File.Written.resolve(GetKernel.Arguments.front()));
  return GetId.name() == "get_kernel_id" ? typeArgumentOf(GetId.Callee)
                                         : QualType();
}

} // namespace

bool isLocalRange(const Index &Code, const Expr *E) {
  const auto [By, Operand] = Code.useOf(E);
  return localRangeIn(By) == Operand;
}

std::vector<Extent> localExtentsAmong(CheckContext &File,
                                      ArrayRef<TrackedValue> Numbers) {
  std::vector<Extent> Found;
  for (const TrackedValue &Number : Numbers) {
    const auto [By, Operand] = File.Code.useOf(Number.Value);
    const auto *Made = dyn_cast_or_null<CXXConstructExpr>(By);
    if (isLocalRange(File.Code, Number.Value)) {
      Found.push_back({Number, Operand, 0, 1, {Number}});
    } else if (auto Assigned = asAssignedExtent(File, Number)) {
      Found.push_back(std::move(*Assigned));
    } else if (Made && syclClassOf(Made->getType()) == "range") {
      if (auto Uses = usesAsLocal(File, Number.leadingTo(Made)); !Uses.empty())
        Found.push_back({Number, Made,
                         CallSite(Made).positionOf(Operand).value_or(0),
                         Made->getNumArgs(), std::move(Uses)});
    }
  }
  return Found;
}

std::vector<const Launch *> launchesWith(CheckContext &File,
                                         const Extent &Local) {
  llvm::SmallPtrSet<const Stmt *, 4> Takers;
  for (const TrackedValue &Range : Local.Uses) {
    const auto *Taker = cast<Expr>(File.Code.useOf(Range.Value).By);
    Takers.insert(Taker);
    if (isa<CXXConstructExpr>(Taker))
      for (const TrackedValue &Grid : usesAsLocal(File, Range.leadingTo(Taker)))
        Takers.insert(File.Code.useOf(Grid.Value).By);
  }
  std::vector<const Launch *> Found;
  for (const Launch &Kernel : File.Launches)
    if (Takers.contains(Kernel.Call))
      Found.push_back(&Kernel);
  return Found;
}

std::vector<KernelQuery> queriesOfCompiledKernels(CheckContext &File) {
  std::vector<KernelQuery> Found;
  for (const Expr *Source : File.Code.Calls) {
    const CallSite Call(Source);
    if (Call.name() != "get_kernel" || !Call.isSycl())
      continue;
    const QualType Name = kernelNameIn(File, Call);
    if (Name.isNull())
      continue;
    for (const TrackedValue &Kernel : follow(File, {Source}, {.Certain = true}))
      if (const auto Asked = queryOf(File.Code.memberCallOn(Kernel.Value)))
        Found.push_back({*Asked, Kernel, Name});
  }
  return Found;
}

} // namespace syclect::checks
