// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs for helpers that see one driver only.

#include "scan/DriverJob.h"

#include "scan/IcdLoader.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/System.h"
#include "support/Text.h"
#include "support/Wire.h"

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

std::chrono::seconds scanDeadline() {
  constexpr uint64_t Day = 86400;
  auto Wanted =
      parseDecimal(trim(variable("SYCLECT_SCAN_TIMEOUT").value_or("")));
  if (Wanted > 0U)
    return std::chrono::seconds(std::min(*Wanted, Day));
  // A driver that has to wake its GPUs takes seconds for each.
  return std::chrono::seconds(10 + 3 * vendorsOfUsableGpus().size());
}

Job helperJob(std::string_view Helper, const Stack &Software) {
  Job Task{.Arguments = {installedFile(Helper)}};
  for (const char *Variable : {"LD_PRELOAD", "OPENCL_LAYERS"})
    Task.Variables[Variable] = withoutOurLibrary(Variable);
  // A preloaded allocator would bring the system's libstdc++ along, where the
  // program finds its own.
  if (auto &Preloads = Task.Variables["LD_PRELOAD"];
      Preloads && !Software.CxxLibrary.empty() &&
      Software.CxxLibrary.find_first_of(" :") == std::string::npos)
    *Preloads += ":" + Software.CxxLibrary;
  // In case /etc/ld.so.preload or a system-wide layer file names us.
  Task.Variables["SYCLECT_POLICY"] = "off";
  // The survey has it from here, and its own helpers inherit it.
  if (!Software.OfferedDriver.empty() &&
      !variable("OCL_ICD_FILENAMES")
           .value_or("")
           .starts_with(Software.OfferedDriver))
    Task.Variables["OCL_ICD_FILENAMES"] =
        icdFileNamesWith(Software.OfferedDriver);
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

Job driverJob(std::string_view Helper, const DriverOrder &Order) {
  Job Task = helperJob(Helper, Order.Software);
  Task.Deadline = scanDeadline();
  Task.Input = toWire(Order);
  return Task;
}

DriverOrder orderFor(const Inventory &Machine, const Device &Target) {
  // Parts are numbered by their position; only roots are renumbered.
  std::vector<unsigned> Address{Target.Platform,
                                Machine.rootOf(Target).Position};
  Address.insert(Address.end(), Target.Path.begin() + 1, Target.Path.end());
  return {Machine.Software, Machine.Drivers.at(Target.Driver), Address};
}

Job deviceJob(std::string_view Helper, const Inventory &Machine,
              const Device &Target) {
  Job Task = helperJob(Helper, Machine.Software);
  // A mask that the program has set since the scan would renumber devices.
  for (std::string_view Mask : infoOf(Target.Api).Masks)
    Task.Variables[std::string(Mask)] = std::nullopt;
  for (const auto &[Mask, Value] : Machine.Masks)
    Task.Variables[Mask] = Value;
  return Task;
}

} // namespace syclect
