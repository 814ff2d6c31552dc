// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What a process will ask of its device.

#include "model/Workload.h"

#include "support/Text.h"

namespace syclect {

std::string describe(const CodeTargets &Targets) {
  std::set<std::string> Names;
  for (const CodeTarget &Each : Targets)
    Names.insert(
        printable(Each.Architecture.empty() ? Each.Triple : Each.Architecture));
  return listAtMost(8, {Names.begin(), Names.end()});
}

} // namespace syclect
