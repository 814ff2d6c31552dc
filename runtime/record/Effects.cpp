// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How a piece of an outline can end, and whether it does any work on the way.

#include "record/Effects.h"

namespace syclect {

using Op = Outline::Op;
using Status = Outline::Status;

Effect Effects::of(uint32_t Function, const Outline::Step &S) {
  const Outline::Step &Body = Program.Functions[Function].body();
  if (OfSteps[Function].empty()) {
    OfSteps[Function].resize(Body.Size);
    compute(Function, Body);
  }
  return OfSteps[Function][&S - &Body];
}

Effect Effects::compute(uint32_t Function, const Outline::Step &S) {
  ++Depth;
  Children Parts(S);
  Effect Result;
  if (S.Kind == Op::Branch || S.Kind == Op::Try) {
    Effect First = compute(Function, Parts.take()), Others{0};
    for (const Outline::Step &Arm : Parts)
      Others.add(compute(Function, Arm));
    if (S.Kind == Op::Branch) {
      Result = First.then(Others);
    } else {
      Result = First;
      Result.Bits &= ~Effect::Throws;
      Result.add(Others);
    }
  } else {
    for (const Outline::Step &Part : Parts)
      Result = Result.then(compute(Function, Part));
    Result = Result.then(own(Function, S));
  }
  if (S.Kind == Op::Breakable) {
    Result.Bits |= Result.Breaks & 1 ? Effect::FallsThrough : 0;
    Result.Breaks >>= 1;
  }
  --Depth;
  return OfSteps[Function][&S - &Program.Functions[Function].body()] = Result;
}

Effect Effects::own(uint32_t Function, const Outline::Step &S) {
  auto Is = [&](Status Kind) {
    return S.Operand == static_cast<uint32_t>(Kind);
  };
  switch (S.Kind) {
  case Op::Break:
    return {0, uint64_t{1} << S.Operand};
  case Op::Return:
    return {Is(Status::Void)      ? Effect::ReturnsNothing
            : Is(Status::Failure) ? Effect::ReturnsFailure
                                  : Effect::ReturnsValue};
  case Op::Exit:
    return {Is(Status::Failure) ? Effect::ExitsWithFailure : Effect::Exits};
  case Op::Throw:
    return {Effect::Throws};
  case Op::Call:
    return ofCall(Program.Functions[Function].Symbols[S.Operand]);
  case Op::Work:
  case Op::Opaque:
  case Op::Launch:
    return {Effect::FallsThrough | Effect::DoesWork};
  case Op::SetShared:
    return {Effect::FallsThrough | Effect::SetsShared};
  default:
    return {};
  }
}

Effect Effects::ofCall(uint32_t Symbol) {
  if (OfCalls[Symbol])
    return *OfCalls[Symbol];
  Effect Unknown{Effect::FallsThrough | Effect::DoesWork};
  if (Program.Targets[Symbol].empty() || Depth > LinkedOutline::MaxDepth)
    return Unknown;
  OfCalls[Symbol] = Unknown;
  Effect Body{0};
  for (uint32_t Target : Program.Targets[Symbol])
    Body.add(of(Target, Program.Functions[Target].body()));

  // Changing state that outlives the call is work, seen from the caller.
  Effect Result{static_cast<uint16_t>(Body.Bits & Effect::ExitsOrThrows)};
  if (Body.may(Effect::FallsThrough | Effect::Returns))
    Result.Bits |= Effect::FallsThrough;
  if (Body.may(Effect::DoesWork | Effect::SetsShared))
    Result.Bits |= Effect::DoesWork;
  return *(OfCalls[Symbol] = Result);
}

} // namespace syclect
