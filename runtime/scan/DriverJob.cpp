// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for helpers that see one driver only.

#include "scan/DriverJob.h"

#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/System.h"
#include "support/Text.h"

#include <algorithm>

namespace syclect {

std::optional<std::string> withoutOurLibrary(std::string_view Variable) {
  std::string List = variable(Variable).value_or("");
  if (Variable == "LD_PRELOAD")
    std::ranges::replace(List, ' ', ':');
  std::vector<std::string> Others;
  for (std::string_view Entry : split(List, ':'))
    if (!Entry.empty() && !fileNameOf(Entry).starts_with("libsyclect"))
      Others.emplace_back(Entry);
  if (Others.empty())
    return std::nullopt;
  return join(Others, ":");
}

std::string apiLibrary(const Stack &Software, const Driver &Source) {
  if (Source.Api == Backend::OpenCL)
    return Software.OpenCLLoader.empty() ? "libOpenCL.so.1"
                                         : Software.OpenCLLoader;
  if (Source.Api == Backend::LevelZero)
    return Software.LevelZeroLoader.empty() ? "libze_loader.so.1"
                                            : Software.LevelZeroLoader;
  return Source.Library;
}

std::chrono::seconds scanDeadline() {
  constexpr uint64_t Day = 86400;
  auto Wanted =
      parseDecimal(trim(variable("SYCLECT_SCAN_TIMEOUT").value_or("")));
  if (Wanted > 0U)
    return std::chrono::seconds(std::min(*Wanted, Day));
  // A driver that has to wake its GPUs takes seconds for each.
  auto Gpus = std::ranges::count_if(deviceNodes(), [](const std::string &Path) {
    std::string Name = fileNameOf(Path);
    return Name.starts_with("renderD") ||
           (Name.starts_with("nvidia") && parseDecimal(Name.substr(6)));
  });
  return std::chrono::seconds(10 + 3 * Gpus);
}

Job helperJob(std::string_view Helper, const Stack &Software) {
  Job Task{.Arguments = {installedFile(Helper)}};
  for (const char *Variable : {"LD_PRELOAD", "OPENCL_LAYERS"})
    Task.Variables[Variable] = withoutOurLibrary(Variable);
  // In case /etc/ld.so.preload or a system-wide layer file names us.
  Task.Variables["SYCLECT_POLICY"] = "off";
  if (!Software.SearchPath.empty()) {
    // DT_RPATH is searched before LD_LIBRARY_PATH.
    std::vector<std::string> Folders = Software.SearchPath;
    if (std::string Users = variable("LD_LIBRARY_PATH").value_or("");
        !Users.empty())
      Folders.push_back(Users);
    Task.Variables["LD_LIBRARY_PATH"] = join(Folders, ":");
  }
  return Task;
}

static Job jobAt(std::string_view Helper, const Stack &Software,
                 const Driver &Source, const std::string &Address) {
  Job Task = helperJob(Helper, Software);
  Task.Deadline = scanDeadline();
  Task.Arguments.insert(Task.Arguments.end(),
                        {std::string(nameOf(Source.Api)), Source.Library,
                         apiLibrary(Software, Source), Software.CxxLibrary,
                         Address});
  if (Source.Api == Backend::OpenCL) {
    // ocl-icd loads the library that the first names. For Khronos's loader that
    // is a folder which cannot be read, and it loads the second.
    Task.Variables["OCL_ICD_VENDORS"] = Source.Library;
    Task.Variables["OCL_ICD_FILENAMES"] = Source.Library;
    Task.Variables["OCL_ICD_PLATFORM_SORT"] = "none";
  } else if (Source.Api == Backend::LevelZero) {
    Task.Variables["ZE_ENABLE_ALT_DRIVERS"] = Source.Library;
  }
  return Task;
}

Job driverJob(std::string_view Helper, const Stack &Software,
              const Driver &Source) {
  return jobAt(Helper, Software, Source, "");
}

Job deviceJob(std::string_view Helper, const Inventory &Machine,
              const Device &Target) {
  auto Root = std::ranges::find_if(Machine.Devices, [&](const Device &Other) {
    return Other.Api == Target.Api && Other.Path.at(0) == Target.Path.at(0);
  });
  // Parts are numbered by their position; only roots are renumbered.
  std::vector<std::string> Address{std::to_string(Target.Platform)};
  if (Root != Machine.Devices.end())
    Address.push_back(std::to_string(Root->Position));
  for (size_t Level = 1; Level < Target.Path.size(); ++Level)
    Address.push_back(std::to_string(Target.Path[Level]));
  return jobAt(Helper, Machine.Software, Machine.Drivers.at(Target.Driver),
               join(Address, "."));
}

} // namespace syclect
