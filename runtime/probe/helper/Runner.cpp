// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The words for what goes wrong in a driver.

#include "probe/helper/Runner.h"

#include "model/Text.h"

#include <fmt/core.h>

namespace syclect {

/// OpenCL's errors are negative, CUDA's small, and Level Zero's are known in
/// hexadecimal.
static std::string spell(int Status) {
  return Status > 0xffff ? fmt::format("{:#x}", Status)
                         : std::to_string(Status);
}

void checkStatus(int Status, std::string_view Function) {
  if (Status != 0)
    throw KernelFault(
        fmt::format("{} fails with error {}", Function, spell(Status)));
}

void throwBuildFault(int Status, std::string_view Log) {
  constexpr size_t Longest = 160;
  std::string_view Cause;
  for (std::string_view Line : split(Log.substr(0, Log.find('\0')), '\n')) {
    if (!trim(Line).empty())
      Cause = trim(Line);
    if (lower(Line).find("error") != std::string::npos)
      break;
  }
  // The paths in it are those of the driver's temporary files.
  std::vector<std::string> Words;
  for (std::string_view Word : split(Cause, ' '))
    if (!Word.empty() && Word.find('/') == std::string_view::npos)
      Words.emplace_back(Word);
  if (Words.empty())
    Words = {"error", spell(Status)};
  throw KernelFault(
      fmt::format("it does not build ({})",
                  printable(join(Words, " ").substr(0, Longest))));
}

} // namespace syclect
