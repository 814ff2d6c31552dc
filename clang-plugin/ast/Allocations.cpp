// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Allocations.h"
#include "ast/Constants.h"
#include "ast/Guard.h"

using namespace clang;

namespace syclect::ast {
namespace {

/// The places that can hold nothing but an address in this allocation.
std::vector<TrackedValue> pointersInto(const AnalyzedFile &File,
                                       const Expr *Allocation) {
  return follow(File, {Allocation}, {.Certain = true, .OfPointer = true});
}

/// What is done with the memory that Pointer leads to, as in `*P`, `P[I].X` or
/// `P->Y[J]`. Empty if the pointer is used in another way.
Use useOfPointee(const Index &Code, const Expr *Pointer) {
  bool IsMemory = false;
  for (const Expr *E = Pointer;; E = cast<Expr>(Code.parentOf(E))) {
    const Stmt *Parent = Code.parentOf(E);
    const auto *Cast = dyn_cast_or_null<CastExpr>(Parent);
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(Parent);
    const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Parent);
    const auto *Member = dyn_cast_or_null<MemberExpr>(Parent);
    if ((Unary && Unary->getOpcode() == UO_Deref) ||
        (Element && Element->getBase() == E) ||
        (Member && isa<FieldDecl>(Member->getMemberDecl())))
      IsMemory = true;
    else if (Cast && Cast->getCastKind() == CK_ArrayToPointerDecay)
      IsMemory = false;
    else if (!isa_and_nonnull<ParenExpr>(Parent) &&
             !(Cast && (!IsMemory || Cast->isGLValue())))
      return IsMemory ? Use{Parent, E} : Use();
  }
}

bool loadsOrStores(const Use &U) {
  if (const auto *Cast = dyn_cast_or_null<CastExpr>(U.By))
    return Cast->getCastKind() == CK_LValueToRValue;
  if (const auto *Unary = dyn_cast_or_null<UnaryOperator>(U.By))
    return Unary->isIncrementDecrementOp();
  if (const auto *Copy = dyn_cast_or_null<CXXConstructExpr>(U.By))
    return Copy->getConstructor()->isCopyOrMoveConstructor();
  return BinaryOperator::isAssignmentOp(Operation(U.By).Kind);
}

/// One of C's or C++'s functions that work on a range of memory. With an
/// execution policy, an algorithm may run on the device.
bool walksMemory(const CallSite &Call) {
  if (!Call.Callee || Call.Object ||
      !(Call.isStd() || Call.Callee->isExternC()))
    return false;
  const auto IsPolicy = [](const Expr *Argument) {
    return identifierOf(Argument->getType()->getAsCXXRecordDecl())
        .contains("policy");
  };
  return isOneOf(Call.name(),
                 {"memcpy", "memmove", "memset", "memcmp", "fread", "fwrite",
                  "copy", "copy_n", "fill", "fill_n", "iota", "generate",
                  "generate_n", "transform", "accumulate", "equal", "sort"}) &&
         llvm::none_of(Call.Arguments, IsPolicy);
}

/// The pointer's use, then the calls that lead there without a launch between.
SmallVector<const Expr *, 4> wayTo(const Index &Code,
                                   const TrackedValue &Pointer) {
  SmallVector<const Expr *, 4> Way{Pointer.Value};
  for (const Expr *Call : llvm::reverse(Pointer.Calls)) {
    if (!declaresSameEntity(CallSite(Call).Callee, Code.functionOf(Way.back())))
      break;
    Way.push_back(Call);
  }
  return Way;
}

/// That no known kernel calls a function is not enough, since it may be given
/// to another file's launch. So these are main, the functions that use a queue
/// or a context, host tasks, and what those call. One that a kernel calls too
/// is left out.
llvm::SetVector<const FunctionDecl *>
hostFunctionsOf(const AnalyzedFile &File) {
  const Index &Code = File.Code;
  const auto IsHostObject = [](const Expr *E) {
    return E && isOneOf(syclClassOf(E->getType()), {"queue", "context"});
  };
  llvm::SetVector<const FunctionDecl *> Found;
  for (const FunctionDecl *Function : Code.Functions)
    if (Function->isMain())
      Found.insert(Function);
  for (const Expr *Call : Code.Calls)
    if (CallSite(Call).isSycl() && CallSite(Call).name() == "host_task")
      Found.set_union(CallSite(Call).callbacks());
    else if (IsHostObject(CallSite(Call).Object) ||
             llvm::any_of(CallSite(Call).Arguments, IsHostObject))
      Found.insert(Code.functionOf(Call));
  Found.remove(nullptr);

  for (size_t Next = 0; Next < Found.size(); ++Next)
    forEachWithin(Found[Next]->getBody(), File.AST, [&](const Stmt *S) {
      if (const FunctionDecl *Callee = CallSite(S).definition())
        Found.insert(Callee);
    });
  Found.remove_if([&](const FunctionDecl *Function) {
    return llvm::any_of(File.Launches, [&](const Launch &Kernel) {
      return Kernel.Functions.contains(Function);
    });
  });
  return Found;
}

/// A flag or an enumerator may well say where the memory is.
bool mayFollowTestOfMemory(const AnalyzedFile &File, const Expr *E) {
  const auto IsFlag = [](const Stmt *S) {
    const auto *Name = dyn_cast<Expr>(S);
    return Name && isa<DeclRefExpr, MemberExpr>(S) && variableOf(Name) &&
           (Name->getType()->isBooleanType() ||
            Name->getType()->isEnumeralType());
  };
  const ExpectedTest KnowsDevice{
      .Aspects = {"cpu", "gpu"},
      .OtherQuestions = {"is_cpu", "is_gpu", "is_host", "device_type",
                         "host_unified_memory", "get_pointer_type",
                         "get_backend"},
      .OrCatch = false};
  return Guard(File, KnowsDevice).isTestedBefore(E) ||
         llvm::any_of(File.Tested.at(E), [&](const Condition &Known) {
           return anyWithin(Known.Test, File.AST, IsFlag);
         });
}

template <class... Kinds> bool isInside(const Index &Code, const Stmt *S) {
  while (S && !isa<Kinds...>(S))
    S = Code.parentOf(S);
  return S != nullptr;
}

bool isInBranch(const Index &Code, const Stmt *S) {
  return isInside<IfStmt, SwitchStmt, AbstractConditionalOperator, CXXCatchStmt,
                  LambdaExpr>(Code, S);
}

bool runsWithMain(const Index &Code, const Stmt *S) {
  llvm::SmallPtrSet<const FunctionDecl *, 8> Passed;
  while (!isInBranch(Code, S)) {
    const FunctionDecl *Function = Code.functionOf(S);
    if (Function && Function->isMain())
      return true;
    if (Code.callsOf(Function).empty() || !Passed.insert(Function).second)
      break;
    S = Code.callsOf(Function).front();
  }
  return false;
}

bool hasSystemScope(const Stmt *S) {
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(S);
  return Made && syclClassOf(Made->getType()) == "atomic_ref" &&
         llvm::any_of(templateArgumentsOf(Made->getType()),
                      [](const TemplateArgument &Argument) {
                        return enumeratorOf(Argument) == "system";
                      });
}

} // namespace

StringRef allocatedKindOf(const AnalyzedFile &File, const Stmt *S) {
  const CallSite Call(S);
  if (!Call.isSycl())
    return {};
  StringRef Kind = Call.name();
  if (Kind.consume_front("malloc") || Kind.consume_front("aligned_alloc")) {
    Kind.consume_front("_");
    for (const Expr *Argument : Call.Arguments)
      if (Argument->getType()->isEnumeralType())
        Kind = enumeratorOf(Argument->getType()->getAsTagDecl(),
                            certainInteger(File, Argument));
  } else {
    const CXXRecordDecl *Class = classMadeBy(cast<Expr>(S));
    const auto Arguments = templateArgumentsOf(Class);
    Kind = identifierOf(Class) == "usm_allocator" && Arguments.size() > 1
               ? enumeratorOf(Arguments[1])
               : "";
  }
  return isOneOf(Kind, {"device", "host", "shared"}) ? Kind : "";
}

std::vector<HostAccess> findHostAccesses(const AnalyzedFile &File) {
  const Index &Code = File.Code;
  std::optional<llvm::SetVector<const FunctionDecl *>> OnHost;
  std::vector<HostAccess> Found;
  for (const Expr *Allocation : Code.Calls) {
    if (allocatedKindOf(File, Allocation) != "device")
      continue;
    if (!OnHost)
      OnHost = hostFunctionsOf(File);
    llvm::SmallPtrSet<const FunctionDecl *, 4> Reported;
    for (const TrackedValue &Pointer : pointersInto(File, Allocation)) {
      const auto [By, Operand] = Code.useOf(Pointer.Value);
      if (!loadsOrStores(useOfPointee(Code, Pointer.Value)) &&
          !(Operand->getType()->isPointerType() && walksMemory(CallSite(By))))
        continue;
      const auto Way = wayTo(Code, Pointer);
      const FunctionDecl *Function = Code.functionOf(Way.back());
      // An OpenMP region may run on the device.
      const auto IsInDoubt = [&](const Expr *E) {
        return isInside<CapturedStmt>(Code, E) ||
               mayFollowTestOfMemory(File, E);
      };
      if (!OnHost->contains(Function) || llvm::any_of(Way, IsInDoubt) ||
          !Reported.insert(Function).second)
        continue;
      const bool IsUnconditional = runsWithMain(Code, Way.back()) &&
                                   llvm::none_of(Way, [&](const Expr *E) {
                                     return isInBranch(Code, E);
                                   });
      Found.push_back({Allocation, Pointer, IsUnconditional});
    }
  }
  return Found;
}

std::vector<SystemAtomic> findSystemAtomics(const AnalyzedFile &File) {
  const Index &Code = File.Code;
  std::vector<SystemAtomic> Found;
  if (llvm::none_of(Code.Calls, hasSystemScope))
    return Found;
  for (const Expr *Allocation : Code.Calls) {
    const StringRef Kind = allocatedKindOf(File, Allocation);
    if (Kind != "host" && Kind != "shared")
      continue;
    for (const TrackedValue &Pointer : pointersInto(File, Allocation))
      if (const Stmt *By = useOfPointee(Code, Pointer.Value).By;
          hasSystemScope(By))
        Found.push_back({cast<Expr>(By), Kind,
                         Code.functionOf(wayTo(Code, Pointer).back())});
  }
  return Found;
}

} // namespace syclect::ast
