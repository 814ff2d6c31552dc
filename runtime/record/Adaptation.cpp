// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Follows the device's answers through a program, to tell whether it adapts.
///
/// It adapts to a feature if the answer
///  - decides a test of which two outcomes carry on, one of them with work;
///  - goes into work, such as the size of a launch;
///  - goes where we cannot follow; or
///  - makes a function fail or throw, and the caller carries on.
/// A test with no work in it only propagates the answer to what it assigns or
/// returns. A limit that only sizes launches counts for those kernels alone.

#include "record/Effects.h"

#include <algorithm>
#include <bitset>
#include <deque>

namespace syclect {
namespace {

using Op = Outline::Op;
using Step = Outline::Step;

/// What a value depends on. Bit N stands for parameter N of the current
/// function, so each call is judged by its own arguments. Then come features.
using Answers = std::bitset<192>;
constexpr size_t FirstFeature = Outline::MaxParameters + 1;

/// Each step is visited a few times. A program that takes more is given up on.
constexpr size_t VisitsPerStep = 64;

bool addAll(Answers &Set, const Answers &More) {
  Answers Before = Set;
  return (Set |= More) != Before;
}

class Tracer {
public:
  explicit Tracer(const LinkedOutline &Program)
      : Program(Program), StepEffects(Program), Symbols(Program.Targets.size()),
        Queued(Program.Functions.size()) {}

  Tests run(ProgramBehavior &Result) {
    index();
    for (; !Pending.empty() && Fuel; Pending.pop_front())
      evaluate(Pending.front());
    Adapted |= Skipped & ~Fatal;
    for (const auto &[Name, Bit] : Features) {
      bool Adapts = !Fuel || Bit >= Adapted.size() || Adapted[Bit];
      bool IsLimit = Name == feature::WorkGroup || Name == feature::LocalMemory;
      bool IsLaunchedWith = false;
      for (const auto &[Kernel, Value] : Launches)
        if (Bit < Value.size() && Value[Bit]) {
          IsLaunchedWith = true;
          if (IsLimit)
            Result.SizedLaunches.emplace_back(
                Kernel.first - Program.Files.data(), Kernel.second, Name);
        }
      if (IsLimit && IsLaunchedWith && !Adapts)
        Result.OnlySizesLaunchesBy.emplace(Name);
      Adapts |= IsLaunchedWith;
      auto Add = [&](std::string_view Feature) {
        Result.AsksAbout.emplace(Feature);
        if (Adapts)
          Result.AdaptsTo.emplace(Feature);
      };
      if (Name != Outline::AnyFeature) {
        Add(Name);
        continue;
      }
      for (const Record &File : Program.Files)
        for (const KernelRecord &Kernel : File.Kernels)
          for (const Need &What : Kernel.Needs)
            if (!What.Failure && What.Feature != feature::Grid &&
                What.Feature != feature::FullWorkGroup &&
                What.Feature != feature::Lanes)
              Add(What.Feature);
    }
    // is_compatible asks about a required size too.
    if (Features.contains(Outline::AnyFeature))
      Result.OnlySizesLaunchesBy.clear();
    Tests Found;
    for (const auto &[Test, Value] : Tested)
      for (const auto &[Name, Bit] : Features)
        if (Bit < Value.size() && Value[Bit])
          Found[Name].insert(Test);
    return Found;
  }

private:
  struct Symbol {
    /// A variable's value or a function's result.
    Answers Value;
    Answers Thrown;
    std::vector<Answers> Arguments;
    /// The functions that call or read it.
    std::vector<uint32_t> Users;
  };

  /// What runs after a step: to the end of the function, and to the end of the
  /// innermost Breakable.
  struct Continuation {
    Effect ToFunctionEnd, ToBlockEnd;
  };

  void index() {
    for (uint32_t I = 0; I < Program.Functions.size(); ++I) {
      const LinkedOutline::Function &Function = Program.Functions[I];
      Fuel += VisitsPerStep * Function.body().Size;
      for (const Step &S : Function.Code->Body) {
        if (S.Kind == Op::Ask) {
          Features.try_emplace(Function.File->Code.Features[S.Operand],
                               FirstFeature + Features.size());
          enqueue({&I, 1});
        } else if (S.Kind == Op::Call || S.Kind == Op::Shared) {
          auto &Users = Symbols[Function.Symbols[S.Operand]].Users;
          if (Users.empty() || Users.back() != I)
            Users.push_back(I);
        }
      }
    }
  }

  void enqueue(std::span<const uint32_t> Functions) {
    spend(Functions.size());
    for (uint32_t Function : Functions)
      if (!Queued[Function]) {
        Queued[Function] = true;
        Pending.push_back(Function);
      }
  }

  bool spend(size_t Visits) { return Fuel -= std::min(Fuel, Visits); }
  const LinkedOutline::Function &here() { return Program.Functions[Current]; }
  Symbol &symbol(uint32_t InFile) { return Symbols[here().Symbols[InFile]]; }
  Effect effect(const Step &S) { return StepEffects.of(Current, S); }

  void evaluate(uint32_t Function) {
    Current = Function;
    Queued[Function] = false;
    spend(here().Code->Names.size());
    Parameters.assign(FirstFeature, {});
    Locals.clear();
    bool IsCalled = false;
    for (uint32_t Name : here().Code->Names) {
      IsCalled |= !symbol(Name).Users.empty();
      for (size_t I = 1; I < symbol(Name).Arguments.size(); ++I)
        if (addAll(Parameters[I], symbol(Name).Arguments[I]))
          Locals[I].set(I);
    }
    do {
      LocalsGrew = false;
      Control = Thrown = {};
      Effect End{Effect::ReturnsNothing};
      visit(here().body(), {End, End});
    } while (LocalsGrew && Fuel);

    const Answers &Result = Locals[Outline::ResultLocal];
    if (!IsCalled)
      Adapted |= resolve(Result);
    for (uint32_t Name : here().Code->Names) {
      bool ThrowsMore = addAll(symbol(Name).Thrown, resolve(Thrown));
      if (addAll(symbol(Name).Value, Result) || ThrowsMore)
        enqueue(symbol(Name).Users);
    }
  }

  static Answers substitute(const Answers &Value,
                            std::span<const Answers> Arguments) {
    Answers Result = Value >> FirstFeature << FirstFeature;
    for (size_t I = 1; I < Arguments.size() && Result != Value; ++I)
      if (Value[I])
        Result |= Arguments[I];
    return Result;
  }
  Answers resolve(const Answers &Value) const {
    return substitute(Value, Parameters);
  }

  void setLocal(uint32_t Number, const Answers &Value) {
    if (Value.any())
      LocalsGrew |= addAll(Locals[Number], Value);
  }

  Answers visit(const Step &S, Continuation After) {
    if (!spend(1))
      return {};
    switch (S.Kind) {
    case Op::Branch:
      return visitBranch(S, After);
    case Op::Try:
      return visitTry(S, After);
    case Op::Call:
      return visitCall(S, After);
    case Op::Breakable: {
      Answers Outer = Control;
      visitChildren(S, {After.ToFunctionEnd, {}});
      Control = Outer;
      return {};
    }
    default:
      return applyOp(S, visitChildren(S, After));
    }
  }

  Answers visitChildren(const Step &S, Continuation After) {
    if (S.Size == 1)
      return {};
    std::vector<std::pair<const Step *, Continuation>> Parts;
    for (const Step &Part : Children(S))
      Parts.push_back({&Part, {}});
    for (auto It = Parts.rbegin(); It != Parts.rend(); ++It) {
      It->second = After;
      Effect Own = effect(*It->first);
      After = {Own.then(After.ToFunctionEnd), Own.then(After.ToBlockEnd)};
    }
    Answers Value;
    for (const auto &[Part, Rest] : Parts)
      Value |= visit(*Part, Rest);
    return Value;
  }

  Answers applyOp(const Step &S, const Answers &Value) {
    switch (S.Kind) {
    case Op::All:
      return Value;
    case Op::Ask: {
      size_t Bit = Features[here().File->Code.Features[S.Operand]];
      return Bit < Value.size() ? Answers().set(Bit) : Answers();
    }
    case Op::Local: {
      auto Found = Locals.find(S.Operand);
      return Found == Locals.end() ? Answers() : Found->second;
    }
    case Op::Shared:
      return symbol(S.Operand).Value;
    case Op::SetLocal:
      setLocal(S.Operand, Value | Control);
      return Value;
    case Op::SetShared:
      setShared(S.Operand, resolve(Value | Control));
      return Value;
    case Op::Return:
      if (S.Operand != static_cast<uint32_t>(Outline::Status::Void))
        setLocal(Outline::ResultLocal, Value | Control);
      return {};
    case Op::Exit:
      Fatal |= resolve(Value | Control);
      return {};
    case Op::Throw:
      Thrown |= Control;
      return {};
    case Op::Work:
    case Op::Opaque:
      Adapted |= resolve(Value);
      return {};
    case Op::Launch:
      if (Answers Used = resolve(Value); Used.any())
        Launches[{here().File, S.Operand}] |= Used;
      return {};
    default:
      return {};
    }
  }

  void setShared(uint32_t InFile, const Answers &Value) {
    Symbol &Variable = symbol(InFile);
    if (addAll(Variable.Value, Value))
      enqueue(Variable.Users);
    // Its reader may be in a file that was built without the plugin.
    if (Variable.Users.empty() &&
        here().File->Code.Symbols[InFile] != Outline::Private)
      Adapted |= Value;
  }

  Answers visitCall(const Step &S, Continuation After) {
    Symbol &Callee = symbol(S.Operand);
    const auto &Targets = Program.Targets[here().Symbols[S.Operand]];
    std::vector<Answers> Arguments(1);
    for (const Step &Argument : Children(S)) {
      Answers Value = visit(Argument, After);
      size_t I = Arguments.size();
      if (Targets.empty() || I > Outline::MaxParameters) {
        Adapted |= resolve(Value);
        continue;
      }
      Arguments.push_back(Value);
      if (Value.none())
        continue;
      Callee.Arguments.resize(std::max(Callee.Arguments.size(), I + 1));
      if (addAll(Callee.Arguments[I], resolve(Value)))
        enqueue(Targets);
    }
    Thrown |= Callee.Thrown;
    if (Callee.Thrown.any())
      Tested[&S] |= Callee.Thrown;
    return substitute(Callee.Value, Arguments);
  }

  /// Records that the answers in Cause lead to Path, which gives up.
  void giveUp(const Answers &Cause, Effect Path) {
    if (Path.may(Effect::Throws))
      Thrown |= Cause;
    if (Path.may(Effect::Returns))
      setLocal(Outline::ResultLocal, Cause);
    else
      Fatal |= resolve(Cause);
  }

  /// Returns whether what the arms set or return depends on the test's answers.
  bool classifyTest(const Answers &Test, Children Arms, Effect Rest) {
    unsigned ContinuingArms = 0;
    Effect Continuing{0}, Failing{0};
    for (const Step &Arm : Arms) {
      Effect Path = effect(Arm).then(Rest);
      ContinuingArms += !Path.givesUp();
      (Path.givesUp() ? Failing : Continuing).add(Path);
    }
    if (ContinuingArms > 1) {
      if (Continuing.may(Effect::DoesWork))
        Adapted |= resolve(Test);
      return true;
    }
    giveUp(Test, Failing);
    if (Failing.may(Effect::Returns) && Continuing.may(Effect::DoesWork))
      Skipped |= resolve(Test);
    return Failing.may(Effect::Returns) && !Continuing.may(Effect::DoesWork);
  }

  Answers visitBranch(const Step &S, Continuation After) {
    Children Arms(S);
    Answers Value = visit(Arms.take(), After), Outer = Control;
    bool Jumps = false;
    if (Value.any()) {
      Tested[&S] |= resolve(Value);
      // Where one arm jumps away, what follows belongs to the others.
      bool LeavesFunction = false;
      for (const Step &Arm : Arms) {
        Effect Path = effect(Arm);
        Jumps |= !Path.may(Effect::FallsThrough);
        LeavesFunction |= !Path.may(Effect::FallsThrough) && !Path.Breaks;
      }
      Effect Rest = LeavesFunction ? After.ToFunctionEnd
                    : Jumps        ? After.ToBlockEnd
                                   : Effect();
      if (classifyTest(Value, Arms, Rest))
        Control |= Value;
    }
    for (const Step &Arm : Arms)
      Value |= visit(Arm, After);
    if (!Jumps)
      Control = Outer;
    return Value;
  }

  Answers visitTry(const Step &S, Continuation After) {
    Children Handlers(S);
    Answers Outer = std::exchange(Thrown, {});
    const Step &Body = Handlers.take();
    visit(Body, After);
    Answers Caught = std::exchange(Thrown, Outer);
    Answers OuterControl = Control;
    for (const Step &Handler : Handlers) {
      Effect Path = effect(Handler).then(After.ToFunctionEnd);
      if (Path.givesUp())
        giveUp(Caught, Path);
      else
        Adapted |= resolve(Caught);
      Control |= Caught;
      visit(Handler, After);
      Control = OuterControl;
    }
    return {};
  }

  const LinkedOutline &Program;
  Effects StepEffects;
  std::vector<Symbol> Symbols;
  std::map<std::string_view, size_t> Features;
  std::deque<uint32_t> Pending;
  std::vector<bool> Queued;
  size_t Fuel = 1;

  /// Skipped holds what makes a function fail instead of doing its work. That
  /// is adapting unless the answer also ends the program, as Fatal ones do.
  Answers Adapted, Skipped, Fatal;
  /// What goes into the launches of each record's kernels.
  std::map<std::pair<const Record *, uint32_t>, Answers> Launches;
  std::map<const Step *, Answers> Tested;

  uint32_t Current = 0;
  std::vector<Answers> Parameters;
  std::map<uint32_t, Answers> Locals;
  bool LocalsGrew = false;
  /// The control dependences of the current step, and of the function's throws.
  Answers Control, Thrown;
};

} // namespace

Tests traceAnswers(const LinkedOutline &Program, ProgramBehavior &Result) {
  return Tracer(Program).run(Result);
}

} // namespace syclect
