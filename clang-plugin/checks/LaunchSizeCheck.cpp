// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// launch-size: the device's limit, taken for a size that a kernel can have.

#include "ast/Guard.h"
#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

void reportLaunch(CheckContext &File, const Answer &Limit,
                  const TrackedValue &Size, ArrayRef<TrackedValue> Uses,
                  const Twine &Fault) {
  // A launch that is allowed to fail, or that follows a test of the kernel's
  // own limit, is deliberate.
  const auto IsDeliberate = [&](const Expr *E) {
    return File.Tested.isCaught(E) ||
           Guard(File, {.OtherQuestions = {"work_group_size"}})
               .isTestedBefore(E);
  };
  const auto IsRisked = [&](const TrackedValue &Range) {
    return !IsDeliberate(Range.Value) &&
           llvm::none_of(Range.Calls, IsDeliberate);
  };
  if (IsRisked(Size) && llvm::any_of(Uses, IsRisked))
    File.report(Check::LaunchSize, Limit, Size,
                Limit.Name + Fault +
                    "; limit the local size by the kernel's "
                    "'info::kernel_device_specific::work_group_size'");
}

constexpr StringRef ProductIsTooLarge =
    " limits each dimension alone, and their product is more than a "
    "work-group can hold";

void checkNumber(CheckContext &File, const Answer &Limit,
                 const TrackedValue &Number) {
  const auto Copies =
      follow(File, Number, {.Untested = true, .IgnoresProblemSize = true});
  for (const Extent &Local : localExtentsAmong(File, Copies))
    reportLaunch(File, Limit, Local.Number, Local.Uses,
                 !Local.Position && Local.Dimensions > 1
                     ? ProductIsTooLarge
                     : " is the device's limit, and a kernel's may be lower");
}

void checkRange(CheckContext &File, const Answer &Limits) {
  const auto Ranges = follow(File, Limits.Source);
  for (const TrackedValue &Range : Ranges)
    if (isLocalRange(File.Code, Range.Value))
      reportLaunch(File, Limits, Range, Range, ProductIsTooLarge);
  for (const Element &Limit : elementsOf(File, Ranges))
    checkNumber(File, Limits, Limit.Found);
}

} // namespace

void checkLaunchSize(CheckContext &File) {
  for (const Answer &Limit : File.Answers)
    if (Limit.What->Name == "max_work_group_size" && Limit.Source.Scale == 1)
      checkNumber(File, Limit, Limit.Source);
  for (const Query &Asked : File.Code.Queries)
    if (Asked.asks("device", "max_work_item_sizes") && Asked.dimensions() > 1)
      checkRange(File, Answer::to(Asked));
}

} // namespace syclect::checks
