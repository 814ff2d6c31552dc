// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The profiles of GPUs.

#include "verify/Profiles.h"

#include "model/MachineFile.h"
#include "selector/Mistake.h"
#include "stacks/Architecture.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace syclect {

static Expected<std::vector<Profile>> allProfiles() {
  std::string Path = installedFile("share/syclect/gpus.json");
  Expected<std::string> Text = readFile(Path, MaxMachineFileSize);
  if (!Text)
    return Text.error();
  Expected<Inventory> Known = parseMachineFile(*Text);
  if (!Known)
    return Error{printable(Path) + ": " + Known.error().Message};
  std::vector<Profile> All;
  for (Device &Gpu : Known->Devices) {
    addDerivedAspects(Gpu);
    All.push_back({std::move(Gpu)});
  }
  auto Document = nlohmann::ordered_json::parse(*Text);
  for (size_t I = 0; I < All.size(); ++I)
    All[I].Source = Document["devices"][I].value("source", "");
  return All;
}

/// "intel", which starts the name of the model.
static std::string vendorOf(const Profile &Each) {
  return lower(split(Each.Gpu.Name, ' ')[0]);
}

Expected<std::vector<Profile>> profilesNamed(std::string_view List) {
  Expected<std::vector<Profile>> All = allProfiles();
  if (!All)
    return All;
  std::vector<std::string> Known;
  for (const Profile &Each : *All)
    Known.push_back(Each.Gpu.Id);
  for (const Profile &Each : *All)
    if (std::ranges::count(Known, vendorOf(Each)) == 0)
      Known.push_back(vendorOf(Each));
  const std::vector<std::string_view> Names(Known.begin(), Known.end());
  std::string Choices = "choose from " + join(Known, ", ") + " or all";

  std::vector<Profile> Chosen;
  for (std::string_view Item : split(List, ',')) {
    std::string Name = lower(trim(Item));
    std::ranges::replace_if(
        Name, [](char C) { return C == '_' || C == ' '; }, '-');
    if (!Name.empty() && Name != "all" && std::ranges::count(Names, Name) == 0)
      return Error{fmt::format("no GPU is named {}; {}", quote(trim(Item)),
                               suggest(Name, Names, Choices))};
    for (const Profile &Each : *All)
      if ((Name == "all" || Name == Each.Gpu.Id || Name == vendorOf(Each)) &&
          std::ranges::none_of(Chosen, [&](const Profile &Other) {
            return Other.Gpu.Id == Each.Gpu.Id;
          }))
        Chosen.push_back(Each);
  }
  if (Chosen.empty())
    return Error{"no GPU is named; " + Choices};
  return Chosen;
}

} // namespace syclect
