// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// launch-size: the device's limit, taken for a size that a kernel can have.

#include "ast/Guard.h"
#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

void reportLaunch(CheckContext &File, const Query &Asked,
                  const TrackedValue &Size, const Twine &Fault) {
  // A launch that is allowed to fail, or that follows a test of the kernel's
  // own limit, is deliberate.
  const auto IsDeliberate = [&](const Expr *E) {
    return File.Tested.isCaught(E) ||
           Guard(File, {.OtherQuestions = {"work_group_size"}})
               .isTestedBefore(E);
  };
  if (!IsDeliberate(Size.Value) && llvm::none_of(Size.Calls, IsDeliberate))
    File.report(Check::LaunchSize, Asked, Size,
                quotedName(Asked) + Fault +
                    "; limit the local size by the kernel's "
                    "'info::kernel_device_specific::work_group_size'");
}

void checkNumber(CheckContext &File, const Query &Asked,
                 const TrackedValue &Limit) {
  for (const Extent &Local :
       localExtentsAmong(File, follow(File, Limit, {.Untested = true})))
    reportLaunch(File, Asked, Local.Number,
                 " is the device's limit, and a kernel's may be lower");
}

void checkRange(CheckContext &File, const Query &Asked) {
  const auto Ranges = follow(File, {Asked.Call});
  for (const TrackedValue &Range : Ranges)
    if (isLocalRange(File.Code, Range.Value))
      reportLaunch(
          File, Asked, Range,
          " limits each dimension alone, and their product is more than a "
          "work-group can hold");
  for (const Element &Limit : elementsOf(File, Ranges))
    checkNumber(File, Asked, Limit.Found);
}

} // namespace

void checkLaunchSize(CheckContext &File) {
  for (const Query &Asked : File.Code.Queries)
    if (Asked.asks("device", "max_work_group_size"))
      checkNumber(File, Asked, {Asked.Call});
    else if (Asked.asks("device", "max_work_item_sizes") &&
             Asked.dimensions() > 1)
      checkRange(File, Asked);
}

} // namespace syclect::checks
