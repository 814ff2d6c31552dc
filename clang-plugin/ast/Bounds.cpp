// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A helper is entered with the arguments of its call. Where the search needs a
/// parameter of a function that it has not entered, it starts again for each of
/// that function's callers. In doubt a bound is zero, which no check reports.

#include "ast/Bounds.h"

#include "ast/Magnitudes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace syclect::ast {
namespace {

constexpr unsigned MaxBoundSteps = 4000;
constexpr unsigned MaxBoundDepth = 256;
constexpr size_t MaxWaysIn = 256;
constexpr size_t MaxCallers = 16;

Bound either(const Bound &A, const Bound &B) {
  Bound Result = B.FromLimit > A.FromLimit ? B : A;
  Result.Most = std::max(A.Most, B.Most);
  Result.IsExact = A.IsExact && B.IsExact && A.Most == B.Most;
  Result.IsOtherLimit = A.IsOtherLimit && B.IsOtherLimit;
  if (A.CopyOf != B.CopyOf)
    Result.CopyOf = nullptr;
  return Result;
}

Bound atMost(Bound Value, double Most) {
  Value.Most = std::min(Value.Most, Most);
  Value.FromLimit = std::min(Value.FromLimit, Most);
  if (Most < Value.Dividend)
    Value.Divisor = nullptr;
  return Value;
}

Bound smaller(const Bound &A, const Bound &B) {
  Bound Result = either(atMost(A, B.Most), atMost(B, A.Most));
  Result.IsExact = A.IsExact && B.IsExact;
  return Result;
}

/// For a function that never falls.
template <class Function> Bound mapped(Bound Value, Function Apply) {
  Value.CopyOf = Value.Divisor = nullptr;
  if (Value.Most != 0 || Value.IsExact)
    Value.Most = Apply(Value.Most);
  if (Value.FromLimit != 0)
    Value.FromLimit = Apply(Value.FromLimit);
  return Value;
}

/// `Limit / N` times N, which is the limit again for all that the file shows.
std::optional<Bound> undivided(const Bound &A, const Bound &B) {
  for (auto [Quotient, Factor] : {std::pair(A, B), std::pair(B, A)})
    if (Quotient.Divisor && Quotient.Divisor == Factor.CopyOf) {
      Quotient.Most = Quotient.FromLimit = Quotient.Dividend;
      Quotient.CopyOf = Quotient.Divisor = nullptr;
      return Quotient;
    }
  return std::nullopt;
}

Bound combinedWithUnknown(BinaryOperatorKind Kind, Bound Left,
                          const Bound &Right) {
  if (const auto Whole = Kind == BO_Mul ? undivided(Left, Right) : std::nullopt)
    return *Whole;
  if (Kind == BO_Div && Left.FromLimit != 0 && Right.CopyOf) {
    Left.Divisor = Right.CopyOf;
    Left.Dividend = std::exchange(Left.FromLimit, 0);
    Left.Most = 0;
    Left.CopyOf = nullptr;
    return Left;
  }
  // What fits into local memory says nothing of a kernel's registers.
  if (Left.IsOtherLimit && (Kind == BO_Div || Kind == BO_Sub))
    return {.Most = Left.Most, .IsOtherLimit = true};
  const bool IsUnlimited =
      std::isinf(Left.Most) ||
      ((Kind == BO_Add || Kind == BO_Mul) && std::isinf(Right.Most));
  return {IsUnlimited && Kind != BO_And ? INFINITY : 0};
}

Bound combined(BinaryOperatorKind Kind, Bound Left, Bound Right) {
  const bool Commutes = llvm::is_contained({BO_Add, BO_Mul, BO_And}, Kind);
  if (Commutes && Left.IsExact)
    std::swap(Left, Right);
  if (Kind == BO_Rem)
    return {std::min(Left.Most, Right.Most)};
  if (!Right.IsExact)
    return combinedWithUnknown(Kind, Left, Right);
  const double By = Right.Most;
  const bool IsWhole = Left.IsExact && Left.Most == std::floor(Left.Most);
  return mapped(Left, [&](double Value) -> double {
    switch (Kind) {
    case BO_Add:
      return Value + By;
    case BO_Sub:
      return Value - By;
    case BO_Mul:
      return By > 0 ? Value * By : 0;
    case BO_Div:
      return By <= 0 ? 0 : IsWhole ? std::floor(Value / By) : Value / By;
    case BO_Shl:
    case BO_Shr:
      return Value * std::exp2(Kind == BO_Shl ? By : -By);
    case BO_And:
      return By < 0 ? Value : std::min(Value, By);
    default:
      return 0;
    }
  });
}

/// A number from outside the file is the size of a problem, unless its name
/// says that it was chosen for a work-group.
bool soundsChosen(const NamedDecl *Variable) {
  return llvm::any_of(wordsOf(identifierOf(Variable)), [](StringRef Word) {
    Word.consume_back("s");
    return isOneOf(Word, {"lw", "wg", "workgroup", "local", "team", "tile"}) ||
           Word.starts_with("group") || Word.starts_with("block") ||
           Word.starts_with("thread");
  });
}

/// A member of an object, or else an element of a range or a table.
struct Part {
  const FieldDecl *Member = nullptr;
  /// Absent for any element.
  std::optional<int64_t> Position;
};

/// A function that the search has entered. Without a call, it has come from a
/// global or a member to a write, which any caller may have caused.
struct Frame {
  const Expr *Call = nullptr;
  const Frame *Caller = nullptr;
};

/// What is asked of an expression.
struct Question {
  /// The way from it to the number, with the first step last.
  SmallVector<Part, 4> Parts;
  const Frame *In = nullptr;

  Question about(Part Next) const {
    Question Result = *this;
    Result.Parts.push_back(Next);
    return Result;
  }
  Question rest() const {
    Question Result = *this;
    Result.Parts.pop_back();
    return Result;
  }
  const FieldDecl *member() const {
    return Parts.empty() ? nullptr : Parts.back().Member;
  }
  bool isOfElement() const { return !Parts.empty() && !member(); }
};

class BoundSearch {
public:
  BoundSearch(const AnalyzedFile &File, const AnswersByExpr &Answers,
              const Callers &Through)
      : File(File), Code(File.Code), Answers(Answers), Through(Through) {}

  /// Empty if the search gave up.
  SmallVector<Bound, 3> ofRange(const Expr *Range);

  /// The first function whose caller was needed, and is not known.
  const FunctionDecl *NeedsCallerOf = nullptr;

private:
  Bound of(const Expr *E, const Question &Asked);
  Bound ofUnwrapped(const Expr *E, const Question &Asked);
  Bound ofList(const InitListExpr *List, const Question &Asked);
  Bound ofCall(const Expr *E, const Question &Asked);
  Bound ofHelper(const Expr *E, const Question &Asked);
  Bound ofConstruction(const CXXConstructorDecl *Maker, const Question &Asked);
  std::optional<Bound> ofKnownFunction(const CallSite &Call,
                                       const Question &Asked);
  Bound ofMember(const MemberExpr *Read, const Question &Asked);
  Bound ofLocal(const VarDecl *Variable, const Expr *Read,
                const Question &Asked);
  Bound ofPassed(const FunctionDecl *Function, const ParmVarDecl *Parameter,
                 const Question &Asked);
  Bound ofLasting(const ValueDecl *Variable, const Question &Asked);
  Bound ofInput(const NamedDecl *Variable, const Question &Asked);

  Bound after(ArrayRef<Write> All, Bound Held, const ValueDecl *Variable,
              const Expr *Read, const Question &Asked);
  std::optional<Bound> storedBy(const Write &W, const Question &Asked);
  Bound knowing(Bound Value, const Expr *Subject, const Condition &Known,
                const Question &Asked);

  bool isUsers(const Expr *E) const {
    return !File.AST.getSourceManager().isInSystemHeader(E->getExprLoc());
  }

  const AnalyzedFile &File;
  const Index &Code;
  const AnswersByExpr &Answers;
  const Callers &Through;
  /// The writes that are being worked out. One that reads its own variable gets
  /// what the others have stored.
  llvm::SmallPtrSet<const Expr *, 8> Open;
  unsigned Steps = 0, Depth = 0;
};

SmallVector<Bound, 3> BoundSearch::ofRange(const Expr *Range) {
  SmallVector<Bound, 3> Extents;
  for (int64_t I = 0; I < dimensionsOf(Range->getType()).value_or(0); ++I)
    Extents.push_back(of(Range, Question().about({.Position = I})));
  if (Steps > MaxBoundSteps)
    Extents.clear();
  return Extents;
}

Bound BoundSearch::of(const Expr *E, const Question &Asked) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (!E || E->containsErrors() || E->getType().isNull() ||
      ++Steps > MaxBoundSteps || Depth > MaxBoundDepth)
    return {};
  if (const auto Value = constantOf(E, File.AST))
    return {*Value, /*IsExact=*/true};
  E = unwrap(E);
  // unwrap() has taken a range of one dimension for its number.
  if (Asked.isOfElement() && E->getType()->isArithmeticType())
    return of(E, Asked.rest());
  Bound Value = ofUnwrapped(E, Asked);
  if (!Asked.Parts.empty())
    return Value;
  if (!Value.CopyOf)
    Value.CopyOf = variableOf(E);
  if (Value.Most == 0 && !Value.Divisor)
    return Value;
  if (!Value.IsExact && !isa<BinaryOperator, ConditionalOperator>(E))
    for (const Condition &Known : File.Tested.at(E))
      Value = knowing(Value, E, Known, Asked);
  Value.Used = E;
  if (isUsers(E)) {
    Value.WasUsers = true;
    Value.PackedBy = nullptr;
  }
  return Value;
}

Bound BoundSearch::ofUnwrapped(const Expr *E, const Question &Asked) {
  if (const Answer *Given = Answers.lookup(E)) {
    const double Scale = Given->Source.Scale;
    if (Given->isLimitOfWorkGroups())
      return {.Most = DeviceLimit * Scale,
              .FromLimit = DeviceLimit * Scale,
              .Limit = Given,
              .WasUsers = isUsers(E)};
    return {.Most = magnitudeOf(Given->What)->Most * Scale,
            .IsOtherLimit = true};
  }
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return of(Default->getExpr(), Asked);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return either(of(Choice->getTrueExpr(), Asked),
                  of(Choice->getFalseExpr(), Asked));
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E))
    return of(List->getSubExpr(), Asked);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return ofList(List, Asked);
  if (const Subscript Element(E); Element.Table)
    return of(Element.Table,
              Asked.about({.Position = integerOf(Element.Position, File.AST)}));
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return combined(Op->getOpcode(), of(Op->getLHS(), Asked),
                    of(Op->getRHS(), Asked));
  if (isa<CXXThisExpr>(E))
    return ofPassed(Code.outermostFunctionOf(E), nullptr, Asked);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    if (const auto *Binding = dyn_cast<BindingDecl>(Name->getDecl()))
      return of(Binding->getBinding(), Asked);
  const ValueDecl *Variable = variableOf(E);
  if (isa_and_nonnull<FieldDecl>(Variable))
    return ofMember(cast<MemberExpr>(E), Asked);
  if (Variable)
    return isLocal(Variable) ? ofLocal(cast<VarDecl>(Variable), E, Asked)
                             : ofLasting(Variable, Asked);
  return CallSite(E).Callee ? ofCall(E, Asked) : Bound();
}

Bound BoundSearch::ofList(const InitListExpr *List, const Question &Asked) {
  ArrayRef<const Expr *> Values = List->inits();
  if (Asked.Parts.empty() || Values.empty())
    return {};
  const CXXRecordDecl *Class = List->getType()->getAsCXXRecordDecl();
  std::optional<int64_t> Position = Asked.Parts.back().Position;
  // The first value is a base class, or the array in a std::array.
  if (const FieldDecl *Member = Asked.member();
      Class && (!Member || !declaresSameEntity(Member->getParent(), Class)))
    return of(Values[0], Asked);
  if (Class)
    Position = Class->getNumBases() + Asked.member()->getFieldIndex();
  if (Position)
    Values = Values.drop_front(std::min<size_t>(*Position, Values.size()))
                 .take_front();
  std::optional<Bound> Least;
  for (const Expr *Value : Values) {
    const Bound One = of(Value, Asked.rest());
    Least = Least ? smaller(*Least, One) : One;
  }
  return Least.value_or(Bound());
}

std::optional<Bound> BoundSearch::ofKnownFunction(const CallSite &Call,
                                                  const Question &Asked) {
  const StringRef Name = Call.name();
  const auto Argument = [&](size_t I) { return of(Call.Arguments[I], Asked); };
  const size_t Count = Call.Arguments.size();
  if (Name == "clamp" && Count >= 3)
    return smaller(either(Argument(0), Argument(1)), Argument(2));
  if (isOneOf(Name, {"min", "fmin", "max", "fmax"}) && Count >= 2)
    return (Name.ends_with("min") ? smaller : either)(Argument(0), Argument(1));
  if (Name == "min" && Count == 1)
    return of(Call.Arguments[0], Asked.about({}));
  // The device's limit is a power of two already.
  if (isOneOf(Name, {"bit_floor", "bit_ceil", "floor", "ceil"}) && Count == 1)
    return Argument(0);
  if (Name == "sqrt" && Count == 1)
    return mapped(Argument(0), [](double Value) { return std::sqrt(Value); });
  if (Name.starts_with("ato") || Name.starts_with("sto") ||
      Name.starts_with("strto") || Name == "distance")
    return Bound{INFINITY};
  return std::nullopt;
}

Bound BoundSearch::ofCall(const Expr *E, const Question &Asked) {
  const CallSite Call(E);
  if (!isUserCode(Call.Callee))
    if (const auto Known = ofKnownFunction(Call, Asked))
      return *Known;
  if (Call.definition() && !isVirtual(Call.Callee))
    return ofHelper(E, Asked);
  // Another file's function may well return the kernel's own limit.
  if (isAnalysed(Call.Callee))
    return Asked.member() ? ofInput(nullptr, Asked) : Bound();
  if (Call.Object && isOneOf(Call.name(), {"size", "length"}))
    return {of(Call.Object, Asked.about({})).Most};
  if (!isa<CXXConstructExpr>(E) || !Asked.isOfElement())
    return Asked.member() ? ofInput(nullptr, Asked) : Bound();
  // A container is as large as its first argument says.
  const size_t Position =
      dimensionsOf(E->getType()) ? Asked.Parts.back().Position.value_or(0) : 0;
  return Position < Call.Arguments.size()
             ? of(Call.Arguments[Position], Asked.rest())
             : Bound();
}

Bound BoundSearch::ofHelper(const Expr *E, const Question &Asked) {
  const FunctionDecl *Helper = CallSite(E).definition();
  const Frame Entered{E, Asked.In};
  const Question Inside{Asked.Parts, &Entered};
  std::optional<Bound> Result;
  if (const auto *Maker = dyn_cast<CXXConstructorDecl>(Helper))
    Result = ofConstruction(Maker, Inside);
  for (const Expr *Returned : Code.valuesReturnedBy(Helper)) {
    const Bound One = of(Returned, Inside);
    Result = Result ? either(*Result, One) : One;
  }
  if (Result && Result->Entered == E && !Asked.Parts.empty() && isUsers(E))
    Result->PackedBy = E;
  return Result.value_or(Bound());
}

Bound BoundSearch::ofConstruction(const CXXConstructorDecl *Maker,
                                  const Question &Asked) {
  const FieldDecl *Member = Asked.member();
  if (!Member)
    return {};
  for (const CXXCtorInitializer *Init : Maker->inits())
    if (const auto *Class = Init->getInit()->getType()->getAsCXXRecordDecl();
        !Init->isAnyMemberInitializer() && Class && Class->hasDefinition())
      if (const auto *Owner = cast<CXXRecordDecl>(Member->getParent());
          declaresSameEntity(Class, Owner) || Class->isDerivedFrom(Owner))
        return of(Init->getInit(), Asked);
  std::vector<Write> Own;
  llvm::copy_if(File.Written.of(Member), std::back_inserter(Own),
                [&](Write W) { return Code.functionOf(W.Where) == Maker; });
  return after(Own, of(Member->getInClassInitializer(), Asked.rest()), Member,
               nullptr, Asked.rest());
}

Bound BoundSearch::ofMember(const MemberExpr *Read, const Question &Asked) {
  const auto *Member = cast<FieldDecl>(variableOf(Read));
  const FunctionDecl *Function = Code.outermostFunctionOf(Read);
  const bool IsOfThis = isa<CXXThisExpr>(unwrap(Read->getBase()));
  const bool IsBeingMade =
      IsOfThis && isa_and_nonnull<CXXConstructorDecl>(Function);
  bool IsSetOnce = true;
  std::vector<Write> Near;
  for (const Write &W : File.Written.of(Member)) {
    const FunctionDecl *Writer = Code.outermostFunctionOf(W.Where);
    // A change inside a member that is an object is a write of its own.
    IsSetOnce &= W.isInitial() || (!W.Value && Asked.member()) ||
                 isa_and_nonnull<CXXConstructorDecl>(Writer);
    if (Writer == Function &&
        (W.isInitial() ? IsBeingMade : objectOf(W.Where) == objectOf(Read)))
      Near.push_back(W);
  }
  const Bound Before = IsBeingMade ? Bound()
                       : IsSetOnce ? of(Read->getBase(), Asked.about({Member}))
                                   : ofLasting(Member, Asked);
  return after(Near, Before, Member, Read, Asked);
}

/// Without Read, as its function ends.
Bound BoundSearch::ofLocal(const VarDecl *Variable, const Expr *Read,
                           const Question &Asked) {
  Bound Held;
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(Variable))
    Held = ofPassed(dyn_cast<FunctionDecl>(Parameter->getDeclContext()),
                    Parameter, Asked);
  return after(File.Written.of(Variable), Held, Variable, Read, Asked);
}

/// Without a parameter, the object that the function is called on.
Bound BoundSearch::ofPassed(const FunctionDecl *Function,
                            const ParmVarDecl *Parameter,
                            const Question &Asked) {
  const auto Calls = [&](const Expr *Call) {
    return declaresSameEntity(CallSite(Call).Callee, Function);
  };
  const auto PassedBy = [&](const Expr *Call, const Frame *Caller) {
    const CallSite Site(Call);
    const size_t I = Parameter ? Parameter->getFunctionScopeIndex() : 0;
    return of(!Parameter                  ? Site.Object
              : I < Site.Arguments.size() ? Site.Arguments[I]
                                          : nullptr,
              {Asked.Parts, Caller});
  };
  const Frame *In = Asked.In;
  while (In && In->Call && !Calls(In->Call))
    In = In->Caller;
  if (In && In->Call) {
    Bound Value = PassedBy(In->Call, In->Caller);
    Value.Entered = In->Call;
    return Value;
  }
  if (Code.callsOf(Function).empty())
    return ofInput(Parameter, Asked);
  std::optional<Bound> Value;
  const Expr *Via = nullptr;
  for (const Expr *Call : In ? Code.callsOf(Function) : Index::Exprs(Through))
    if (Calls(Call) && (!Value || Value->Most != 0)) {
      const Bound One = PassedBy(Via = Call, In);
      Value = Value ? smaller(*Value, One) : One;
    }
  if (!Value && !NeedsCallerOf)
    NeedsCallerOf = Function;
  // What the user's own class or setter does with a value is its own doing.
  if (Value && !Value->PassedBy && isUsers(Via) &&
      ((Parameter && !In) || !isUserCode(Function)))
    Value->PassedBy = Via;
  return Value.value_or(Bound());
}

/// Any of its writers may have been the last, so the least of them counts.
Bound BoundSearch::ofLasting(const ValueDecl *Variable, const Question &Asked) {
  const ArrayRef<Write> All = File.Written.of(Variable);
  const bool IsAssigned = !File.Written.isNeverChanged(Variable);
  llvm::MapVector<std::pair<const void *, const void *>, std::vector<Write>>
      Writers;
  for (const Write &W : All) {
    const bool IsDefault =
        W.isInitial() && IsAssigned && constantOf(W.Value, File.AST);
    if (IsDefault || Open.contains(W.Where) ||
        (File.Written.isPlaceholder(W) && !Asked.member()))
      continue;
    if (W.isInitial())
      Writers[{W.Where, nullptr}].push_back(W);
    else
      Writers[{Code.functionOf(W.Where), objectOf(W.Where)}].push_back(W);
  }
  if (Writers.empty())
    return ofInput(Variable, Asked);
  static constexpr Frame AnyCaller;
  std::optional<Bound> Least;
  for (const std::vector<Write> &Own : llvm::make_second_range(Writers))
    if (!Least || Least->Most != 0) {
      const Bound One =
          after(Own, {}, Variable, nullptr, {Asked.Parts, &AnyCaller});
      Least = Least ? smaller(*Least, One) : One;
    }
  return Least.value_or(Bound());
}

/// The file does not show where it comes from.
Bound BoundSearch::ofInput(const NamedDecl *Variable, const Question &Asked) {
  if (Asked.member())
    return ofLasting(Asked.member(), Asked.rest());
  if (Asked.isOfElement())
    return ofInput(Variable, Asked.rest());
  return {soundsChosen(Variable) ? 0 : INFINITY};
}

/// Absent if it leaves alone what is asked about.
std::optional<Bound> BoundSearch::storedBy(const Write &W,
                                           const Question &Asked) {
  if (W.Value)
    return of(W.Value, Asked);
  if (Asked.member())
    return std::nullopt;
  if (const Expr *Value = File.Written.elementAssignedBy(W);
      Value && Asked.isOfElement()) {
    const auto Wanted = Asked.Parts.back().Position;
    const auto Written =
        integerOf(Subscript(Code.subscriptOn(W.Where)).Position, File.AST);
    if (Wanted && Written && Wanted != Written)
      return std::nullopt;
    return of(Value, Asked.rest());
  }
  const auto [By, Operand] = Code.useOf(W.Where);
  const ParmVarDecl *Output = CallSite(By).parameterFor(Operand);
  if (!Output)
    return Bound();
  const Frame Entered{cast<Expr>(By), Asked.In};
  return ofLocal(Output, nullptr, {Asked.Parts, &Entered});
}

/// What a variable that had Held has at Read or, without that, in the end.
Bound BoundSearch::after(ArrayRef<Write> All, Bound Held,
                         const ValueDecl *Variable, const Expr *Read,
                         const Question &Asked) {
  const Expr *Previous = nullptr;
  for (const Write &W : All) {
    const bool IsLater =
        Read && !W.isInitial() && !Code.isBefore(W.Where, Read);
    if (++Steps > MaxBoundSteps ||
        (IsLater && !Code.shareALoop(Read, W.Where)) ||
        (Read && File.Tested.areExclusive(W.Where, Read)) ||
        !Open.insert(W.Where).second)
      continue;
    const std::optional<Bound> Stored = storedBy(W, Asked);
    Open.erase(W.Where);
    if (!Stored)
      continue;
    // The ways to Read that pass the write by.
    SmallVector<Condition, 2> Detours(IsLater ? 1 : 0);
    for (const Stmt *S = W.Where, *Above = nullptr;
         !W.isInitial() && (Above = Code.parentOf(S)) &&
         !(Read && Code.isWithin(Read, Above));
         S = Above)
      if (const Branch Fork = branchOf(Above);
          S == Fork.IfTrue || S == Fork.IfFalse)
        Detours.push_back({Fork.Test, S == Fork.IfFalse});
      else if (isLoop(Above) || isa<SwitchStmt, CXXCatchStmt>(Above))
        Detours.emplace_back();
    const Operation Test(Detours.size() == 1 ? unwrap(Detours[0].Test)
                                             : nullptr);
    if (Detours.empty())
      Held = *Stored;
    else if (Previous && File.Tested.areExclusive(Previous, W.Where))
      Held = either(Held, *Stored);
    else if (Test.isComparison() && (variableOf(Test.Left) == Variable ||
                                     variableOf(Test.Right) == Variable))
      Held = either(knowing(Held, W.Where, Detours[0], Asked), *Stored);
    else // It may be there to lower just the values that are too large.
      Held = either(atMost(Held, Stored->Most), *Stored);
    Previous = W.Where;
  }
  return Held;
}

/// A test whose outcome is not known is taken to bound what it compares.
Bound BoundSearch::knowing(Bound Value, const Expr *Subject,
                           const Condition &Known, const Question &Asked) {
  const Expr *Test = unwrap(Known.Test);
  const Operation Op(Test);
  if (const auto *Not = dyn_cast<UnaryOperator>(Test);
      Not && Not->getOpcode() == UO_LNot && Known.Outcome)
    return knowing(Value, Subject, {Not->getSubExpr(), !*Known.Outcome}, Asked);
  if (Known.Outcome && Op.Kind == (*Known.Outcome ? BO_LAnd : BO_LOr))
    return knowing(knowing(Value, Subject, {Op.Left, Known.Outcome}, Asked),
                   Subject, {Op.Right, Known.Outcome}, Asked);
  forEachWithin(Test, File.AST, [&](const Stmt *S) {
    const Operation Compared(S);
    if (!Compared.isComparison())
      return;
    const bool IsLeft = areSameValue(Subject, Compared.Left);
    if (!IsLeft && !areSameValue(Subject, Compared.Right))
      return;
    const Expr *Other = IsLeft ? Compared.Right : Compared.Left;
    BinaryOperatorKind Kind = Compared.Kind;
    if (Kind != BO_Cmp && !IsLeft)
      Kind = BinaryOperator::reverseComparisonOp(Kind);
    if (Kind != BO_Cmp && Known.Outcome == false)
      Kind = BinaryOperator::negateComparisonOp(Kind);
    const bool Bounds = S == Test && Known.Outcome
                            ? llvm::is_contained({BO_LT, BO_LE, BO_EQ}, Kind)
                            : constantOf(Other, File.AST) != 0.0;
    if (Bounds && Open.insert(Other).second) {
      Value = atMost(Value, of(Other, {{}, Asked.In}).Most);
      Open.erase(Other);
    }
  });
  return Value;
}

} // namespace

std::vector<RangeBounds> boundsOfRange(const AnalyzedFile &File,
                                       const AnswersByExpr &Answers,
                                       const Expr *Range) {
  std::vector<RangeBounds> Found;
  std::vector<Callers> Pending(1);
  for (size_t Tried = 0; !Pending.empty() && Tried < MaxWaysIn; ++Tried) {
    const Callers Through = std::move(Pending.back());
    Pending.pop_back();
    BoundSearch Search(File, Answers, Through);
    auto Extents = Search.ofRange(Range);
    if (!Search.NeedsCallerOf)
      Found.push_back({Through, std::move(Extents)});
    else if (Through.size() < MaxCallers)
      for (const Expr *Call : File.Code.callsOf(Search.NeedsCallerOf))
        Pending.emplace_back(Through).push_back(Call);
  }
  return Found;
}

SmallVector<Bound, 3> boundsOfRange(const AnalyzedFile &File,
                                    const AnswersByExpr &Answers,
                                    const Expr *Range, const Callers &Through) {
  return BoundSearch(File, Answers, Through).ofRange(Range);
}

Bound productOf(ArrayRef<Bound> Given) {
  SmallVector<Bound, 3> Extents(Given);
  for (Bound &Each : Extents)
    for (const Bound &Other : Given)
      if (Each.Divisor)
        Each = undivided(Each, Other).value_or(Each);

  Bound Product;
  double Size = 1;
  for (const Bound &Each : Extents) {
    if (Each.FromLimit > Product.FromLimit)
      Product = Each;
    Size *= std::max(Each.IsExact ? Each.Most : Each.FromLimit, 1.0);
  }
  if (Product.FromLimit != 0)
    Product.FromLimit = Size;
  return Product;
}

} // namespace syclect::ast
