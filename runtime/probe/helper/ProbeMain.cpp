// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// libexec/syclect-probe: builds one kernel on one device. The device is in the
/// job's input. The arguments are one of
///
///     run IMAGE WIDEST-GROUP      an embedded kernel
///     describe KERNEL FILE        a kernel of a validated SPIR-V module

#include "probe/helper/Experiments.h"
#include "support/Files.h"
#include "support/Supervisor.h"
#include "support/Text.h"

#include <algorithm>

using namespace syclect;

static Expected<std::unique_ptr<Runner>> openDevice(const Assignment &Task) {
  switch (Task.Kind) {
  case Backend::OpenCL:
    return openOpenCL(Task);
  case Backend::LevelZero:
    return openLevelZero(Task);
  case Backend::Cuda:
    return openCuda(Task);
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

int main(int Count, char **Arguments) {
  return serveJob([&](const std::string &Input) -> Expected<std::string> {
    Expected<Assignment> Task = takeAssignment(Input);
    if (Count != 4)
      return Error{"the helper belongs to another version of Syclect"};
    if (!Task)
      return Task.error();
    Expected<std::unique_ptr<Runner>> Device = openDevice(*Task);
    if (!Device)
      return Device.error();
    Expected<ProbeReport> Report =
        perform(**Device, Arguments[1], Arguments[2], Arguments[3]);
    if (!Report)
      return Report.error();
    return encodeReport(*Report);
  });
}
