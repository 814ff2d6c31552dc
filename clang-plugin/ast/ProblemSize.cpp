// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/ProblemSize.h"

using namespace clang;

namespace syclect::ast {
namespace {

/// GPUs take work-groups of up to this size, so a constant that is no larger
/// may have been chosen for one.
constexpr double LargestChosenSize = 1024;

class SizeSearch {
public:
  explicit SizeSearch(const AnalyzedFile &File) : File(File) {}

  bool mayBeLarge(const Expr *E);

private:
  bool isLargeVariable(const ValueDecl *Variable);
  bool isLargeResult(const CallSite &Call);

  template <class Range> bool allAreLarge(const Range &Values) {
    return llvm::all_of(Values, [&](const Expr *E) { return mayBeLarge(E); });
  }
  template <class Range> bool anyIsLarge(const Range &Values) {
    return llvm::any_of(Values, [&](const Expr *E) { return mayBeLarge(E); });
  }

  const AnalyzedFile &File;
  /// A variable that is set from itself is judged by its other values.
  llvm::DenseMap<const ValueDecl *, bool> Known;
  unsigned Fuel = 256;
};

bool SizeSearch::mayBeLarge(const Expr *E) {
  if (!E || Fuel == 0 || E->containsErrors())
    return false;
  --Fuel;
  if (const auto Value = constantOf(E, File.AST))
    return *Value > LargestChosenSize;
  E = unwrap(E);
  if (const auto Asked = queryOf(E))
    return Asked->asks("device", "max_work_group_size") ||
           Asked->asks("device", "max_work_item_sizes");
  if (const ValueDecl *Variable = variableOf(E))
    return isLargeVariable(Variable);
  if (const Subscript Element(E); Element.Table)
    return mayBeLarge(Element.Table);
  if (const Operation Op(E); Op.Left) {
    if (Op.Kind == BO_Add || Op.Kind == BO_Mul)
      return mayBeLarge(Op.Left) || mayBeLarge(Op.Right);
    return llvm::is_contained({BO_Sub, BO_Div, BO_Shl, BO_Shr}, Op.Kind) &&
           mayBeLarge(Op.Left);
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    // `Tensor ? Tensor->Size : 0` is still a size, and `N < 64 ? N : 64` is
    // not.
    SmallVector<const Expr *, 2> Arms{Choice->getTrueExpr(),
                                      Choice->getFalseExpr()};
    llvm::erase_if(
        Arms, [&](const Expr *Arm) { return integerOf(Arm, File.AST) == 0; });
    return allAreLarge(Arms);
  }
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E))
    return mayBeLarge(List->getSubExpr());
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return allAreLarge(List->inits());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return mayBeLarge(Default->getExpr());
  const CallSite Call(E);
  return Call.Callee && isLargeResult(Call);
}

bool SizeSearch::isLargeResult(const CallSite &Call) {
  if (Call.isClamp())
    return Call.name() == "clamp" && Call.Arguments.size() == 3
               ? mayBeLarge(Call.Arguments[0]) && mayBeLarge(Call.Arguments[2])
               : allAreLarge(Call.Arguments);
  if (isa<CXXConstructorDecl>(Call.Callee))
    return anyIsLarge(Call.Arguments);
  if (const FunctionDecl *Helper = Call.definition())
    return allAreLarge(File.Code.valuesReturnedBy(Helper));
  // Another file's function may well return the kernel's own limit.
  if (isUserCode(Call.Callee))
    return false;
  // A range, or a container that may have been made with a small constant.
  if (Call.Object && (syclClassOf(Call.Object->getType()) == "range" ||
                      isOneOf(Call.name(), {"size", "length"})))
    return mayBeLarge(Call.Object);
  const bool ReadsInput = Call.name().starts_with("ato") ||
                          Call.name().starts_with("sto") ||
                          Call.name().starts_with("strto");
  return ReadsInput || Call.name() == "distance" ||
         (isOneOf(Call.name(), {"max", "ceil"}) && anyIsLarge(Call.Arguments));
}

bool SizeSearch::isLargeVariable(const ValueDecl *Variable) {
  if (const auto [Entry, IsNew] = Known.try_emplace(Variable, true); !IsNew)
    return Entry->second;
  const auto KeepsLarge = [&](const Write &W) {
    if (File.Written.isPlaceholder(W))
      return true;
    if (W.Value)
      return mayBeLarge(W.Value);
    return mayBeLarge(File.Written.elementAssignedBy(W));
  };
  const ArrayRef<Write> All = File.Written.of(Variable);
  const std::vector<const Expr *> Passed = File.Code.argumentsFor(Variable);
  const bool IsLarge =
      llvm::all_of(All, KeepsLarge) && (Passed.empty() || anyIsLarge(Passed));
  return Known[Variable] = IsLarge;
}

} // namespace

bool mayReachDeviceLimit(const AnalyzedFile &File, const Expr *E) {
  return SizeSearch(File).mayBeLarge(E);
}

} // namespace syclect::ast
