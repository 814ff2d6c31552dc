// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/LaunchesAtLimit.h"

#include "ast/Guard.h"

using namespace clang;

namespace syclect::ast {

LaunchesAtLimit::LaunchesAtLimit(const AnalyzedFile &File,
                                 std::vector<Answer> Known)
    : File(File), All(std::move(Known)) {
  for (const Query &Asked : File.Code.Queries)
    if (Asked.asks("device", "max_work_item_sizes"))
      All.push_back(Answer::to(Asked));
  if (llvm::any_of(All, std::mem_fn(&Answer::isLimitOfWorkGroups)))
    for (const Answer &Each : All)
      Answers[Each.Source.Value] = &Each;
}

std::vector<RangeBounds> LaunchesAtLimit::waysTo(const Expr *Local) const {
  if (Answers.empty() || !Local || !dimensionsOf(Local->getType()))
    return {};
  const auto IsDeliberate = [&](const Expr *E) {
    return E && (File.Tested.isCaught(E) ||
                 Guard(File, {.OtherQuestions = {"work_group_size"}})
                     .isTestedBefore(E));
  };
  std::vector<RangeBounds> Ways = boundsOfRange(File, Answers, Local);
  std::erase_if(Ways, [&](const RangeBounds &Size) {
    const Bound Items = productOf(Size.Extents);
    return Items.FromLimit <= LargestChosenSize || !Items.WasUsers ||
           IsDeliberate(Local) || IsDeliberate(Items.Used) ||
           llvm::any_of(Size.Through, IsDeliberate);
  });
  return Ways;
}

} // namespace syclect::ast
