// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Constants.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace clang;

namespace syclect::ast {
namespace {

struct Evaluator {
  const AnalyzedFile &File;
  bool TakesCaps = false;
  /// An nd_range stands for its work-groups, not for its local range.
  bool CountsGroups = false;
  unsigned Fuel = 64;

  /// All that a variable may hold; empty if that is not known.
  std::vector<const Expr *> valuesOf(const VarDecl *Variable) const {
    const QualType Type = Variable->getType().getNonReferenceType();
    const bool OthersMayChange = Variable->hasGlobalStorage() &&
                                 Variable->isExternallyVisible() &&
                                 !Type.isConstQualified();
    if (Type.isVolatileQualified() || OthersMayChange ||
        !File.Written.isNeverChanged(Variable))
      return {};
    if (isa<ParmVarDecl>(Variable))
      return File.Code.allArgumentsFor(Variable);
    return {Variable->getAnyInitializer()};
  }

  std::optional<Constant> of(const Expr *E) {
    if (!E || Fuel == 0)
      return std::nullopt;
    --Fuel;
    if (const auto Value = integerOf(E, File.AST))
      return Constant{{*Value}};
    E = E->IgnoreImplicit()->IgnoreParens();
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
      return of(Default->getExpr());
    if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      return ofVariable(dyn_cast<VarDecl>(Name->getDecl()));
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return ofMember(Member->getMemberDecl());
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      return of(Cast->getSubExpr());
    if (const auto *List = dyn_cast<InitListExpr>(E);
        List && List->getNumInits() == 1)
      return of(List->getInit(0));
    if (const auto Operands = operandsOfMinimum(E); TakesCaps && Operands)
      return ofMinimum(Operands->first, Operands->second);
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (!Binary)
      return ofRange(E);
    const auto Left = of(Binary->getLHS());
    const auto Right = Left ? of(Binary->getRHS()) : std::nullopt;
    if (!Right)
      return std::nullopt;
    const auto Value =
        apply(Binary->getOpcode(), Left->Values[0], Right->Values[0]);
    // An unsigned result would have wrapped around.
    if (!Value || (*Value < 0 && E->getType()->isUnsignedIntegerType()))
      return std::nullopt;
    return Constant{{*Value}, Left->Certain && Right->Certain};
  }

  /// Of `min(a, b)`, `clamp(a, low, b)` or `a < b ? a : b`.
  std::optional<std::pair<const Expr *, const Expr *>>
  operandsOfMinimum(const Expr *E) const {
    if (const CallSite Call(E);
        (Call.name() == "min" && Call.Arguments.size() == 2) ||
        (Call.name() == "clamp" && Call.Arguments.size() == 3))
      return std::pair(Call.Arguments.front(), Call.Arguments.back());
    const auto *Choice = dyn_cast<ConditionalOperator>(E);
    const auto *Test = dyn_cast_or_null<BinaryOperator>(
        Choice ? Choice->getCond()->IgnoreParenImpCasts() : nullptr);
    if (!Test || !Test->isRelationalOp())
      return std::nullopt;
    const Expr *Smaller = Test->getLHS(), *Larger = Test->getRHS();
    if (Test->getOpcode() == BO_GT || Test->getOpcode() == BO_GE)
      std::swap(Smaller, Larger);
    auto AreSame = [&](const Expr *First, const Expr *Second) {
      llvm::FoldingSetNodeID Ids[2];
      First->IgnoreParenImpCasts()->Profile(Ids[0], File.AST, true);
      Second->IgnoreParenImpCasts()->Profile(Ids[1], File.AST, true);
      return Ids[0] == Ids[1];
    };
    if (AreSame(Smaller, Choice->getTrueExpr()) &&
        AreSame(Larger, Choice->getFalseExpr()))
      return std::pair(Smaller, Larger);
    return std::nullopt;
  }

  std::optional<Constant> ofMinimum(const Expr *First, const Expr *Second) {
    const auto Left = of(First), Right = of(Second);
    if (!Left && !Right)
      return std::nullopt;
    return Constant{{std::min((Left ? Left : Right)->Values[0],
                              (Right ? Right : Left)->Values[0])},
                    Left && Right && Left->Certain && Right->Certain};
  }

  /// The value that all of these have.
  std::optional<Constant> ofAll(ArrayRef<const Expr *> Values) {
    std::optional<Constant> Result;
    for (const Expr *Value : Values) {
      std::optional<Constant> One = of(Value);
      if (!One || (Result && Result->Values != One->Values))
        return std::nullopt;
      One->Certain &= !Result || Result->Certain;
      Result = One;
    }
    return Result;
  }

  /// It is never certain, since an object can be filled as a whole.
  std::optional<Constant> ofMember(const ValueDecl *Member) {
    if (!isa<FieldDecl>(Member) || !isAnalysed(Member) ||
        !Writes::areAllVisible(Member))
      return std::nullopt;
    std::vector<const Expr *> Values;
    for (const Write &W : File.Written.of(Member))
      if (!File.Written.isPlaceholder(W))
        Values.push_back(W.Value);
    std::optional<Constant> Result = ofAll(Values);
    if (Result)
      Result->Certain = false;
    return Result;
  }

  std::optional<Constant> ofVariable(const VarDecl *Variable) {
    if (!Variable)
      return std::nullopt;
    std::optional<Constant> Result = ofAll(valuesOf(Variable));
    if (Result && isa<ParmVarDecl>(Variable))
      Result->Certain &=
          !isExported(cast<FunctionDecl>(Variable->getDeclContext()));
    return Result;
  }

  std::optional<Constant> ofGrid(const Expr *Global, const Expr *Local) const {
    std::optional<Constant> Grid = evaluate(File, Global);
    const std::optional<Constant> Group = evaluate(File, Local);
    if (!Grid || !Group || Grid->Values.size() != Group->Values.size() ||
        std::ranges::min(Group->Values) <= 0)
      return std::nullopt;
    for (auto [Extent, Divisor] : llvm::zip(Grid->Values, Group->Values))
      Extent /= Divisor;
    Grid->Certain &= Group->Certain;
    return Grid;
  }

  std::optional<Constant> ofRange(const Expr *E) {
    const CallSite Call(E);
    if (Call.Object && Call.name() == "get_local_range" &&
        syclClassOf(Call.Object->getType()) == "nd_range")
      return of(Call.Object);
    if (!isa<CXXConstructExpr>(E) || Call.Arguments.empty())
      return std::nullopt;
    const StringRef Class = syclClassOf(E->getType());
    if (CountsGroups && localRangeIn(E))
      return ofGrid(Call.Arguments[0], localRangeIn(E));
    if (Class == "launch_config" || Class == "nd_range")
      return of(localRangeIn(E) ? localRangeIn(E) : Call.Arguments[0]);
    if (Class != "range")
      return std::nullopt;
    Constant Extents;
    for (const Expr *Argument : Call.Arguments) {
      const std::optional<Constant> One = of(Argument);
      if (!One)
        return std::nullopt;
      Extents.Values.append(One->Values);
      Extents.Certain &= One->Certain;
    }
    return Extents;
  }
};

} // namespace

std::optional<Constant> evaluate(const AnalyzedFile &File, const Expr *E) {
  return Evaluator{File}.of(E);
}

std::optional<Constant> evaluateOrCap(const AnalyzedFile &File, const Expr *E) {
  return Evaluator{File, /*TakesCaps=*/true}.of(E);
}

std::optional<Constant> evaluateGrid(const AnalyzedFile &File, const Expr *E) {
  if (!E || syclClassOf(E->getType()) == "range")
    return std::nullopt;
  return Evaluator{.File = File, .CountsGroups = true}.of(E);
}

std::optional<int64_t> certainInteger(const AnalyzedFile &File, const Expr *E) {
  const std::optional<Constant> Known = evaluate(File, E);
  if (!Known || !Known->Certain || Known->Values.size() != 1)
    return std::nullopt;
  return Known->Values[0];
}

std::optional<int64_t> apply(BinaryOperatorKind Operator, int64_t Left,
                             int64_t Right) {
  bool IsNatural = Left >= 0 && Right >= 0;
  switch (Operator) {
  case BO_Add:
    return llvm::checkedAdd(Left, Right);
  case BO_Sub:
    return llvm::checkedSub(Left, Right);
  case BO_Mul:
    return llvm::checkedMul(Left, Right);
  case BO_Div:
  case BO_Rem:
    if (!IsNatural || Right == 0)
      return std::nullopt;
    return Operator == BO_Div ? Left / Right : Left % Right;
  case BO_Shl:
  case BO_Shr:
    if (!IsNatural || Right > 62)
      return std::nullopt;
    return Operator == BO_Shr ? Left >> Right
                              : llvm::checkedMul(Left, int64_t{1} << Right);
  case BO_LT:
    return Left < Right;
  case BO_GT:
    return Left > Right;
  case BO_LE:
    return Left <= Right;
  case BO_GE:
    return Left >= Right;
  case BO_EQ:
    return Left == Right;
  case BO_NE:
    return Left != Right;
  default:
    return std::nullopt;
  }
}

} // namespace syclect::ast
