// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Flow.h"

#include <cmath>

using namespace clang;

namespace syclect::ast {
namespace {

constexpr size_t MaxPlaces = 1000;
constexpr size_t MaxCalls = 8;
constexpr size_t MaxWrites = 32;

/// `Table[I] = E`, where I is not a constant, so that E may be in any element.
Store tableStoreOf(const Index &Code, const Expr *E) {
  const auto [By, Operand] = Code.useOf(E);
  const Operation Op(By);
  if (Op.Kind != BO_Assign || Op.Right != Operand)
    return {};
  const Subscript Element(unwrap(Op.Left));
  if (!Element.Table || constantOf(Element.Position, Code.AST))
    return {};
  return {variableOf(Element.Table), unwrap(Element.Table)};
}

Store plainStoreOf(const Index &Code, const Expr *E) {
  const auto [By, Operand] = Code.useOf(E);
  const Expr *Target = Operation(By).Left;
  return {destinationOf(Code, E), Target ? unwrap(Target) : Operand};
}

/// A setter's or constructor's other callers store other values.
bool cameByOnlyCallers(const Index &Code, const TrackedValue &Stored) {
  return llvm::none_of(Stored.Calls, [&](const Expr *Call) {
    return Code.callsOf(CallSite(Call).Callee).size() > 1;
  });
}

/// A pointer is transparent to useOf(), so this tells `P` from `*P` and `&P`.
bool isUsedAsItIs(const Expr *Value, const Expr *Operand) {
  for (const Expr *E = Operand; E && E != Value; E = wrappedBy(E))
    if (isa<UnaryOperator>(E))
      return false;
  return Operand->getType()->isPointerType();
}

/// `P + K` or `&P[K]`, if that is the use of P; else null.
const Expr *offsetFrom(const Index &Code, const Use &U) {
  if (isa_and_nonnull<BinaryOperator>(U.By) &&
      BinaryOperator::isAdditiveOp(Operation(U.By).Kind))
    return cast<Expr>(U.By);
  const auto *Address = dyn_cast_or_null<UnaryOperator>(Code.parentOf(U.By));
  return isa_and_nonnull<ArraySubscriptExpr>(U.By) && Address &&
                 Address->getOpcode() == UO_AddrOf
             ? Address
             : nullptr;
}

/// It may make a pointer point to other memory.
bool mayRepoint(const Index &Code, const Write &W) {
  if (W.isInitial())
    return true;
  const Stmt *Parent = Code.parentOf(W.Where);
  const auto *Load = dyn_cast_or_null<ImplicitCastExpr>(Parent);
  const auto *Step = dyn_cast_or_null<UnaryOperator>(Parent);
  return !(Load && Load->getCastKind() == CK_LValueToRValue) &&
         !(Step && Step->isIncrementDecrementOp()) &&
         !isa_and_nonnull<CompoundAssignOperator>(Parent) &&
         !(W.Value && W.Value->isNullPointerConstant(
                          Code.AST, Expr::NPC_ValueDependentIsNotNull));
}

class Follower {
public:
  Follower(const AnalyzedFile &File, FlowRules Rules)
      : File(File), Code(File.Code), Rules(Rules) {}

  std::vector<TrackedValue> run(const TrackedValue &Source) {
    Origin = Source.Value;
    add(Source);
    for (size_t I = 0; I < Found.size(); ++I)
      step(Found[I]);
    return std::move(Found);
  }

  std::vector<TrackedValue> readsAfter(const ValueDecl *Variable,
                                       const Expr *Where) {
    store({}, Variable, Where);
    return std::move(Found);
  }

private:
  void add(const TrackedValue &Next);
  SmallVector<Write> writesOf(const ValueDecl *Variable) const;
  void step(TrackedValue From);
  void leaveFunction(const TrackedValue &From);
  void store(TrackedValue From, const ValueDecl *Variable, const Expr *Where);
  void storeInTable(TrackedValue From, const Store &Target);
  void storeInCallers(const TrackedValue &From, const ParmVarDecl *Parameter);
  bool survives(const ValueDecl *Variable, const Expr *Where, const Expr *Read);
  bool isHarmless(const Write &Other, const ValueDecl *Variable,
                  const Expr *Where, const Expr *Read);
  bool isTested(const Expr *E);
  std::optional<double> factorOf(const Use &U) const;

  const AnalyzedFile &File;
  const Index &Code;
  const FlowRules Rules;
  const Expr *Origin = nullptr;
  std::vector<TrackedValue> Found;
  llvm::DenseSet<std::pair<const Expr *, const Expr *>> Seen;
  llvm::DenseSet<const Expr *> StoredBack;
};

void Follower::add(const TrackedValue &Next) {
  const Expr *Caller = Next.Calls.empty() ? nullptr : Next.Calls.front();
  if (Found.size() < MaxPlaces && Next.Calls.size() <= MaxCalls &&
      Seen.insert({Next.Value, Caller}).second &&
      !(Rules.Untested && isTested(Next.Value)))
    Found.push_back(Next);
}

SmallVector<Write> Follower::writesOf(const ValueDecl *Variable) const {
  return llvm::to_vector(
      llvm::make_filter_range(File.Written.of(Variable), [&](const Write &W) {
        return !Rules.OfPointer || mayRepoint(Code, W);
      }));
}

bool Follower::isTested(const Expr *E) {
  const auto Compares = [&](const Stmt *S) {
    const Operation Op(S);
    const auto Bounds = [&](const Expr *Value, const Expr *Bound) {
      return areSameValue(E, Value) && constantOf(Bound, File.AST) != 0.0;
    };
    return Op.isComparison() &&
           (Bounds(Op.Left, Op.Right) || Bounds(Op.Right, Op.Left));
  };
  return llvm::any_of(File.Tested.at(E), [&](const Condition &Known) {
    return anyWithin(Known.Test, File.AST, Compares);
  });
}

std::optional<double> Follower::factorOf(const Use &U) const {
  const Operation Op(U.By);
  const auto Other = Op.Left ? constantOf(Op.operandBeside(U.Operand), File.AST)
                             : std::nullopt;
  if (!Other || *Other <= 0)
    return std::nullopt;
  if (Op.Kind == BO_Mul)
    return Other;
  if (Op.Kind == BO_Div && Op.Left == U.Operand)
    return 1 / *Other;
  if (BinaryOperator::isShiftOp(Op.Kind) && Op.Left == U.Operand)
    return std::exp2(Op.Kind == BO_Shl ? *Other : -*Other);
  return std::nullopt;
}

void Follower::step(TrackedValue From) {
  const Use U = Code.useOf(From.Value);
  const QualType Type = U.Operand->getType();
  if (Type.isNull() || Type->isBooleanType() || Type->isVoidType())
    return;
  if (Rules.OfPointer) {
    const Operation Op(U.By);
    if (!isUsedAsItIs(From.Value, U.Operand) ||
        (Op.Kind == BO_Assign && !isUsedAsItIs(unwrap(Op.Left), Op.Left)))
      return;
    if (const Expr *Offset = offsetFrom(Code, U))
      return add(From.leadingTo(Offset));
  }
  if (Type->isIntegerType())
    From.ZeroBelow = std::max(From.ZeroBelow, 1 / From.Scale);
  const CallSite Call(U.By);
  const auto *Choice = dyn_cast_or_null<ConditionalOperator>(U.By);
  if (const Store Target = plainStoreOf(Code, From.Value); Target.Variable) {
    store(From, Target.Variable, Target.Where);
  } else if (const Store Table = tableStoreOf(Code, From.Value);
             Table.Variable && !Rules.Certain) {
    storeInTable(From, Table);
  } else if (isa_and_nonnull<ReturnStmt>(U.By)) {
    leaveFunction(From);
  } else if (const ParmVarDecl *Parameter = Call.parameterFor(U.Operand)) {
    TrackedValue Inside = From;
    Inside.Calls.push_back(cast<Expr>(U.By));
    store(Inside, Parameter, nullptr);
  } else if (Choice && !Rules.Certain) {
    add(From.leadingTo(Choice));
  } else if ((Call.isClamp() ||
              isa_and_nonnull<InitListExpr, CXXStdInitializerListExpr>(U.By)) &&
             Rules.Clamped) {
    // Braces lead on only as the list of a std::min.
    add(From.leadingTo(cast<Expr>(U.By)));
  } else if (const auto Factor = Rules.Scaled ? factorOf(U) : std::nullopt) {
    From.Scale *= *Factor;
    add(From.leadingTo(cast<Expr>(U.By)));
  }
}

void Follower::leaveFunction(const TrackedValue &From) {
  const FunctionDecl *Function = Code.functionOf(From.Value);
  if (Rules.Certain && Code.valuesReturnedBy(Function).size() != 1)
    return;
  const Index::Exprs Calls = Code.callsOf(Function);
  if (!From.Calls.empty() && llvm::is_contained(Calls, From.Calls.back())) {
    TrackedValue Outside = From.leadingTo(From.Calls.back());
    Outside.Calls.pop_back();
    return add(Outside);
  }
  for (const Expr *Call : Calls)
    add(From.leadingTo(Call));
}

/// Where is the write, or null for a parameter as it is passed.
void Follower::store(TrackedValue From, const ValueDecl *Variable,
                     const Expr *Where) {
  if (!isAnalysed(Variable) ||
      (Rules.Certain && !Writes::areAllVisible(Variable)))
    return;
  if (!isLocal(Variable)) {
    if (!cameByOnlyCallers(Code, From))
      return;
    From.Calls.clear();
  }
  const SmallVector<Write> All = writesOf(Variable);
  if (All.size() > MaxWrites)
    return;
  for (const Expr *Read : Code.referencesTo(Variable))
    if (llvm::none_of(All,
                      [&](Write W) { return W.Where == Read && W.Value; }) &&
        survives(Variable, Where, Read))
      add(From.leadingTo(Read));
  const auto *Parameter = dyn_cast<ParmVarDecl>(Variable);
  if (Parameter && Where && All.size() == 1 && !Rules.Certain &&
      !Parameter->getType()->getPointeeType().isNull())
    storeInCallers(From, Parameter);
}

/// Elements are not told apart, so this must be all that the table ever gets.
void Follower::storeInTable(TrackedValue From, const Store &Target) {
  const auto IsOther = [&](const Write &W) {
    return W.Where != Target.Where && !File.Written.isPlaceholder(W);
  };
  if (!isAnalysed(Target.Variable) || !cameByOnlyCallers(Code, From) ||
      llvm::any_of(File.Written.of(Target.Variable), IsOther))
    return;
  if (!isLocal(Target.Variable))
    From.Calls.clear();
  for (const Expr *Read : Code.referencesTo(Target.Variable))
    if (const Expr *Element = Code.subscriptOn(Read);
        Element && Read != Target.Where &&
        survives(Target.Variable, Target.Where, Read))
      add(From.leadingTo(Element));
}

void Follower::storeInCallers(const TrackedValue &From,
                              const ParmVarDecl *Parameter) {
  for (const Expr *Argument : Code.argumentsFor(Parameter))
    if (const ValueDecl *Variable = variableOf(Argument))
      if (StoredBack.size() < MaxPlaces && StoredBack.insert(Argument).second)
        store(From, Variable, unwrap(Argument));
}

/// Whether what was written at Where can be read, unchanged, at Read.
bool Follower::survives(const ValueDecl *Variable, const Expr *Where,
                        const Expr *Read) {
  if (Where && Code.functionOf(Where) == Code.functionOf(Read)) {
    if (objectOf(Where) && objectOf(Read) && objectOf(Where) != objectOf(Read))
      return false;
    if (File.Tested.areExclusive(Where, Read) ||
        (Code.isBefore(Read, Where) && !Code.shareALoop(Read, Where)))
      return false;
  }
  return llvm::all_of(writesOf(Variable), [&](const Write &Other) {
    return Other.Where == Where || isHarmless(Other, Variable, Where, Read);
  });
}

bool Follower::isHarmless(const Write &Other, const ValueDecl *Variable,
                          const Expr *Where, const Expr *Read) {
  const bool Overwrites = Where && !Code.initialisedBy(Where);
  if (Overwrites && File.Written.isPlaceholder(Other))
    return true;
  const FunctionDecl *Function = Code.functionOf(Other.Where);
  if (isLocal(Variable) && Function == Code.functionOf(Read) &&
      !Code.isBefore(Other.Where, Read) && !Code.shareALoop(Read, Other.Where))
    return true;
  if (Rules.Certain)
    return false;
  if (Origin && Other.Value && areSameValue(Origin, Other.Value))
    return true;
  // A default, which a constructor or an assignment replaces.
  if (Other.isInitial() && !Code.parentOf(Other.Where) &&
      (Overwrites || !Function))
    return true;
  return Where && Function == Code.functionOf(Where) &&
         objectOf(Other.Where) == objectOf(Where) &&
         ((Overwrites && Code.isBefore(Other.Where, Where)) ||
          File.Tested.areExclusive(Other.Where, Where));
}

} // namespace

bool areSameValue(const Expr *A, const Expr *B) {
  if (const ValueDecl *Variable = variableOf(A))
    return Variable == variableOf(B);
  A = unwrap(A);
  B = unwrap(B);
  if (const auto Asked = queryOf(A))
    return queryOf(B) && Asked->What == queryOf(B)->What;
  if (const Subscript Element(A); Element.Table)
    return Subscript(B).Table &&
           areSameValue(Element.Table, Subscript(B).Table);
  // A getter, called once for the test and again for the use.
  return isa<CallExpr>(A) && CallSite(A).Callee &&
         CallSite(A).Callee == CallSite(B).Callee && !CallSite(A).isStd();
}

std::vector<TrackedValue> follow(const AnalyzedFile &File,
                                 const TrackedValue &Source, FlowRules Rules) {
  return Follower(File, Rules).run(Source);
}

std::vector<const Expr *> readsAfter(const AnalyzedFile &File,
                                     const ValueDecl *Variable,
                                     const Expr *Where) {
  std::vector<const Expr *> Reads;
  for (const TrackedValue &Read :
       Follower(File, {}).readsAfter(Variable, Where))
    if (Read.Value != Where)
      Reads.push_back(Read.Value);
  return Reads;
}

Store lastingStoreOf(const Index &Code, const TrackedValue &Stored) {
  Store Target = plainStoreOf(Code, Stored.Value);
  if (!Target.Variable)
    Target = tableStoreOf(Code, Stored.Value);
  return Target.Variable && !isLocal(Target.Variable) &&
                 cameByOnlyCallers(Code, Stored)
             ? Target
             : Store();
}

std::vector<const Expr *> readsOf(const AnalyzedFile &File,
                                  const ValueDecl *Variable) {
  const ArrayRef<Write> All = File.Written.of(Variable);
  std::vector<const Expr *> Reads;
  for (const Expr *Name : File.Code.referencesTo(Variable))
    if (llvm::none_of(All, [&](const Write &W) { return W.Where == Name; })) {
      const Expr *Element = File.Code.subscriptOn(Name);
      Reads.push_back(Element ? Element : Name);
    }
  return Reads;
}

std::vector<Element> elementsOf(const AnalyzedFile &File,
                                ArrayRef<TrackedValue> Containers) {
  const Index &Code = File.Code;
  std::vector<Element> Found;
  for (const TrackedValue &Container : Containers) {
    const Expr *Access = Code.memberCallOn(Container.Value);
    const CallSite Call(Access);
    if (Call.isElementAccess())
      Found.push_back({Container.leadingTo(Access),
                       Call.Arguments.empty() ? nullptr : Call.Arguments[0]});
    const Stmt *Declaration = Code.useOf(Container.Value).By;
    const auto *Loop =
        dyn_cast_or_null<CXXForRangeStmt>(Code.parentOf(Declaration));
    if (Loop && Loop->getRangeStmt() == Declaration)
      if (const Expr *Each = Loop->getLoopVariable()->getInit())
        Found.push_back({Container.leadingTo(Each), nullptr, true});
  }
  return Found;
}

const ValueDecl *destinationOf(const Index &Code, const Expr *E) {
  const auto [By, Operand] = Code.useOf(E);
  const Operation Op(By);
  if (Op.Kind == BO_Assign && Op.Right == Operand)
    return variableOf(Op.Left);
  return Code.initialisedBy(Operand);
}

} // namespace syclect::ast
