// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect env: the plan as real variables.

#include "Machine.h"
#include "Output.h"
#include "Session.h"
#include "scan/IcdLoader.h"
#include "scan/LevelZeroLoader.h"
#include "stacks/AdaptiveCpp.h"
#include "steer/Steering.h"
#include "support/Environment.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace syclect::tool {

/// An absent value unsets the variable.
using Variables = std::map<std::string, std::optional<std::string>>;

static Variables variablesFor(const Session &Known, const Steering &Steer,
                              bool MayBeAnyProgram) {
  Variables Result;
  if (Steer.Selector)
    Result["ONEAPI_DEVICE_SELECTOR"] = Steer.Selector;
  if (Steer.Selector && Known.Wishes.LegacyFilter)
    Result["SYCL_DEVICE_FILTER"] = std::nullopt;
  for (const auto &[Api, Mask] : Steer.Masks)
    Result[std::string(maskVariableOf(Api))] = Mask;
  if (std::optional<std::string> Drivers = levelZeroDriverList(Known.Machine))
    Result[LevelZeroDriversVariable] = Drivers;
  const Stack &Software = Known.Machine.Software;
  if (!Software.OfferedDriver.empty() && !Steer.StandsAside)
    Result["OCL_ICD_FILENAMES"] = icdFileNamesWith(Software.OfferedDriver);
  // A Python program may import pyopencl or CuPy beside its SYCL packages.
  MayBeAnyProgram |= !Software.PythonEnvironment.empty();
  if (Steer.StandsAside || (Software.ReadsSelector && !MayBeAnyProgram))
    return Result;

  if (std::optional<std::string> Mask = adaptiveCppMask(Known.Wishes))
    Result[AdaptiveCppMaskVariable] = *Mask;
  // The layer reads the selector for programs that do not.
  std::string Layer = installedFile(OurLibrary);
  std::string Users = variable("OPENCL_LAYERS").value_or("");
  if (Steer.UsesLayer && std::ranges::count(split(Users, ':'), Layer) == 0)
    Result["OPENCL_LAYERS"] = Layer + (Users.empty() ? "" : ":" + Users);
  return Result;
}

int env(const EnvOptions &Options) {
  Expected<Session> Known = openSession(Options.Machine);
  if (!Known)
    return fail(Known.error());
  tellEnvironment(Options.Machine, Known->Machine);
  Plan Decision = Known->plan();
  Steering Steer = steerByEnvironment(Known->Machine, Decision);
  Variables Result;
  if (Known->Wishes.Mode != Policy::Off) {
    Result = variablesFor(*Known, Steer, Options.Machine.Program.empty());
    if (!Steer.StandsAside)
      std::ranges::for_each(Decision.Messages, tell);
    std::ranges::for_each(Steer.Warnings, tell);
  }

  if (Options.Json) {
    auto Members = nlohmann::ordered_json::object();
    for (const auto &[Name, Value] : Result)
      Members[Name] = orNull(Value);
    printJson({{"variables", Members}});
  } else {
    for (const auto &[Name, Value] : Result)
      if (Value)
        fmt::print("export {}={}\n", Name, shellQuote(*Value));
      else
        fmt::print("unset {}\n", Name);
  }
  return exitCodeOf(Decision);
}

} // namespace syclect::tool
