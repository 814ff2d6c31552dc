// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// HIP, through the calls and attribute numbers that ROCm 5 and 6 share.

#include "scan/drivers/CudaLike.h"
#include "support/Environment.h"
#include "support/System.h"

#include <fmt/core.h>

namespace syclect {

static void discoverHip(const Stack &, Discovery &Found) {
  // ROCm's packages leave their folder out of the library path.
  std::string Rocm =
      variable("ROCM_PATH").value_or(systemPath("/opt/rocm")) + "/lib/";
  Found.Watched.push_back(WatchedFile::ofLibraryFolder(Rocm));
  for (const std::string &Folder : {std::string(), Rocm})
    for (const char *Name :
         {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5"})
      if (isInstalled(Folder + Name))
        return Found.Drivers.push_back({Backend::Hip, Folder + Name});
}

static Expected<std::vector<Device>> scanHip(const LoadedDriver &Task) {
  int Number = driverVersion(Task.Api, "hip");
  std::string Version =
      fmt::format("HIP {}.{}", Number / 10000000, Number / 100000 % 100);
  return scanCudaLike(Task.Api,
                      {.Prefix = "hip",
                       .Attributes = {.MaxThreadsPerBlock = 56,
                                      .MaxBlockDimX = 26,
                                      .MaxBlockDimY = 27,
                                      .MaxBlockDimZ = 28,
                                      .LocalMemory = 74,
                                      .ConstantMemory = 83,
                                      .WarpSize = 87,
                                      .ClockRate = 5,
                                      .Multiprocessors = 63,
                                      .Integrated = 16,
                                      .CanMapHostMemory = 3,
                                      .Ecc = 0,
                                      .L2CacheSize = 19,
                                      .ManagedMemory = 24,
                                      .PageableMemoryAccess = 65,
                                      .Major = 23,
                                      .Minor = 61},
                       .Common = {.Api = Backend::Hip,
                                  .Vendor = "AMD Corporation",
                                  .VendorId = infoOf(Backend::Hip).VendorId,
                                  .DriverVersion = Version,
                                  .PlatformName = "AMD HIP BACKEND",
                                  .PlatformVersion = Version}});
}

const Scanner HipScanner{discoverHip, nullptr, scanHip};

} // namespace syclect
