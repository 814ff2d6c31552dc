// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// dimension: one dimension's limit applied to another, and id for range.

#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

/// One element of the result, and the extents that it sets or limits.
struct Limit {
  int64_t Position;
  const Expr *Subscript;
  std::vector<Extent> Extents;
};

std::vector<Extent> extentsLimitedBy(CheckContext &File,
                                     const TrackedValue &Element) {
  std::vector<TrackedValue> Numbers = follow(File, Element, {.Clamped = true});
  for (size_t I = 0, Direct = Numbers.size(); I < Direct; ++I) {
    const auto [By, Operand] = File.Code.useOf(Numbers[I].Value);
    const Operation Op(By);
    const ValueDecl *Compared = BinaryOperator::isRelationalOp(Op.Kind)
                                    ? variableOf(Op.operandBeside(Operand))
                                    : nullptr;
    for (const Expr *Read : File.Code.referencesTo(Compared))
      Numbers.push_back({Read});
  }
  std::vector<Extent> Found = localExtentsAmong(File, Numbers);
  llvm::erase_if(Found, [](const Extent &Local) { return !Local.Position; });
  return Found;
}

/// Of a range, an id or an array.
std::optional<int64_t> lengthOf(const Expr *Table, const ASTContext &AST) {
  const QualType Type = Table->IgnoreParenImpCasts()->getType();
  if (const ConstantArrayType *Array = AST.getAsConstantArrayType(Type))
    return Array->getSize().getSExtValue();
  return dimensionsOf(Type);
}

/// `Local[K] = std::min(Local[K], Limits[K])`, where Local is the shorter.
void checkLoop(CheckContext &File, const Query &Asked, const Element &Each,
               int64_t Dimensions) {
  const ValueDecl *Counter = variableOf(Each.Position);
  if (!Counter)
    return;
  for (const TrackedValue &Number :
       follow(File, Each.Found, {.Clamped = true})) {
    const auto [By, Operand] = File.Code.useOf(Number.Value);
    const Operation Op(By);
    if (Op.Kind != BO_Assign && !BinaryOperator::isRelationalOp(Op.Kind))
      continue;
    const Expr *Limited = unwrap(Op.operandBeside(Operand));
    const Subscript Beside(Limited);
    if (variableOf(Beside.Position) != Counter ||
        lengthOf(Beside.Table, File.AST).value_or(Dimensions) >= Dimensions)
      continue;
    File.report(Check::Dimension, Each.Position->getExprLoc(),
                quotedName(Asked) +
                    " has more dimensions than what it limits, and in SYCL the "
                    "last one varies fastest; ask for as many as the range has")
        .note(Limited->getBeginLoc(), "it is applied to this extent");
    return;
  }
}

/// Dimensions are matched from the right, where the fastest one is.
bool fits(const Limit &Given, const Extent &Local, int64_t Dimensions) {
  return Dimensions - Given.Position == Local.Dimensions - *Local.Position;
}

void checkSubscripts(CheckContext &File, const Query &Asked,
                     int64_t Dimensions) {
  std::vector<Limit> Limits;
  for (const Element &Each : elementsOf(File, follow(File, {Asked.Call}))) {
    const auto Position = constantOf(Each.Position, File.AST);
    if (Position && *Position >= 0 &&
        *Position < static_cast<double>(Dimensions))
      Limits.push_back({static_cast<int64_t>(*Position), Each.Position,
                        extentsLimitedBy(File, Each.Found)});
    else if (Position && File.Tested.at(Each.Position).empty())
      File.report(Check::Dimension, Each.Position->getExprLoc(),
                  quotedName(Asked) + " has no such element; the last is at " +
                      Twine(Dimensions - 1));
    else if (!Position)
      checkLoop(File, Asked, Each, Dimensions);
  }
  // The smallest of all limits, or a square tile, is no mix-up.
  const auto IsExcused = [&](const Limit &Given, const Extent &Local) {
    return llvm::any_of(Limits, [&](const Limit &Other) {
      return llvm::any_of(Other.Extents, [&](const Extent &Beside) {
        return Beside.Range == Local.Range && fits(Other, Beside, Dimensions) &&
               (&Other == &Given || Beside.Position == Local.Position);
      });
    });
  };
  for (const Limit &Given : Limits) {
    const auto Wrong = llvm::find_if(Given.Extents, [&](const Extent &Local) {
      return Local.Dimensions <= Dimensions && !IsExcused(Given, Local);
    });
    if (Wrong == Given.Extents.end())
      continue;
    const int64_t Right = Dimensions - Wrong->Dimensions + *Wrong->Position;
    File.report(Check::Dimension, Given.Subscript->getExprLoc(),
                "element " + Twine(Given.Position) + " of " +
                    quotedName(Asked) +
                    " limits another dimension: in SYCL the last one varies "
                    "fastest; use element " +
                    Twine(Right))
        .note(Wrong->Number.Value->getExprLoc(), "it is applied to this extent",
              {File.Edit.replace(Given.Subscript->getSourceRange(),
                                 Twine(Right))});
  }
}

/// The type that Clang could not convert E to.
QualType refusedTypeFor(const Index &Code, const Expr *E) {
  const auto *Refusal = dyn_cast_or_null<RecoveryExpr>(Code.useOf(E).By);
  if (!Refusal)
    return {};
  if (const ValueDecl *Variable = Code.initialisedBy(Refusal))
    return Variable->getType();
  const auto Operands = Refusal->subExpressions();
  if (Operands.size() == 2 && unwrap(Operands[1]) == E)
    return Operands[0]->getType();
  return Refusal->getType();
}

void checkConversion(CheckContext &File, const Query &Asked,
                     int64_t Dimensions) {
  const StringRef Class = syclClassOf(Asked.Call->getType());
  const std::string Type = (Class + "<" + Twine(Dimensions) + ">").str();
  for (const TrackedValue &Result : follow(File, {Asked.Call})) {
    const QualType Target = refusedTypeFor(File.Code, Result.Value);
    const auto Wanted = dimensionsOf(Target);
    if (Wanted && (*Wanted != Dimensions ||
                   (Class == "id" && syclClassOf(Target) == "range")))
      File.report(Check::Dimension, Asked, Result,
                  quotedName(Asked) + " returns '" + Type +
                      "', which does not convert to '" + syclClassOf(Target) +
                      "<" + Twine(*Wanted) + ">'; keep it in a 'sycl::" + Type +
                      "'");
  }
}

} // namespace

void checkDimension(CheckContext &File) {
  for (const Query &Asked : File.Code.Queries) {
    const auto Dimensions = dimensionsOf(Asked.Call->getType());
    if (!Dimensions)
      continue;
    checkConversion(File, Asked, *Dimensions);
    if (Asked.asks("device", "max_work_item_sizes"))
      checkSubscripts(File, Asked, *Dimensions);
  }
}

} // namespace syclect::checks
