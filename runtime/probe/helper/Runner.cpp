// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The words for what goes wrong in a driver.

#include "probe/helper/Runner.h"

#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

/// OpenCL's errors are negative, CUDA's small, and Level Zero's are known in
/// hexadecimal.
static std::string spell(int Status) {
  return Status > 0xffff ? fmt::format("{:#x}", Status)
                         : std::to_string(Status);
}

/// That says nothing of the kernel, and so must not be kept as a result.
static void throwIfOutOfMemory(int Status) {
  constexpr std::array Codes{/*OpenCL*/ -4, -6, /*CUDA*/ 2,
                             /*Level Zero*/ 0x70000002, 0x70000003};
  if (std::ranges::count(Codes, Status))
    throw std::runtime_error("the driver is out of memory");
}

void checkStatus(int Status, std::string_view Function) {
  throwIfOutOfMemory(Status);
  if (Status != 0)
    throw KernelFault(
        fmt::format("{} fails with error {}", Function, spell(Status)));
}

void throwBuildFault(int Status, std::string_view Log) {
  throwIfOutOfMemory(Status);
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
