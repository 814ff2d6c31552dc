// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How a piece of an outline can end, and whether it does any work on the way.

#ifndef SYCLECT_RECORD_EFFECTS_H
#define SYCLECT_RECORD_EFFECTS_H

#include "record/LinkedOutline.h"

namespace syclect {

struct Effect {
  enum : uint16_t {
    FallsThrough = 1 << 0,
    ReturnsNothing = 1 << 1,
    ReturnsValue = 1 << 2,
    ReturnsFailure = 1 << 3,
    Exits = 1 << 4,
    ExitsWithFailure = 1 << 5,
    Throws = 1 << 6,
    DoesWork = 1 << 7,
    SetsShared = 1 << 8,
    Returns = ReturnsNothing | ReturnsValue | ReturnsFailure,
    ExitsOrThrows = Exits | ExitsWithFailure | Throws,
  };
  uint16_t Bits = FallsThrough;
  /// Bit N is for a Break with the operand N.
  uint64_t Breaks = 0;

  bool may(unsigned Any) const { return Bits & Any; }
  void add(Effect Other) {
    Bits |= Other.Bits;
    Breaks |= Other.Breaks;
  }
  Effect then(Effect Next) const {
    if (!may(FallsThrough))
      return *this;
    Next.add({static_cast<uint16_t>(Bits & ~FallsThrough), Breaks});
    return Next;
  }

  /// It can only fail, or stop without having done anything.
  bool givesUp() const {
    return !may(FallsThrough | ReturnsNothing) && !Breaks &&
           !(may(DoesWork) && may(ReturnsValue | Exits));
  }
};

/// Works out the effects of a function's steps when first asked for one.
class Effects {
public:
  explicit Effects(const LinkedOutline &Program)
      : Program(Program), OfSteps(Program.Functions.size()),
        OfCalls(Program.Targets.size()) {}

  Effect of(uint32_t Function, const Outline::Step &S);

private:
  Effect compute(uint32_t Function, const Outline::Step &S);
  Effect own(uint32_t Function, const Outline::Step &S);
  Effect ofCall(uint32_t Symbol);

  const LinkedOutline &Program;
  std::vector<std::vector<Effect>> OfSteps;
  std::vector<std::optional<Effect>> OfCalls;
  unsigned Depth = 0;
};

} // namespace syclect

#endif
