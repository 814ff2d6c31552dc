// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/SubGroupUse.h"

using namespace clang;

namespace syclect::ast {
namespace {

bool isSubGroup(const Expr *E) {
  return E && syclClassOf(E->getType()) == "sub_group";
}

bool asksSubGroupSize(const CallSite &Call) {
  return isSubGroup(Call.Object) &&
         isOneOf(Call.name(), {"get_local_range", "get_local_linear_range",
                               "get_max_local_range"});
}

/// The size itself, and not a number that is worked out from it.
bool isRealSize(const AnalyzedFile &File, const Expr *E) {
  E = File.Written.resolve(E);
  if (const Subscript Element(E); Element.Table)
    E = File.Written.resolve(Element.Table);
  return asksSubGroupSize(CallSite(E));
}

bool multipliesRowBySize(const AnalyzedFile &File, const Operation &Op) {
  const auto Are = [&](const Expr *Row, const Expr *Size) {
    return isRealSize(File, Size) &&
           asksRow(CallSite(File.Written.resolve(Row)));
  };
  return Op.Kind == BO_Mul &&
         (Are(Op.Left, Op.Right) || Are(Op.Right, Op.Left));
}

bool isAtomic(const Stmt *S) {
  const CallSite Call(S);
  return Call.name().starts_with("atomic") ||
         Call.name().starts_with("fetch_") ||
         (isa<CXXConstructExpr>(S) &&
          syclClassOf(cast<Expr>(S)->getType()).starts_with("atomic"));
}

/// The value that `X = Value` or `X += Value` brings in.
const Expr *operandOf(const Index &Code, const Write &W) {
  return W.Value ? W.Value : Operation(Code.useOf(W.Where).By).Right;
}

} // namespace

bool isCollective(const CallSite &Call) {
  if (!Call.Callee || isa<CXXConstructorDecl>(Call.Callee) ||
      Call.name().contains("barrier"))
    return false;
  if (Call.Object)
    return isSubGroup(Call.Object) && Call.name().starts_with("shuffle");
  // The libraries that come with migrated code wrap SYCL's.
  return !isUserCode(Call.Callee) && !Call.isStd() && !Call.Arguments.empty() &&
         llvm::any_of(Call.Arguments, isSubGroup) &&
         !Call.name().starts_with("joint_matrix");
}

const Expr *distanceOf(const CallSite &Call) {
  const StringRef Name = Call.name();
  // It follows the sub-group and the value.
  const size_t Position = Call.Object ? 1 : 2;
  const bool Shuffles =
      Name.starts_with("shuffle") || Name.starts_with("shift_") ||
      Name.starts_with("permute_") || Name.starts_with("select_from_") ||
      Name == "group_broadcast";
  return Shuffles && isCollective(Call) && Position < Call.Arguments.size()
             ? Call.Arguments[Position]
             : nullptr;
}

bool asksId(const CallSite &Call) {
  return Call.isSycl() && Call.Object &&
         isOneOf(Call.name(), {"get_local_id", "get_local_linear_id",
                               "get_global_id", "get_global_linear_id"});
}

bool asksLane(const CallSite &Call) {
  return asksId(Call) && isSubGroup(Call.Object);
}

bool asksRow(const CallSite &Call) {
  return Call.name() == "get_local_id" && Call.Object &&
         !isSubGroup(Call.Object) && Call.Arguments.size() == 1 &&
         integerOf(Call.Arguments[0], Call.Callee->getASTContext())
                     .value_or(2) +
                 1 <
             integerArgumentOf(Call.Object->getType()->getAsCXXRecordDecl());
}

bool isWorkedOutFrom(const AnalyzedFile &File, const Expr *Root,
                     llvm::function_ref<bool(const CallSite &)> IsSource,
                     ThroughMemory Loads) {
  llvm::SmallSetVector<const Expr *, 16> Pending;
  Pending.insert(Root);
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    const Expr *E = unwrap(Pending[Next]);
    const CallSite Call(E);
    if (IsSource(Call))
      return true;
    if (E && Loads == ThroughMemory::Yes)
      for (const Stmt *Part : partsOf(E, File.AST))
        Pending.insert(dyn_cast<Expr>(Part));
    if (const ValueDecl *Variable = variableOf(E)) {
      for (const Write &W : File.Written.of(Variable))
        Pending.insert(operandOf(File.Code, W));
      for (const Expr *Argument : File.Code.argumentsFor(Variable))
        Pending.insert(Argument);
    } else if (const Operation Op(E); Op.Left) {
      Pending.insert(Op.Left);
      Pending.insert(Op.Right);
    } else if (Call.Object && dimensionsOf(Call.Object->getType())) {
      Pending.insert(Call.Object);
    } else if (const FunctionDecl *Helper = Call.definition()) {
      for (const Expr *Result : File.Code.valuesReturnedBy(Helper))
        Pending.insert(Result);
    }
  }
  return false;
}

bool isFromLaneId(const AnalyzedFile &File, const Expr *E) {
  return isWorkedOutFrom(File, E, asksLane);
}

bool isFromItemId(const AnalyzedFile &File, const Expr *E) {
  return isWorkedOutFrom(File, E, [](const CallSite &Call) {
    return asksId(Call) && !isSubGroup(Call.Object);
  });
}

SubGroupUse subGroupUseOf(const AnalyzedFile &File, const Launch &Kernel) {
  SubGroupUse Found;
  const auto Visit = [&](const Stmt *S) {
    const auto KeepFirst = [&](const Expr *&First) {
      First = First ? First : cast<Expr>(S);
    };
    const CallSite Call(S);
    if (isCollective(Call))
      KeepFirst(Found.Collective);
    if (Call.isSycl() && Call.name().contains("barrier"))
      KeepFirst(isSubGroup(Call.Object) ||
                        llvm::any_of(Call.Arguments, isSubGroup)
                    ? Found.Barrier
                    : Found.WorkGroupBarrier);
    if (multipliesRowBySize(File, Operation(S)))
      KeepFirst(Found.RowAsSubGroup);
    if (isSubGroup(Call.Object)) {
      Found.KnowsSize |= asksSubGroupSize(Call);
      Found.KnowsWhich |= Call.name().starts_with("get_group_");
      Found.KnowsLane |= asksId(Call) || Call.name() == "leader";
    }
    Found.HasAtomics |= isAtomic(S);
  };
  for (const FunctionDecl *Function : Kernel.Functions)
    forEachOnDevice(Function, Visit);
  return Found;
}

} // namespace syclect::ast
