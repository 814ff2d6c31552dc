// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Walks a kernel and the user's functions that it calls. A library's function
/// is judged by its arguments and its result.

#include "record/DeviceCode.h"

#include "ast/Constants.h"
#include "ast/Sycl.h"
#include "record/Folding.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace syclect::requirements {
namespace {

constexpr unsigned MaxWalkDepth = 600;

/// The local variable of which E is a part, if E goes through no pointer.
const ValueDecl *variableOf(const Expr *E) {
  for (E = E->IgnoreParenImpCasts();; E = E->IgnoreParenImpCasts()) {
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      E = Member->getBase();
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else
      return isa<DeclRefExpr>(E) ? cast<DeclRefExpr>(E)->getDecl() : nullptr;
    if (E->IgnoreParenImpCasts()->getType()->isPointerType())
      return nullptr;
  }
}

} // namespace

/// One walk of one function, for given kinds of arguments.
class DeviceCode::Walker {
public:
  Walker(DeviceCode &Owner, const FunctionDecl *Function, Value This)
      : Owner(Owner), AST(Owner.Code.AST), Function(Function), This(This) {}

  Summary run() {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        visit(Initializer->getInit());
    visit(Function->getBody());
    return Result;
  }

private:
  bool isDouble(QualType Type) { return Owner.Types.of(Type).Is[Fp64]; }

  void note(Feature Kind, Strength How, SourceLocation Where) {
    How = Doubtful ? std::min(How, Computed) : How;
    if (How > Result.Found[Kind].How)
      Result.Found[Kind] = {How, Where};
  }

  /// DPC++ finds halves and atomics before it optimises, and doubles after.
  void noteType(QualType Type, Value Held, const Expr *E) {
    auto [Is, Holds] = Owner.Types.of(Type);
    for (Feature Kind : {Fp64, Fp16, Atomic64})
      if (Holds[Kind])
        note(Kind,
             Is[Kind] && (Kind != Fp64 || Is[Atomic64]) ? Certain
             : Is[Kind] && Held >= Varying              ? Computed
                                                        : Mentioned,
             E->getExprLoc());
  }

  /// E is read or written, which settles it if it is a double in memory.
  void touch(const Expr *E, Value Held) {
    if (Held == Wide && isDouble(E->getType()))
      note(Fp64, Certain, E->getExprLoc());
  }

  /// Only a double, or something that may point into memory, stays wide.
  Value fit(QualType Type, Value Held) {
    if (isDouble(Type))
      return Doubtful ? std::min(Held, Varying) : Held;
    return Type->isArithmeticType() ? narrow(Held) : Held;
  }
  static Value narrow(Value Held) { return Held >= Varying ? Varying : Exact; }

  Value visit(const Stmt *S) {
    if (!S || Returned || Owner.Depth > MaxWalkDepth)
      return Exact;
    llvm::SaveAndRestore Deeper(Owner.Depth, Owner.Depth + 1);
    const auto *E = dyn_cast<Expr>(S);
    if (!E)
      return statement(S), Exact;
    if (E->getType().isNull())
      return parts(E);
    Value Held = expression(E);
    if (E->isPRValue())
      Held = fit(E->getType(), Held);
    noteType(E->getType(), Held, E);
    return Held;
  }

  Value parts(const Stmt *S) {
    SmallVector<const Stmt *, 4> Parts;
    appendParts(S, AST, Parts);
    Value Most = Exact;
    for (const Stmt *Part : Parts)
      Most = std::max(Most, visit(Part));
    return Most;
  }

  void statement(const Stmt *S) {
    if (const auto *Declared = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declared->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D))
          declare(Variable);
    } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      Result.Result = std::max(Result.Result, visit(Return->getRetValue()));
      Returned = !Conditional;
      MayHaveReturned |= Doubtful;
    } else if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond()) {
      visit(If->getInit());
      visit(If->getConditionVariableDeclStmt());
      choose(If->getCond(), If->getThen(), If->getElse());
    } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
      visit(Switch->getInit());
      under(visit(Switch->getCond()), Switch->getBody());
    } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
      llvm::SaveAndRestore Repeated(InLoop, true), Maybe(Conditional, true);
      parts(S);
    } else {
      parts(S);
    }
  }

  void declare(const VarDecl *Variable) {
    if (Variable->isConstexpr())
      return;
    llvm::SaveAndRestore Unused(Doubtful,
                                Doubtful || !Variable->isReferenced());
    Value Held = visit(Variable->getInit());
    Owner.Variables[Variable] = Held;
  }

  /// A branch on what the optimiser may know can vanish with all it holds.
  Value under(Value Condition, const Stmt *Branch) {
    llvm::SaveAndRestore Maybe(Conditional, true);
    bool WasDoubtful = std::exchange(Doubtful, Doubtful || Condition < Varying);
    Value Held = visit(Branch);
    Doubtful = WasDoubtful || MayHaveReturned;
    return Held;
  }

  Value choose(const Expr *Condition, const Stmt *Then, const Stmt *Else) {
    if (std::optional<int64_t> Known = fold(Condition, AST))
      return visit(*Known ? Then : Else);
    Value Test = visit(Condition), First = under(Test, Then);
    return std::max({narrow(Test), First, under(Test, Else)});
  }

  Value expression(const Expr *E) {
    if (isa<FloatingLiteral>(E))
      return constant(E);
    if (isa<CXXThisExpr>(E))
      return This;
    if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      return variable(Name);
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      return cast(Cast);
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return binary(Binary);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
      return choose(Choice->getCond(), Choice->getLHS(), Choice->getRHS());
    if (const auto *Call = dyn_cast<CallExpr>(E))
      return call(E, Call->getDirectCallee());
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
      return call(E, Construction->getConstructor());
    if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
      for (const LambdaCapture &Capture : Lambda->captures())
        if (Lambda->isInitCapture(&Capture))
          declare(clang::cast<VarDecl>(Capture.getCapturedVar()));
      return This;
    }
    Value Held = parts(E);
    if (const auto *Member = dyn_cast<MemberExpr>(E)) {
      if (isa<VarDecl>(Member->getMemberDecl()))
        return constant(E);
      if (Member->isArrow())
        noteType(Member->getBase()->getType()->getPointeeType(), Exact, E);
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      if (Unary->isIncrementDecrementOp())
        touch(Unary->getSubExpr(), Held);
    } else if (isa<InitListExpr, CXXParenListInitExpr>(E) &&
               !E->getType()->isScalarType()) {
      return narrow(Held);
    }
    return Held;
  }

  Value constant(const Expr *E) { return fitsFloat(E, AST) ? Exact : Inexact; }

  Value variable(const DeclRefExpr *Name) {
    const ValueDecl *Named = Name->getDecl();
    if (const auto *Binding = dyn_cast<BindingDecl>(Named))
      Named = Binding->getDecomposedDecl();
    if (auto Found = Owner.Variables.find(Named);
        Found != Owner.Variables.end())
      return Found->second;
    const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
    if (!Variable)
      return Exact;
    if (!Variable->getType().isConstant(AST) || isa<ParmVarDecl>(Variable))
      return Wide;
    const Expr *Init = Variable->getAnyInitializer();
    bool IsKnown = Variable->isConstexpr() || Variable->hasGlobalStorage() ||
                   (Init && (fold(Init, AST) || foldFloat(Init, AST)));
    return !IsKnown ? Wide : Init ? constant(Init) : Exact;
  }

  Value cast(const CastExpr *Cast) {
    const Expr *From = Cast->getSubExpr();
    if (isDouble(From->getType()) && !isDouble(Cast->getType()) &&
        isPlainConstant(From, AST))
      return Exact;
    Value Held = visit(From);
    if (Cast->getCastKind() == CK_LValueToRValue)
      touch(From, Held);
    bool Widens = Cast->getCastKind() == CK_IntegralToFloating;
    return Widens && Held >= Varying ? Rounded : Held;
  }

  Value binary(const BinaryOperator *Binary) {
    const Expr *LeftSide = Binary->getLHS();
    Value Left = visit(LeftSide);
    Value Right = Binary->isLogicalOp() ? under(Left, Binary->getRHS())
                                        : visit(Binary->getRHS());
    if (Binary->isCommaOp())
      return Right;
    if (Binary->getType()->isPointerType() && Binary->isAdditiveOp())
      noteType(Binary->getType()->getPointeeType(), Exact, Binary);
    Value Outcome = std::max(Left, Right);
    if (Binary->getOpcode() == BO_Assign)
      Outcome = Right;
    else if (isDouble(Binary->getRHS()->getType()))
      Outcome = arithmetic(Binary, fit(LeftSide->getType(), Left), Right);
    if (!Binary->isAssignmentOp())
      return Outcome;

    touch(LeftSide, Left);
    auto Target = Owner.Variables.find(variableOf(LeftSide));
    if (Target != Owner.Variables.end()) {
      QualType Type = Target->first->getType();
      Outcome = Type->isScalarType() ? fit(Type, Outcome) : narrow(Outcome);
      Target->second = std::max(Target->second, Outcome);
    }
    return Left;
  }

  Value arithmetic(const BinaryOperator *Binary, Value Left, Value Right) {
    auto [Least, Most] = std::minmax(Left, Right);
    if (Most < Varying)
      return std::max(Most, constant(Binary));
    const Expr *Lesser = Left < Right ? Binary->getLHS() : Binary->getRHS();
    const Expr *Greater = Left < Right ? Binary->getRHS() : Binary->getLHS();
    bool Accumulates = InLoop && Binary->isCompoundAssignmentOp() &&
                       isDouble(Binary->getType());
    bool Stays = Most == Wide || Accumulates;
    if (Most == Varying)
      Stays |= Least == Inexact;
    else if (!Binary->isComparisonOp())
      Stays |= Least != Exact || !mayMerge(Binary, Greater, Lesser, AST);
    if (!Stays)
      return Rounded;
    note(Fp64, Certain,
         Least < Varying ? Lesser->getExprLoc() : Binary->getOperatorLoc());
    return Wide;
  }

  Value call(const Expr *Call, const FunctionDecl *Callee) {
    SmallVector<const Expr *, 4> Operands{objectOf(Call)};
    llvm::append_range(Operands, argumentsOf(Call));
    std::vector<Value> Given;
    for (const Expr *Operand : Operands)
      Given.push_back(visit(Operand));
    if (!Callee || !Callee->hasBody() || Callee->isTrivial() ||
        !Owner.Code.isFollowed(Callee))
      return libraryCall(Call, Callee, Operands, Given);
    Value Held = enter(Callee, Given, Call);
    return isa<CXXConstructExpr>(Call) ? narrow(*llvm::max_element(Given))
                                       : Held;
  }

  Value libraryCall(const Expr *Call, const FunctionDecl *Callee,
                    ArrayRef<const Expr *> Operands, ArrayRef<Value> Given) {
    Value Most = Exact;
    for (auto [Operand, Held] : llvm::zip(Operands, Given)) {
      if (!Operand)
        continue;
      touch(Operand, Held);
      Most = std::max(Most, fit(Operand->getType(), Held));
      if (isa<CXXConstructExpr>(Call) || Operand == Operands[0])
        continue;
      for (const FunctionDecl *Callback : callbacksOf(Operand)) {
        std::vector<Value> Passed(Callback->getNumParams() + 1, Varying);
        Passed[0] = Held;
        if (Callback->hasBody())
          enter(Callback, Passed, Call);
      }
    }
    if (Most < Varying || Call->isGLValue() || !isDouble(Call->getType()))
      return Most;
    if (!Callee || !needsFullPrecision(Callee))
      return isa<CXXConstructExpr>(Call) ? Varying : Rounded;
    note(Fp64, Certain, Call->getExprLoc());
    return Wide;
  }

  Value enter(const FunctionDecl *Callee, const std::vector<Value> &Given,
              const Expr *Call) {
    Callee = Callee->getDefinition();
    Owner.Callees[Function].insert(Callee);
    Summary Inside = Owner.summarize(Callee, Given);
    for (Feature Kind : {Fp64, Fp16, Atomic64}) {
      auto [How, Where] = Inside.Found[Kind];
      bool IsUsers = How && !AST.getSourceManager().isInSystemHeader(Where);
      note(Kind, How, IsUsers ? Where : Call->getExprLoc());
    }
    return Inside.Result;
  }

  DeviceCode &Owner;
  const ASTContext &AST;
  const FunctionDecl *Function;
  Value This;
  Summary Result;
  /// The optimiser may remove the code at hand.
  bool Doubtful = false;
  bool Conditional = false, InLoop = false;
  bool Returned = false, MayHaveReturned = false;
};

DeviceCode::Summary DeviceCode::summarize(const FunctionDecl *Function,
                                          const std::vector<Value> &Given) {
  // A recursive call finds the entry still empty.
  auto [Entry, IsNew] = Summaries.try_emplace({Function, Given});
  if (!IsNew)
    return Entry->second;
  for (auto [Parameter, Held] :
       llvm::zip(Function->parameters(), llvm::drop_begin(Given)))
    Variables[Parameter] = Held;
  return Entry->second = Walker(*this, Function, Given[0]).run();
}

std::vector<Need> DeviceCode::needsOf(const Launch &Site) {
  Summary Whole;
  if (Site.Entry)
    Whole = summarize(Site.Entry,
                      std::vector(Site.Entry->getNumParams() + 1, Wide));
  // A reduction computes in its type, whatever the kernel gives it.
  for (const Expr *Argument : Site.Call->arguments())
    if (checks::syclClassOf(Argument->getType()).contains("reduction"))
      for (QualType Part = Argument->getType(); !Part.isNull();
           Part = firstTemplateType(Part))
        for (Feature Kind : {Fp64, Fp16})
          if (Types.of(Part).Is[Kind] && Whole.Found[Kind].How != Certain)
            Whole.Found[Kind] = {Certain, Argument->getExprLoc()};
  bool IsAdaptiveCpp = checks::isAdaptiveCpp(Site.Call->getDirectCallee());
  std::vector<Need> Needs;
  for (Feature Kind : {Fp64, Fp16, Atomic64}) {
    auto [How, Where] = Whole.Found[Kind];
    if (!How && !(Site.Object && Types.of(Site.Object->getType()).Holds[Kind]))
      continue;
    // AdaptiveCpp emulates halves where it must.
    bool IsCertain = How == Certain && !(IsAdaptiveCpp && Kind == Fp16);
    Needs.push_back({.Feature = FeatureNames[Kind],
                     .Certain = IsCertain,
                     .Where = Code.locate(How ? Where : Site.location())});
  }
  return Needs;
}

std::vector<const FunctionDecl *>
DeviceCode::functionsOf(const Launch &Site) const {
  llvm::SetVector<const FunctionDecl *> Reached;
  if (Site.Entry)
    Reached.insert(Site.Entry);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    if (auto Found = Callees.find(Reached[Next]); Found != Callees.end())
      Reached.insert(Found->second.begin(), Found->second.end());
  return {Reached.begin(), Reached.end()};
}

} // namespace syclect::requirements
