// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// sub-group-guess: another number taken for the sub-group size in use.

#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

constexpr StringRef Advice =
    "; read 'get_sub_group().get_max_local_range()' in the kernel, or fix the "
    "size with 'reqd_sub_group_size'";

struct Guess {
  TrackedValue Number;
  /// The subject of the message.
  std::string What;
  /// No size is above it, so it is a sound bound.
  bool IsLargest = false;
};

/// "sg", "sub_group_size", "getWarpSize"; not "max_sg" or "sg_count".
bool claimsToBeTheSize(const NamedDecl *D) {
  bool NamesGroup = false;
  for (const std::string &Word : wordsOf(identifierOf(D)))
    if (isOneOf(Word, {"sg", "sgs", "sgsize", "sub", "subgroup", "warp", "wave",
                       "wavefront", "simd"}))
      NamesGroup = true;
    else if (!isOneOf(Word, {"group", "size", "sz", "width", "len", "get", "m",
                             "g", "k", "the", "device", "dev", "actual"}))
      return false;
  return NamesGroup;
}

bool isSwitchedOrTested(const Use &U) {
  return isa_and_nonnull<SwitchStmt>(U.By) ||
         BinaryOperator::isEqualityOp(Operation(U.By).Kind) ||
         U.Operand->getType()->isBooleanType();
}

bool isPrinted(const Use &U) {
  return CallSite(U.By).Callee && onlyPrints(cast<Expr>(U.By));
}

class Guesses {
public:
  explicit Guesses(CheckContext &File);

  void checkListedSizes(const Query &Asked);
  void checkQuotient(const Query &Asked);
  void checkCompileSizes();
  void check(const Guess &Guessed);

private:
  void checkIterator(const TrackedValue &Sizes);
  bool countsLanes(const Guess &Guessed, const TrackedValue &Number) const;
  bool countsSubGroups(const TrackedValue &Number);
  bool isOnlyPassedOn(const TrackedValue &Number) const;

  CheckContext &File;
  const Index &Code;
  /// The functions of all kernels, and whether the kernel has sub-groups whose
  /// size the compiler chooses.
  llvm::DenseMap<const FunctionDecl *, bool> OnDevice;
};

Guesses::Guesses(CheckContext &File) : File(File), Code(File.Code) {
  llvm::DenseSet<const FunctionDecl *> WithSubGroups;
  for (const Expr *Call : Code.Calls)
    if (syclClassOf(Call->getType()) == "sub_group")
      WithSubGroups.insert(Code.functionOf(Call));
  for (const Launch &Kernel : File.Launches) {
    const bool IsOpen =
        !Kernel.fixesSubGroupSize() &&
        llvm::any_of(Kernel.Functions, [&](const FunctionDecl *Function) {
          return WithSubGroups.contains(Function);
        });
    for (const FunctionDecl *Function : Kernel.Functions)
      OnDevice[Function] |= IsOpen;
  }
}

/// In a kernel: `Id % Size`, `Id / Size`, `Id & (Size - 1)`, `I += Size`, or
/// the `Size / 2` that starts a loop of shuffles.
bool Guesses::countsLanes(const Guess &Guessed,
                          const TrackedValue &Number) const {
  if (!OnDevice.lookup(Code.functionOf(Number.Value)))
    return false;
  const auto [By, Operand] = Code.useOf(Number.Value);
  const Operation Op(By);
  if (Op.Right == Operand)
    return llvm::is_contained({BO_Rem, BO_Div, BO_AddAssign}, Op.Kind);
  if (Op.Kind == BO_Sub)
    return Operation(Code.useOf(cast<Expr>(By)).By).Kind == BO_And;
  return !Guessed.IsLargest && (Op.Kind == BO_Div || Op.Kind == BO_Shr);
}

/// On the host: `WorkGroup / Size` slots of local memory, one per sub-group.
bool Guesses::countsSubGroups(const TrackedValue &Number) {
  const auto [By, Operand] = Code.useOf(Number.Value);
  if (const Operation Op(By); Op.Kind != BO_Div || Op.Right != Operand)
    return false;
  return llvm::any_of(
      follow(File, Number.leadingTo(cast<Expr>(By))),
      [&](const TrackedValue &Count) {
        const auto *Made =
            dyn_cast_or_null<CXXConstructExpr>(Code.useOf(Count.Value).By);
        return Made && syclClassOf(Made->getType()) == "local_accessor";
      });
}

/// As a bound, a tile or a part of the work-group size, any number will do.
bool Guesses::isOnlyPassedOn(const TrackedValue &Number) const {
  const Use U = Code.useOf(Number.Value);
  const CallSite Call(U.By);
  if (isPrinted(U) || destinationOf(Code, Number.Value) ||
      Call.parameterFor(U.Operand))
    return true;
  const Operation Op(U.By);
  if (OnDevice.contains(Code.functionOf(Number.Value)))
    return !Op.isComparison();
  // Dividing by it counts sub-groups, perhaps rounding up.
  return !Call.Callee && (!Op.Left || Op.Kind == BO_Add ||
                          (Op.Kind == BO_Div && Op.Right == U.Operand));
}

void Guesses::check(const Guess &Guessed) {
  const auto Numbers = follow(File, Guessed.Number);
  // Who compares it goes on to pick a kernel that requires that size.
  if (llvm::any_of(Numbers, [&](const TrackedValue &Number) {
        const Use U = Code.useOf(Number.Value);
        return isSwitchedOrTested(U) &&
               !OnDevice.contains(Code.functionOf(Number.Value));
      }))
    return;
  // A kernel may well count by it if it is the size of the work-group.
  if (!localExtentsAmong(File, Numbers).empty())
    return;
  const auto Report = [&](SourceLocation Where, const Twine &Evidence) {
    File.report(Check::SubGroupGuess, Guessed.Number.Value->getExprLoc(),
                Guessed.What + " is not the sub-group size that a kernel gets" +
                    Advice)
        .note(Where, Evidence);
  };
  for (const TrackedValue &Number : Numbers)
    if (countsLanes(Guessed, Number) ||
        (Guessed.IsLargest && countsSubGroups(Number)))
      return Report(Number.Value->getExprLoc(), "it is used as that size here");
  if (!File.JudgesByName || !llvm::all_of(Numbers, [&](const TrackedValue &C) {
        return isOnlyPassedOn(C);
      }))
    return;
  for (const TrackedValue &Number : Numbers) {
    const NamedDecl *Holder =
        isa_and_nonnull<ReturnStmt>(Code.useOf(Number.Value).By)
            ? static_cast<const NamedDecl *>(Code.functionOf(Number.Value))
            : destinationOf(Code, Number.Value);
    if (claimsToBeTheSize(Holder))
      return Report(Holder->getLocation(), "the name '" + Holder->getName() +
                                               "' takes it for that size");
  }
}

/// `*Sizes.begin()`, and `*std::max_element(Sizes.begin(), ...)`.
void Guesses::checkIterator(const TrackedValue &Sizes) {
  const auto *Iterator = dyn_cast_or_null<Expr>(Code.useOf(Sizes.Value).By);
  StringRef Name = CallSite(Iterator).name();
  if (!CallSite(Iterator).isBegin())
    return;
  if (const Stmt *By = Code.useOf(Iterator).By;
      isOneOf(CallSite(By).name(), {"min_element", "max_element"})) {
    Iterator = cast<Expr>(By);
    Name = CallSite(By).name();
  }
  const bool IsLargest = isOneOf(Name, {"rbegin", "crbegin", "max_element"});
  for (const TrackedValue &Held : follow(File, Sizes.leadingTo(Iterator))) {
    const Expr *Read = Code.memberCallOn(Held.Value);
    if (Read && CallSite(Read).Callee->getOverloadedOperator() == OO_Star &&
        !identifierOf(variableOf(Held.Value)).starts_with("__begin"))
      check(
          {Held.leadingTo(Read), "an element of 'sub_group_sizes'", IsLargest});
  }
}

void Guesses::checkListedSizes(const Query &Asked) {
  const auto Lists = follow(File, {Asked.Call});
  for (const TrackedValue &Sizes : Lists)
    checkIterator(Sizes);
  for (const Element &Each : elementsOf(File, Lists)) {
    const Operation Offset(unwrap(Each.Position));
    const bool IsLast = CallSite(Each.Found.Value).name() == "back" ||
                        (Offset.Kind == BO_Sub &&
                         CallSite(unwrap(Offset.Left)).name() == "size");
    // A loop over the sizes picks none.
    if (!Each.IsEach &&
        (IsLast || !Each.Position || constantOf(Each.Position, File.AST)))
      check({Each.Found, "an element of 'sub_group_sizes'", IsLast});
  }
}

void Guesses::checkQuotient(const Query &Asked) {
  for (const TrackedValue &Count : follow(File, {Asked.Call})) {
    const auto [By, Operand] = Code.useOf(Count.Value);
    const Operation Op(By);
    if (Op.Kind != BO_Div || Op.Right != Operand)
      continue;
    const auto Dividend = queryOf(File.Written.resolve(Op.Left));
    if (Dividend && Dividend->asks("device", "max_work_group_size"))
      check({Count.leadingTo(cast<Expr>(By)),
             "'max_work_group_size' over 'max_num_sub_groups'"});
  }
}

void Guesses::checkCompileSizes() {
  for (const KernelQuery &Each : queriesOfCompiledKernels(File)) {
    if (!Each.Asked.asks("kernel_device_specific", "compile_sub_group_size"))
      continue;
    const auto *Kernel = llvm::find_if(File.Launches, [&](const Launch &K) {
      return K.Entry &&
             declaresSameEntity(K.identity(), Each.Name->getAsCXXRecordDecl());
    });
    if (Kernel == File.Launches.end() || Kernel->fixesSubGroupSize() ||
        Code.callsOf(Code.functionOf(Each.Asked.Call)).size() > 1)
      continue;
    bool IsUsed = false;
    bool IsTested = false;
    for (const TrackedValue &Zero : follow(File, {Each.Asked.Call})) {
      const Use U = Code.useOf(Zero.Value);
      const Operation Op(U.By);
      IsTested |= isSwitchedOrTested(U) || Op.isComparison();
      IsUsed |= isPrinted(U) || (Op.Left && Op.Kind != BO_Assign) ||
                (File.JudgesByName &&
                 claimsToBeTheSize(destinationOf(Code, Zero.Value)));
    }
    if (IsUsed && !IsTested)
      File.report(Check::SubGroupGuess, Each.Asked,
                  "'compile_sub_group_size' is 0 for a kernel that requires no "
                  "size, as this one" +
                      Advice)
          .note(Kernel->Call->getExprLoc(), "the kernel is launched here");
  }
}

} // namespace

void checkSubGroupGuess(CheckContext &File) {
  Guesses Rules(File);
  for (const Query &Asked : File.Code.Queries)
    if (Asked.asks("device", "sub_group_sizes"))
      Rules.checkListedSizes(Asked);
    else if (Asked.asks("device", "max_num_sub_groups"))
      Rules.checkQuotient(Asked);
    else if (Asked.What &&
             Asked.What->Name == "preferred_work_group_size_multiple")
      Rules.check({{Asked.Call}, quotedName(Asked)});
  Rules.checkCompileSizes();
}

} // namespace syclect::checks
