// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// narrowing: a result converted to a type that cannot hold it.

#include "checks/CheckContext.h"

#include <cmath>

using namespace clang;

namespace syclect::checks {
namespace {

/// What devices of today answer, in the descriptor's own unit.
struct Magnitude {
  StringRef Descriptor;
  double Value;
  StringRef InWords;
};

constexpr Magnitude Magnitudes[] = {
    {"global_mem_size", 0x1p37, "128 GiB"},
    {"free_memory", 0x1p37, "128 GiB"},
    {"max_mem_alloc_size", 0x1p36, "64 GiB"},
    {"local_mem_size", 0x1p17, "128 KiB"},
    {"max_work_group_size", 8192, "8192"},
    {"command_submit", 0x1p60, ""},
    {"command_start", 0x1p60, ""},
    {"command_end", 0x1p60, ""},
};

bool isTimestamp(const Query &Asked) {
  return Asked.What->family() == "event_profiling";
}

bool loses(const CastExpr *Cast, const Query &Asked, double Largest,
           const ASTContext &AST) {
  const QualType To = Cast->getType();
  switch (Cast->getCastKind()) {
  case CK_IntegralToFloating:
  case CK_FloatingCast:
    return isTimestamp(Asked) && AST.getTypeSize(To) < 64;
  case CK_IntegralCast:
  case CK_FloatingToIntegral:
    return AST.getIntWidth(To) < 64 &&
           Largest >
               std::exp2(AST.getIntWidth(To) -
                         (To->isSignedIntegerOrEnumerationType() ? 1 : 0));
  default:
    return false;
  }
}

void reportLoss(CheckContext &File, const Query &Asked, const Magnitude &Size,
                const TrackedValue &Wide, QualType To) {
  const std::string Type =
      "'" + To.getUnqualifiedType().getAsString(File.AST.getPrintingPolicy()) +
      "'";
  const std::string Fault =
      isTimestamp(Asked)
          ? " is a timestamp with more digits than " + Type +
                " keeps; subtract two as 'std::uint64_t', then convert"
          : " can be " + Size.InWords.str() + ", which overflows " + Type +
                "; keep it in a 'std::uint64_t'";
  Finding &Found =
      File.report(Check::Narrowing, Asked, Wide, quotedName(Asked) + Fault);
  // Not safe: the variable may go on to a printf or to std::min.
  const auto *Variable = dyn_cast_or_null<VarDecl>(
      File.Code.initialisedBy(File.Code.useOf(Wide.Value).Operand));
  if (Variable && Variable->getTypeSourceInfo() &&
      Variable->getInit()->IgnoreImpCasts() == Wide.Value)
    Found.note(Variable->getLocation(), "widen the variable",
               {File.Edit.replace(
                   Variable->getTypeSourceInfo()->getTypeLoc().getSourceRange(),
                   "std::uint64_t")});
}

void checkConversions(CheckContext &File, const Query &Asked,
                      const Magnitude &Size) {
  for (const TrackedValue &Wide :
       follow(File, {Asked.Call}, {.Scaled = true, .Untested = true})) {
    // A copy that is narrow already was reported where it became so.
    const QualType From = Wide.Value->getType();
    if (!From->isArithmeticType() || File.AST.getTypeSize(From) < 64)
      continue;
    const Expr *Last = File.Code.useOf(Wide.Value).Operand;
    for (const Stmt *S = Wide.Value; S && S != Last;) {
      S = File.Code.parentOf(S);
      const auto *Cast = dyn_cast_or_null<CastExpr>(S);
      if (Cast && loses(Cast, Asked, Size.Value * Wide.Scale, File.AST)) {
        reportLoss(File, Asked, Size, Wide, Cast->getType());
        break;
      }
    }
  }
}

} // namespace

void checkNarrowing(CheckContext &File) {
  for (const Query &Asked : File.Code.Queries)
    for (const Magnitude &Size : Magnitudes)
      if (Asked.What && StringRef(Asked.What->Name) == Size.Descriptor)
        checkConversions(File, Asked, Size);
}

} // namespace syclect::checks
