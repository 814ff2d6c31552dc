// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "VerifyBaseline.h"
#include "stacks/KernelNames.h"
#include "support/Files.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace syclect::tool {

Expected<VerifyBaseline> VerifyBaseline::read(const std::string &Path) {
  using Json = nlohmann::ordered_json;
  Expected<std::string> Text = readFile(Path, 256 << 20);
  if (!Text)
    return Text.error();

  VerifyBaseline Result;
  auto AddProgram = [&](const Json &Report) {
    KnownProblems &Known =
        Result.ByProgram[fileNameOf(Report.value("program", ""))];
    for (const Json &Gpu : Report.at("gpus"))
      for (const Json &Each : Gpu.at("problems"))
        if (Each.at("fatal").get<bool>())
          Known.emplace(Gpu.at("name"),
                        Each.at("kernel").is_null()
                            ? ""
                            : withoutNoise(Each.at("kernel")),
                        Each.at("problem"));
  };
  auto IsShallow = [](int Depth, auto, auto &) {
    return Depth < 16
               ? true
               : throw std::length_error("it is nested over 16 levels deep");
  };
  try {
    const Json Earlier = Json::parse(*Text, IsShallow);
    if (Earlier.contains("programs"))
      std::ranges::for_each(Earlier["programs"], AddProgram);
    else
      AddProgram(Earlier);
    return Result;
  } catch (const std::exception &Failure) {
    return Error{fmt::format(
        "{} is not what 'syclect verify --on NAME --json' prints: {}",
        printable(Path), printable(Failure.what()))};
  }
}

KnownProblems VerifyBaseline::of(const std::string &Program,
                                 bool IsOnlyProgram) const {
  auto Found = IsOnlyProgram && ByProgram.size() == 1
                   ? ByProgram.begin()
                   : ByProgram.find(fileNameOf(Program));
  return Found == ByProgram.end() ? KnownProblems() : Found->second;
}

} // namespace syclect::tool
