// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// sub-group-guess: another number taken for the sub-group size in use.
///
/// A guess is reported only where a kernel's result depends on it. As a tile of
/// an index or a bound of a grid, any number will do.

#include "ast/Lanes.h"
#include "ast/SubGroupUse.h"
#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

constexpr llvm::StringRef SubGroupAdvice =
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
  bool countsLanes(const Guess &Guessed, const TrackedValue &Number,
                   ArrayRef<TrackedValue> Numbers);
  bool onlyTiles(const Expr *Split, ArrayRef<TrackedValue> Numbers);
  const Expr *spansWorkGroup(const Guess &Guessed,
                             ArrayRef<TrackedValue> Numbers);
  bool countsSubGroups(const TrackedValue &Number);
  bool isOnlyPassedOn(const TrackedValue &Number) const;

  CheckContext &File;
  const Index &Code;
  /// The functions of all kernels, and the kernels among those that reach each
  /// whose sub-group size the compiler chooses.
  llvm::DenseMap<const FunctionDecl *, SmallVector<const Launch *, 1>> OnDevice;
};

Guesses::Guesses(CheckContext &File) : File(File), Code(File.Code) {
  for (const Launch &Kernel : File.Launches)
    for (const FunctionDecl *Function : Kernel.Functions)
      if (auto &Open = OnDevice[Function]; !Kernel.fixesSubGroupSize())
        Open.push_back(&Kernel);
}

/// `Id / Size * Size + Id % Size` is Id again, whatever the size. Split is the
/// quotient or the remainder.
bool Guesses::onlyTiles(const Expr *Split, ArrayRef<TrackedValue> Numbers) {
  const auto IsSize = [&](const Expr *E) {
    return llvm::any_of(Numbers, [E = unwrap(E)](const TrackedValue &Number) {
      return Number.Value == E;
    });
  };
  const auto Rejoins = [&](const Expr *Tiles, const Expr *Rest) {
    Rest = File.Written.resolve(Rest);
    const Operation Product(File.Written.resolve(Tiles));
    const Operation Remainder(Rest);
    if (Product.Kind != BO_Mul || Remainder.Kind != BO_Rem ||
        !IsSize(Remainder.Right) ||
        (!IsSize(Product.Left) && !IsSize(Product.Right)))
      return false;
    const Expr *Tile = File.Written.resolve(
        IsSize(Product.Left) ? Product.Right : Product.Left);
    return Operation(Tile).Kind == BO_Div && IsSize(Operation(Tile).Right) &&
           (Split == Tile || Split == Rest);
  };
  return anyWithin(
      Code.functionOf(Split)->getBody(), File.AST, [&](const Stmt *S) {
        const Operation Sum(S);
        return Sum.Kind == BO_Add &&
               (Rejoins(Sum.Left, Sum.Right) || Rejoins(Sum.Right, Sum.Left));
      });
}

/// In a kernel: `Id % Size`, `Id / Size` or `Id & (Size - 1)` beside a
/// collective, a stride from the lane's own number, or the `Size / 2` that
/// starts a loop of shuffles.
bool Guesses::countsLanes(const Guess &Guessed, const TrackedValue &Number,
                          ArrayRef<TrackedValue> Numbers) {
  const auto Kernels = OnDevice.lookup(Code.functionOf(Number.Value));
  const auto [By, Operand] = Code.useOf(Number.Value);
  const Operation Op(By);
  if (Kernels.empty() || !Op.Left)
    return false;
  if (Op.Kind == BO_AddAssign && Op.Right == Operand)
    return isFromLaneId(File, Op.Left);
  if (llvm::none_of(Kernels, [&](const Launch *Kernel) {
        return subGroupUseOf(File, *Kernel).Collective;
      }))
    return false;
  const auto *Result = cast<Expr>(By);
  if (Op.Right == Operand)
    return (Op.Kind == BO_Rem || Op.Kind == BO_Div) &&
           isFromItemId(File, Op.Left) && !onlyTiles(Result, Numbers);
  if (Op.Kind == BO_Sub) {
    const Use Mask = Code.useOf(Result);
    return Operation(Mask.By).Kind == BO_And &&
           isFromItemId(File, Operation(Mask.By).operandBeside(Mask.Operand));
  }
  // A distance that is too long can be skipped; one too short loses lanes.
  return !Guessed.IsLargest && (Op.Kind == BO_Div || Op.Kind == BO_Shr) &&
         llvm::any_of(Code.referencesTo(destinationOf(Code, Result)),
                      [&](const Expr *Distance) {
                        return isCollective(CallSite(Code.useOf(Distance).By));
                      });
}

/// The operation of a kernel that relies on the rows of its work-group being
/// sub-groups, if the guess is their width. A multiple of the guess is sound
/// unless the kernel is also told the guess.
const Expr *Guesses::spansWorkGroup(const Guess &Guessed,
                                    ArrayRef<TrackedValue> Numbers) {
  const auto Multiples = follow(File, Guessed.Number, {.Scaled = true});
  for (const Extent &Local : localExtentsAmong(File, Multiples)) {
    if (Local.Position != Local.Dimensions - 1 || Local.Number.Scale < 1)
      continue;
    const bool IsExact = Local.Number.Scale == 1;
    for (const Launch *Kernel : launchesWith(File, Local)) {
      if (Kernel->fixesSubGroupSize())
        continue;
      const SubGroupUse Used = subGroupUseOf(File, *Kernel);
      if (IsExact && Used.RowAsSubGroup)
        return Used.RowAsSubGroup;
      const auto IsInKernel = [&](const TrackedValue &Number) {
        return Kernel->Functions.contains(Code.functionOf(Number.Value));
      };
      if (Used.Collective && !Used.adapts() &&
          (IsExact || (!Used.KnowsLane && llvm::any_of(Numbers, IsInKernel))))
        return Used.Collective;
    }
  }
  return nullptr;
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
  // Who compares it with a constant goes on to pick a kernel that requires that
  // size.
  if (llvm::any_of(Numbers, [&](const TrackedValue &Number) {
        const Use U = Code.useOf(Number.Value);
        const Operation Op(U.By);
        return isSwitchedOrTested(U) &&
               (!Op.isComparison() ||
                constantOf(Op.operandBeside(U.Operand), File.AST)) &&
               !OnDevice.contains(Code.functionOf(Number.Value));
      }))
    return;
  const auto Report = [&](SourceLocation Where, const Twine &Evidence) {
    File.report(Check::SubGroupGuess, Guessed.Number.Value->getExprLoc(),
                Guessed.What + " is not the sub-group size that a kernel gets" +
                    SubGroupAdvice)
        .note(Where, Evidence);
  };
  if (const Expr *Reliant = spansWorkGroup(Guessed, Numbers))
    return Report(Reliant->getExprLoc(),
                  "the work-group is made that wide, and this takes it for "
                  "whole sub-groups of that size");
  // A kernel may well count by it if it is the size of the work-group.
  if (!localExtentsAmong(File, Numbers).empty())
    return;
  for (const TrackedValue &Number : Numbers)
    if (countsLanes(Guessed, Number, Numbers) ||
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
                      SubGroupAdvice)
          .note(Kernel->launchedAt(), "the kernel is launched here");
  }
}

void checkAssumedLanes(CheckContext &File, const Launch &Kernel) {
  // Intel's GPUs have sub-groups of 8 at the least.
  constexpr int64_t SafeLanes = 8;
  constexpr std::array Subjects{
      "this shuffle takes a sub-group to have ",
      "this takes a sub-group to have ",
      "the kernel takes this work-group for one sub-group of "};
  std::vector<AssumedLanes> Found = lanesAssumedBy(File, Kernel);
  std::erase_if(
      Found, [](const AssumedLanes &Each) { return Each.Count <= SafeLanes; });
  if (Found.empty() || followsTestOfLanes(File, Kernel))
    return;
  // Other evidence only repeats what the shuffles show.
  if (std::ranges::count(Found, AssumedLanes::Shuffle, &AssumedLanes::Kind))
    std::erase_if(Found, [](const AssumedLanes &Each) {
      return Each.Kind != AssumedLanes::Shuffle;
    });
  for (const AssumedLanes &Each : Found) {
    Finding &Made = File.report(
        Check::SubGroupGuess, Each.Number->getExprLoc(),
        Subjects[Each.Kind] + Twine(Each.Count) +
            " items, and the compiler may choose fewer" + SubGroupAdvice);
    if (Each.Kind != AssumedLanes::Shuffle)
      Made.note(Each.Reliant->getExprLoc(), "this relies on that size");
    if (Each.Kind != AssumedLanes::WorkGroup)
      Made.note(Kernel.launchedAt(), "the kernel is launched here");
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
  if (!File.Spelled.TargetsWarps)
    for (const Launch &Kernel : File.Launches)
      checkAssumedLanes(File, Kernel);
}

} // namespace syclect::checks
