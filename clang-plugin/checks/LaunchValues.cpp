// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

/// For `Local[2] = Number`, where nothing else changes Local.
std::optional<Extent> asAssignedExtent(CheckContext &File,
                                       const TrackedValue &Number) {
  const auto [By, Operand] = File.Code.useOf(Number.Value);
  const Operation Assignment(By);
  if (Assignment.Kind != BO_Assign || Assignment.Right != Operand)
    return std::nullopt;
  const CallSite Subscript(unwrap(Assignment.Left));
  const ValueDecl *Range = variableOf(Subscript.Object);
  if (!Range || Subscript.Arguments.size() != 1)
    return std::nullopt;
  const auto Dimensions = dimensionsOf(Range->getType());
  const auto Position = constantOf(Subscript.Arguments[0], File.AST);
  const auto IsChange = [](const Write &W) { return !W.isInitial(); };
  const auto IsLaunch = [&](const Expr *Read) {
    return isLocalRange(File.Code, Read);
  };
  if (!Dimensions || !Position || *Position < 0 || *Position > 2 ||
      llvm::count_if(File.Written.of(Range), IsChange) != 1 ||
      llvm::none_of(File.Code.referencesTo(Range), IsLaunch))
    return std::nullopt;
  return Extent{Number, Assignment.Left, static_cast<int64_t>(*Position),
                *Dimensions};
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
  const auto IsLocal = [&](const TrackedValue &Range) {
    return isLocalRange(File.Code, Range.Value);
  };
  std::vector<Extent> Found;
  for (const TrackedValue &Number : Numbers) {
    const auto [By, Operand] = File.Code.useOf(Number.Value);
    const auto *Made = dyn_cast_or_null<CXXConstructExpr>(By);
    if (IsLocal(Number))
      Found.push_back({Number, Operand});
    else if (const auto Assigned = asAssignedExtent(File, Number))
      Found.push_back(*Assigned);
    else if (Made && syclClassOf(Made->getType()) == "range" &&
             llvm::any_of(follow(File, Number.leadingTo(Made)), IsLocal))
      Found.push_back({Number, Made,
                       CallSite(Made).positionOf(Operand).value_or(0),
                       Made->getNumArgs()});
  }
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
