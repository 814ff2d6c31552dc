// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Lanes.h"
#include "ast/Constants.h"
#include "ast/Flow.h"
#include "ast/Guard.h"
#include "ast/SubGroupUse.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>

using namespace clang;

namespace syclect::ast {
namespace {

constexpr unsigned MaxReachSteps = 256;
/// A distance beyond any work-group is a mask or a mistake of another kind.
constexpr int64_t MaxLanes = 1024;

/// The sizes that authors know from Intel's, NVIDIA's and AMD's GPUs.
bool isUsualWidth(int64_t Lanes) {
  return Lanes == 16 || Lanes == 32 || Lanes == 64;
}

/// Projects give the attribute to the device pass alone, through a macro or an
/// #if, so its text may be there when it is not.
bool mayFixSizeOnDevice(const FunctionDecl *Function) {
  const SourceManager &Sources = Function->getASTContext().getSourceManager();
  const auto [File, Start] =
      Sources.getDecomposedExpansionLoc(Function->getBeginLoc());
  const auto [Same, End] =
      Sources.getDecomposedExpansionLoc(Function->getBody()->getBeginLoc());
  StringRef Text = Sources.getBufferDataOrNone(File).value_or("");
  if (File != Same)
    return true;
  // From the end of what comes before.
  const StringRef Head =
      Text.slice(Text.take_front(Start).find_last_of(";{}") + 1, End);
  SmallVector<StringRef> Words;
  llvm::SplitString(Head, Words, " \t\r\n()[]<>,");
  return Head.contains('#') || Head.contains_insensitive("reqd") ||
         llvm::any_of(Words, [](StringRef Word) {
           return Word == Word.upper() &&
                  (Word.contains("SUB") || Word.contains("SIMD") ||
                   Word.contains("SG") || Word.contains("ATTR"));
         });
}

/// A value that an expression is shown to reach. Zero if there is none.
struct Reach {
  int64_t Value = 0;
  /// The number that sets it.
  const Expr *Number = nullptr;
};

Reach farther(const Reach &A, const Reach &B) {
  return B.Value > A.Value ? B : A;
}

class LaneSearch {
public:
  LaneSearch(const AnalyzedFile &File, const Launch &Kernel,
             const SubGroupUse &Used)
      : File(File), Code(File.Code), Kernel(Kernel), Used(Used),
        Local(evaluate(File, localRangeIn(Kernel.Call))) {}

  void considerShuffle(const Stmt *S);
  void considerSplitId(const Stmt *S);
  void considerStore(const Stmt *S);

  std::vector<AssumedLanes> Found;

private:
  std::optional<int64_t> valueOf(const Expr *E) const {
    const auto Known = evaluate(File, unwrap(E));
    return Known ? std::optional(Known->Values[0]) : std::nullopt;
  }

  Reach reachOf(const Expr *E);
  Reach reachOfOperation(const Operation &Op);
  Reach reachOfVariable(const Expr *Name);
  Reach reachOfArguments(const ParmVarDecl *Parameter);
  Reach reachOfCall(const Expr *E);
  bool isChosenByWidth(const Stmt *S) const;
  const Expr *collectiveLedBy(const Expr *Lane) const;
  bool isOnePerRow(const Expr *Target) const;

  const AnalyzedFile &File;
  const Index &Code;
  const Launch &Kernel;
  const SubGroupUse &Used;
  /// The extents of the work-group.
  const std::optional<Constant> Local;
  unsigned Steps = 0;
};

Reach LaneSearch::reachOf(const Expr *E) {
  if (!E || ++Steps > MaxReachSteps)
    return {};
  E = unwrap(E);
  if (const auto Value = valueOf(E))
    return {*Value, E};
  if (const Operation Op(E); Op.Left)
    return reachOfOperation(Op);
  return variableOf(E) ? reachOfVariable(E) : reachOfCall(E);
}

Reach LaneSearch::reachOfOperation(const Operation &Op) {
  const Reach Left = reachOf(Op.Left), Right = reachOf(Op.Right);
  // In `Lane ^ 16` and `First + 31`, some item's own number is zero.
  if (llvm::is_contained({BO_Add, BO_Or, BO_Xor}, Op.Kind) &&
      (Left.Value == 0 || Right.Value == 0))
    return farther(Left, Right);
  const bool GrowsWithRight =
      llvm::is_contained({BO_Add, BO_Mul, BO_Shl}, Op.Kind);
  const bool GrowsWithLeft =
      GrowsWithRight || llvm::is_contained({BO_Sub, BO_Div, BO_Shr}, Op.Kind);
  if (GrowsWithLeft && valueOf(Op.Right))
    return {apply(Op.Kind, Left.Value, Right.Value).value_or(0), Left.Number};
  if (GrowsWithRight && valueOf(Op.Left) && Right.Number)
    return {apply(Op.Kind, Left.Value, Right.Value).value_or(0), Right.Number};
  return {};
}

/// A counter reaches its first value and the end of its loop.
Reach LaneSearch::reachOfVariable(const Expr *Name) {
  const ValueDecl *Variable = variableOf(Name);
  const auto IsStartOrStep = [&](const Write &W) {
    return W.isInitial() || Code.shareALoop(Name, W.Where);
  };
  if (!isLocal(Variable) ||
      !llvm::all_of(File.Written.of(Variable), IsStartOrStep))
    return {};

  Reach Most;
  for (const Expr *Start : Code.initialisersOf(Variable))
    Most = reachOf(Start);
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(Variable))
    Most = reachOfArguments(Parameter);
  for (const Stmt *S = Name; S; S = Code.parentOf(S)) {
    const Operation Test(isLoop(S) ? unwrap(branchOf(S).Test) : nullptr);
    if ((Test.Kind != BO_LT && Test.Kind != BO_LE) ||
        variableOf(Test.Left) != Variable)
      continue;
    Reach End = reachOf(Test.Right);
    // A scan up to `Step <= 32` discards what it gets in the last step.
    if (Test.Kind == BO_LT || (End.Value >= 32 && isUsualWidth(End.Value)))
      --End.Value;
    return farther(Most, End);
  }
  return Most;
}

/// Only this kernel's calls count. The index knows one function for a call that
/// several instances of a template share, so the kernel's code is searched.
Reach LaneSearch::reachOfArguments(const ParmVarDecl *Parameter) {
  Reach Most;
  for (const FunctionDecl *Function : Kernel.Functions)
    forEachOnDevice(Function, [&](const Stmt *S) {
      const CallSite Call(S);
      for (const Expr *Argument : Call.Arguments)
        if (Call.parameterFor(Argument) == Parameter && !isChosenByWidth(S))
          Most = farther(Most, reachOf(Argument));
    });
  return Most;
}

Reach LaneSearch::reachOfCall(const Expr *E) {
  const CallSite Call(E);
  if (const FunctionDecl *Helper = Call.definition()) {
    const Index::Exprs Results = Code.valuesReturnedBy(Helper);
    return Results.size() == 1 ? reachOf(Results[0]) : Reach();
  }
  // A kernel that asks this of its sub-group is not searched.
  if (!Local || !Call.isSycl() || Call.name() != "get_local_range" ||
      Call.Arguments.size() != 1)
    return {};
  const auto Dimension = valueOf(Call.Arguments[0]);
  return Dimension && static_cast<size_t>(*Dimension) < Local->Values.size()
             ? Reach{Local->Values[*Dimension], E}
             : Reach();
}

/// As in `if (Width >= 32)`, where the width is only known at run time.
bool LaneSearch::isChosenByWidth(const Stmt *S) const {
  const auto IsWidth = [&](const Expr *Number, const Expr *Bound) {
    const ValueDecl *Variable = variableOf(Number);
    return Variable && isUsualWidth(valueOf(Bound).value_or(0)) &&
           !valueOf(Number) && File.Written.isNeverChanged(Variable) &&
           !isWorkedOutFrom(File, Number, asksId);
  };
  const auto TestsWidth = [&](const Stmt *Part) {
    const Operation Op(Part);
    return Op.isComparison() &&
           (IsWidth(Op.Left, Op.Right) || IsWidth(Op.Right, Op.Left));
  };
  return llvm::any_of(File.Tested.at(S), [&](const Condition &Known) {
    return anyWithin(Known.Test, File.AST, TestsWidth);
  });
}

void LaneSearch::considerShuffle(const Stmt *S) {
  const Expr *Distance = distanceOf(CallSite(S));
  if (!Distance || Used.KnowsSize)
    return;
  Steps = 0;
  const auto [Lane, Number] = reachOf(Distance);
  if (Lane > 0 && Lane < MaxLanes && !isChosenByWidth(S))
    Found.push_back({int64_t(std::bit_ceil(uint64_t(Lane) + 1)),
                     AssumedLanes::Shuffle, Number, cast<Expr>(S)});
}

/// A shuffle says itself how far it reaches.
bool spansSubGroup(const CallSite &Call) {
  return isCollective(Call) && !distanceOf(Call);
}

/// The collective whose result is used, or whose operand is set, under
/// `if (Lane == 0)`.
const Expr *LaneSearch::collectiveLedBy(const Expr *Lane) const {
  const auto [By, Operand] = Code.useOf(Lane);
  const Operation Test(By);
  if (Test.Kind != BO_EQ || valueOf(Test.operandBeside(Operand)) != 0)
    return nullptr;
  const auto *If =
      dyn_cast_or_null<IfStmt>(Code.parentOf(Code.fullExpressionOf(Lane)));
  const auto IsOperand = [&](const Expr *Name) {
    return spansSubGroup(CallSite(Code.useOf(Name).By)) &&
           Code.isBefore(If, Name);
  };
  const auto MeetsCollective = [&](const Stmt *S) {
    const Operation Op(S);
    return (Op.Kind == BO_Assign &&
            llvm::any_of(Code.referencesTo(variableOf(Op.Left)), IsOperand)) ||
           (isa<DeclRefExpr>(S) &&
            isWorkedOutFrom(File, cast<Expr>(S), spansSubGroup));
  };
  return If && anyWithin(If->getThen(), File.AST, MeetsCollective)
             ? Used.Collective
             : nullptr;
}

/// `Id % 32` and `Id & 31`, in a kernel that never asks for the real lane.
void LaneSearch::considerSplitId(const Stmt *S) {
  const Operation Op(S);
  if ((Op.Kind != BO_Rem && Op.Kind != BO_And) || Used.KnowsLane ||
      Used.adapts())
    return;
  const int64_t Width = valueOf(Op.Right).value_or(0) + (Op.Kind == BO_And);
  if (!isUsualWidth(Width) || !isFromItemId(File, Op.Left))
    return;
  const Expr *Reliant = Used.Barrier;
  for (const TrackedValue &Lane : follow(File, {cast<Expr>(S)}))
    if (!Reliant)
      Reliant = collectiveLedBy(Lane.Value);
  if (Reliant)
    Found.push_back({Width, AssumedLanes::IdAsLane, unwrap(Op.Right), Reliant});
}

/// All items in a row of the work-group have the same memory there.
bool LaneSearch::isOnePerRow(const Expr *Target) const {
  const auto DiffersInRow = [](const CallSite &Call) {
    return (asksId(Call) && !asksRow(Call)) || isCollective(Call);
  };
  const auto *Pointee = dyn_cast<UnaryOperator>(Target);
  const Expr *Memory =
      Pointee ? Pointee->getSubExpr() : Subscript(Target).Table;
  // A parameter may point to an item's own variable.
  const ValueDecl *Name = variableOf(Memory);
  const bool IsShared =
      Name && (syclClassOf(Name->getType()).ends_with("accessor") ||
               (Name->getType()->isPointerType() &&
                llvm::all_of(Code.argumentsFor(Name), [](const Expr *Passed) {
                  return unwrap(Passed)->getType()->isPointerType();
                })));
  return IsShared &&
         !isWorkedOutFrom(File, Target, DiffersInRow, ThroughMemory::Yes);
}

/// Two sub-groups would overwrite each other's result, or each other's slots in
/// local memory.
void LaneSearch::considerStore(const Stmt *S) {
  const Operation Store(S);
  if (!BinaryOperator::isAssignmentOp(Store.Kind) || !Local ||
      !isUsualWidth(Local->Values.back()) || Used.KnowsWhich ||
      Used.HasAtomics || Used.WorkGroupBarrier)
    return;
  const Expr *Target = Store.Left->IgnoreParens();
  const Subscript Slot(Target);
  const auto Reduces = [](const CallSite &Call) {
    return spansSubGroup(Call) && !Call.name().contains("broadcast") &&
           !Call.name().starts_with("joint_");
  };
  const bool SharesSlots =
      Slot.Table && isLocalAccessor(unwrap(Slot.Table)->getType()) &&
      asksLane(CallSite(File.Written.resolve(Slot.Position))) &&
      isWorkedOutFrom(
          File, Store.Right,
          [](const CallSite &Call) { return asksId(Call) && !asksLane(Call); },
          ThroughMemory::Yes);
  const bool SharesResult = !Used.KnowsSize && isOnePerRow(Target) &&
                            isWorkedOutFrom(File, Store.Right, Reduces);
  if (SharesSlots || SharesResult)
    Found.push_back({Local->Values.back(), AssumedLanes::WorkGroup,
                     localRangeIn(Kernel.Call), cast<Expr>(S)});
}

/// That the device can do a size does not make the compiler choose it.
bool looksForLargeSize(const AnalyzedFile &File, const Query &Asked) {
  const auto Looks = [&](const TrackedValue &Sizes) {
    const Expr *Member = File.Code.memberCallOn(Sizes.Value);
    return Member &&
           (isOneOf(CallSite(Member).name(), {"back", "rbegin", "crbegin"}) ||
            isOneOf(CallSite(File.Code.useOf(Member).By).name(),
                    {"max_element", "find", "count"}));
  };
  return Asked.asks("device", "sub_group_sizes") &&
         llvm::any_of(follow(File, {Asked.Call}), Looks);
}

} // namespace

std::vector<AssumedLanes> lanesAssumedBy(const AnalyzedFile &File,
                                         const Launch &Kernel) {
  if (!Kernel.Entry || !Kernel.Entry->hasBody() || Kernel.fixesSubGroupSize())
    return {};
  const SubGroupUse Used = subGroupUseOf(File, Kernel);
  if ((!Used.Collective && !Used.Barrier) || mayFixSizeOnDevice(Kernel.Entry))
    return {};
  LaneSearch Search(File, Kernel, Used);
  for (const FunctionDecl *Function : Kernel.Functions)
    forEachOnDevice(Function, [&](const Stmt *S) {
      Search.considerShuffle(S);
      Search.considerSplitId(S);
      Search.considerStore(S);
    });
  return std::move(Search.Found);
}

bool followsTestOfLanes(const AnalyzedFile &File, const Launch &Kernel) {
  ExpectedTest KnowsDevice{.OtherQuestions = {"max_sub_group_size", "vendor",
                                              "vendor_id", "get_backend",
                                              "architecture",
                                              "ext_oneapi_architecture_is"}};
  if (llvm::none_of(File.Code.Queries, [&](const Query &Asked) {
        return looksForLargeSize(File, Asked);
      }))
    KnowsDevice.OtherQuestions.emplace_back("sub_group_sizes");
  // A wrong result throws nothing, so a try block is no guard.
  KnowsDevice.OrCatch = false;
  return Guard(File, KnowsDevice).protects(Kernel.nearestCall());
}

} // namespace syclect::ast
