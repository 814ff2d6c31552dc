// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The rules that an outline obeys.

#include "record/Outline.h"

namespace syclect {
namespace {

using Op = Outline::Op;

struct Validator {
  const Outline &Code;
  size_t Kernels, HostNeeds;

  bool hasValidOperand(const Outline::Step &Step, unsigned Breakables) const {
    switch (Step.Kind) {
    case Op::Branch:
    case Op::Try:
      return Step.Size > 1;
    case Op::Break:
      return Step.Operand < Breakables;
    case Op::Call:
    case Op::Shared:
    case Op::SetShared:
      return Step.Operand < Code.Symbols.size();
    case Op::Launch:
      return Step.Operand < Kernels;
    case Op::HostNeed:
      return Step.Operand < HostNeeds;
    case Op::Ask:
      return Step.Operand < Code.Features.size();
    case Op::Local:
    case Op::SetLocal:
      return Step.Operand < Outline::MaxLocals;
    default:
      return true;
    }
  }

  bool isTree(const Outline::Step &Step, unsigned Depth,
              unsigned Breakables) const {
    if (Depth > Outline::MaxDepth || !hasValidOperand(Step, Breakables))
      return false;
    Breakables += Step.Kind == Op::Breakable;
    for (uint32_t At = 1; At < Step.Size;) {
      const Outline::Step &Child = (&Step)[At];
      if (Child.Size == 0 || Child.Size > Step.Size - At ||
          !isTree(Child, Depth + 1, Breakables))
        return false;
      At += Child.Size;
    }
    return true;
  }
};

} // namespace

bool isWellFormed(const Outline &Code, size_t Kernels, size_t HostNeeds) {
  Validator Rules{Code, Kernels, HostNeeds};
  for (const auto &[Kind, Names, Body] : Code.Functions) {
    if (Names.empty() || Body.empty() || Body[0].Size != Body.size() ||
        !Rules.isTree(Body[0], 1, 0))
      return false;
    for (uint32_t Name : Names)
      if (Name >= Code.Symbols.size())
        return false;
  }
  return true;
}

} // namespace syclect
