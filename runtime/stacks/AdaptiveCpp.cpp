// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What is known of AdaptiveCpp, from its sources.

#include "stacks/AdaptiveCpp.h"

#include "support/Environment.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {

bool isAdaptiveCppRuntime(std::string_view Name) {
  return Name.starts_with("libacpp-rt") || Name.starts_with("libhipSYCL-rt");
}

std::string adaptiveCppAdapterName(Backend Api) {
  return fmt::format("hipSYCL/librt-backend-{}.so",
                     infoOf(Api).AdaptiveCppName);
}

std::optional<std::string>
narrowAdaptiveCppMask(const std::function<bool(Backend)> &IsOpen) {
  if (std::ranges::all_of(ScannedBackends, IsOpen))
    return std::nullopt;
  std::string Users = variable(AdaptiveCppMaskVariable).value_or("");
  // AdaptiveCpp always keeps omp, and an empty mask would keep everything.
  std::vector<std::string> Entries{"omp"};
  for (Backend Api : ScannedBackends) {
    std::string_view Name = infoOf(Api).AdaptiveCppName;
    for (std::string_view Entry : split(Users.empty() ? Name : Users, ';'))
      if (std::string Named = lower(split(Entry, ':')[0]);
          IsOpen(Api) && (Named == Name || Named == nameOf(Api)))
        Entries.emplace_back(Entry);
  }
  return join(Entries, ";");
}

std::vector<std::string> adaptiveCppLister(const std::string &RuntimeLibrary) {
  return {folderOf(folderOf(RuntimeLibrary)) + "/bin/acpp-info", "-l"};
}

std::vector<Device> parseAdaptiveCppList(std::string_view Output) {
  constexpr std::string_view DevicePrefix = "Found device: ";
  std::vector<Device> Devices;
  std::optional<Backend> Current;
  for (std::string_view Line : split(Output, '\n')) {
    Line = trim(Line);
    if (Line.starts_with("Loaded backend")) {
      Current.reset();
      for (Backend Api : ScannedBackends)
        if (Line.ends_with(infoOf(Api).Title))
          Current = Api;
    } else if (Current && Line.starts_with(DevicePrefix)) {
      Devices.push_back(
          {.Api = *Current,
           .Name = std::string(Line.substr(DevicePrefix.size()))});
    }
  }
  return Devices;
}

} // namespace syclect
