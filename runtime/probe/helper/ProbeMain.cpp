// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// libexec/syclect-probe: builds kernels on one device. The device is in the
/// job's input. The arguments are one of
///
///     run IMAGE WIDEST-GROUP      an embedded kernel
///     describe KERNEL FILE        a kernel of a validated SPIR-V module
///     time                        the speed kernels of a SpeedOrder

#include "probe/ProbeJob.h"
#include "probe/helper/Experiments.h"
#include "probe/helper/SpeedExperiments.h"
#include "support/Files.h"
#include "support/Supervisor.h"
#include "support/Text.h"
#include "support/Wire.h"

#include <algorithm>

using namespace syclect;

static Error otherVersion() {
  return {"the helper belongs to another version of Syclect"};
}

static Expected<std::unique_ptr<Runner>> openDevice(const std::string &Input) {
  Expected<Assignment> Task = takeAssignment(Input);
  if (!Task)
    return Task.error();
  switch (Task->Kind) {
  case Backend::OpenCL:
    return openOpenCL(*Task);
  case Backend::LevelZero:
    return openLevelZero(*Task);
  case Backend::Cuda:
    return openCuda(*Task);
  default:
    return Error{"no kernel is built for this back end"};
  }
}

static Expected<ProbeReport> perform(Runner &Device, const std::string &Verb,
                                     const std::string &Name,
                                     const std::string &Argument) {
  if (Verb == "describe") {
    Expected<std::string> Module = readFile(Argument, SIZE_MAX);
    if (!Module)
      return Module.error();
    return describeKernel(Device,
                          {.Name = Name, .Entry = Name, .Spirv = *Module});
  }
  std::span<const KernelImage> Images = kernelImages();
  auto Image = std::ranges::find(Images, Name, &KernelImage::Name);
  if (Image == Images.end())
    return Error{"the helper has no kernel '" + Name + "'"};
  return runExperiment(Device, *Image, parseDecimal(Argument).value_or(0));
}

static Expected<std::string> timeKernels(const std::string &Input) {
  std::optional<SpeedOrder> Order = fromWire<SpeedOrder>(Input);
  if (!Order)
    return otherVersion();
  HostCpus Host = prepareToTime(Order->Target);
  // Never destroyed: the end of the process releases a context sooner.
  static Expected<std::unique_ptr<Runner>> Device =
      openDevice(Order->Assignment);
  if (!Device)
    return Device.error();
  ProbeReport Report;
  for (SpeedKind Kind : Order->Kinds)
    Report.Readings.push_back(timeKernel(**Device, Order->Target, Host, Kind));
  return encodeReport(Report);
}

int main(int Count, char **Arguments) {
  if (Count == 2 && Arguments[1] == std::string_view("time"))
    return serveJob(timeKernels);
  return serveJob([&](const std::string &Input) -> Expected<std::string> {
    if (Count != 4)
      return otherVersion();
    Expected<std::unique_ptr<Runner>> Device = openDevice(Input);
    if (!Device)
      return Device.error();
    Expected<ProbeReport> Report =
        perform(**Device, Arguments[1], Arguments[2], Arguments[3]);
    if (!Report)
      return Report.error();
    return encodeReport(*Report);
  });
}
