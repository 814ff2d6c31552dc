// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds the needs that a program runs into on every path that launches a
/// kernel and does not end in failure. Any branch may go either way.

#include "record/LinkedOutline.h"

#include <algorithm>

namespace syclect {
namespace {

using Op = Outline::Op;
using Step = Outline::Step;
using NeedSet = uint64_t;
constexpr size_t MaxNeeds = 63;

/// A set of paths, represented by the needs that lie on all of them. The empty
/// set is all ones; no other set is, since the top bit stands for no need.
struct Paths {
  static constexpr NeedSet None = ~NeedSet{0};
  /// Those that have launched no kernel yet, and those that have.
  NeedSet NoLaunch = None, Launched = None;

  static Paths start() { return {0, None}; }
  static Paths launch(NeedSet Needs) { return {None, Needs}; }
  static Paths unknown() { return {0, 0}; }

  void add(Paths Others) {
    NoLaunch &= Others.NoLaunch;
    Launched &= Others.Launched;
  }
  Paths then(Paths Next) const {
    return {NoLaunch | Next.NoLaunch,
            (Launched | Next.NoLaunch) &
                ((NoLaunch & Launched) | Next.Launched)};
  }
};

bool implies(const Need &Strong, const Need &Weak) {
  return Strong.subject() == Weak.subject() &&
         (Strong.Feature == feature::SubGroup ? Strong.Amount == Weak.Amount
                                              : Strong.Amount >= Weak.Amount);
}

class Walker {
public:
  explicit Walker(const LinkedOutline &Program)
      : Program(Program), Summaries(Program.Targets.size()),
        Reached(Program.Functions.size()) {
    // Aspects go first, since there can be more sizes than bits.
    for (bool Sized : {false, true})
      for (const Record &File : Program.Files) {
        for (const KernelRecord &Kernel : File.Kernels)
          assignBits(Kernel.Needs, Sized);
        assignBits(File.HostNeeds, Sized);
      }
  }

  std::vector<Need> run() {
    if (Needs.empty())
      return {};
    Paths Running = Paths::start(), Ended;
    bool HasMain = false;
    for (auto Role : {Outline::Role::Initializer, Outline::Role::Main})
      for (uint32_t I = 0; I < Program.Functions.size() && !HasMain; ++I) {
        if (Program.Functions[I].Code->Kind != Role)
          continue;
        HasMain = Role == Outline::Role::Main;
        Summary Part = summarize(I);
        Ended.add(Running.then(Part.Exited));
        Running = Running.then(Part.Returned);
      }
    Ended.add(Running);
    if (!HasMain || Ended.Launched == Paths::None)
      return {};
    return strongest(unreachedLaunches().then(Ended).Launched);
  }

private:
  struct Summary {
    Paths Returned, Exited;
  };
  struct Frame : Summary {
    const LinkedOutline::Function &Function;
    std::vector<Paths> Breaks;
  };

  void assignBits(std::span<const Need> Some, bool Sized) {
    for (const Need &What : Some)
      if (What.Certain && (What.Amount != 0) == Sized &&
          Needs.size() < MaxNeeds &&
          std::ranges::none_of(Needs, [&](const Need *Known) {
            return Known->Amount == What.Amount &&
                   Known->subject() == What.subject();
          }))
        Needs.push_back(&What);
  }

  /// The bits that Some implies. A need is reported where it is first reached.
  NeedSet reach(std::span<const Need> Some) {
    NeedSet Found = 0;
    for (const Need &What : Some)
      for (size_t I = 0; What.Certain && I < Needs.size(); ++I) {
        if (!implies(What, *Needs[I]))
          continue;
        NeedSet Bit = NeedSet{1} << I;
        Found |= Bit;
        if (!(HasLocation & Bit) && What.Amount == Needs[I]->Amount) {
          HasLocation |= Bit;
          Needs[I] = &What;
        }
      }
    return Found;
  }

  std::vector<Need> strongest(NeedSet Set) const {
    std::vector<Need> Result;
    for (size_t I = 0; I < Needs.size(); ++I) {
      auto Implies = [&](const Need &N) { return implies(N, *Needs[I]); };
      if (!(Set >> I & 1) || std::ranges::any_of(Result, Implies))
        continue;
      std::erase_if(Result,
                    [&](const Need &N) { return implies(*Needs[I], N); });
      Result.push_back(*Needs[I]);
    }
    return Result;
  }

  /// A kernel that no call leads to may still be reached through a library,
  /// as by a constructor under emplace_back.
  Paths unreachedLaunches() {
    Paths Result = Paths::start();
    for (size_t I = 0; I < Program.Functions.size(); ++I) {
      const LinkedOutline::Function &Function = Program.Functions[I];
      for (const Step &S : Function.Code->Body)
        if (S.Kind == Op::Launch && !Reached[I])
          Result.add(
              Paths::launch(reach(Function.File->Kernels[S.Operand].Needs)));
    }
    return Result;
  }

  Summary summarize(uint32_t Index) {
    Reached[Index] = true;
    Frame Here{{}, Program.Functions[Index], {}};
    Paths AtEnd = walk(Here.Function.body(), Paths::start(), Here);
    Here.Returned.add(AtEnd);
    return Here;
  }

  Summary callee(uint32_t Symbol) {
    if (Summaries[Symbol])
      return *Summaries[Symbol];
    if (Program.Targets[Symbol].empty() || Depth > LinkedOutline::MaxDepth)
      return {Paths::unknown(), {}};
    // A recursive call reaches no need that the outer one does not.
    Summaries[Symbol] = {Paths::start(), {}};
    Summary Result;
    for (uint32_t Target : Program.Targets[Symbol]) {
      Summary One = summarize(Target);
      Result.Returned.add(One.Returned);
      Result.Exited.add(One.Exited);
    }
    return *(Summaries[Symbol] = Result);
  }

  Paths walk(const Step &S, Paths In, Frame &Here) {
    ++Depth;
    Children Parts(S);
    Paths Out = In;
    if (S.Kind == Op::Branch || S.Kind == Op::Try) {
      // A handler may take over before its body has done anything.
      if (S.Kind == Op::Branch)
        In = walk(Parts.take(), In, Here);
      Out = {};
      for (const Step &Arm : Parts)
        Out.add(walk(Arm, In, Here));
    } else {
      if (S.Kind == Op::Breakable)
        Here.Breaks.emplace_back();
      for (const Step &Part : Parts)
        Out = walk(Part, Out, Here);
      Out = applyOp(S, Out, Here);
    }
    --Depth;
    return Out;
  }

  Paths applyOp(const Step &S, Paths In, Frame &Here) {
    const Record &File = *Here.Function.File;
    switch (S.Kind) {
    case Op::Breakable:
      In.add(Here.Breaks.back());
      Here.Breaks.pop_back();
      return In;
    case Op::Break:
      Here.Breaks.rbegin()[S.Operand].add(In);
      return {};
    case Op::Return:
      Here.Returned.add(In);
      return {};
    case Op::Exit:
      if (S.Operand != static_cast<uint32_t>(Outline::Status::Failure))
        Here.Exited.add(In);
      return {};
    case Op::Throw:
      return {};
    case Op::Call: {
      Summary Callee = callee(Here.Function.Symbols[S.Operand]);
      Here.Exited.add(In.then(Callee.Exited));
      return In.then(Callee.Returned);
    }
    case Op::Opaque:
      return In.then(Paths::unknown());
    case Op::Launch:
      return In.then(Paths::launch(reach(File.Kernels[S.Operand].Needs)));
    case Op::HostNeed:
      return In.then({reach({&File.HostNeeds[S.Operand], 1}), Paths::None});
    default:
      return In;
    }
  }

  const LinkedOutline &Program;
  /// One for each bit of a NeedSet.
  std::vector<const Need *> Needs;
  NeedSet HasLocation = 0;
  std::vector<std::optional<Summary>> Summaries;
  std::vector<bool> Reached;
  unsigned Depth = 0;
};

} // namespace

std::vector<Need> needsOnEveryPath(const LinkedOutline &Program) {
  return Walker(Program).run();
}

} // namespace syclect
