// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Device nodes, and GPUs on the PCI bus that no driver shows.

#include "doctor/Examinations.h"
#include "support/Files.h"
#include "support/System.h"
#include "support/Text.h"

#include <algorithm>
#include <cerrno>
#include <fmt/core.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

namespace syclect {
namespace {

struct GpuVendor {
  uint32_t Id;
  const char *Name;
  const char *KernelDriver;
  const char *ComputeDriver;
  /// The node that its drivers cannot do without.
  const char *Node;
};

constexpr GpuVendor Vendors[] = {
    {0x8086, "Intel", "i915 or xe", "intel-opencl-icd and libze-intel-gpu1",
     "/dev/dri"},
    {0x10de, "NVIDIA", "nvidia", "NVIDIA's driver, with libcuda.so.1",
     "/dev/nvidiactl"},
    {0x1002, "AMD", "amdgpu", "ROCm's HIP runtime, or mesa-opencl-icd",
     "/dev/kfd"},
};

std::string groupName(gid_t Id) {
  group Entry, *Known = nullptr;
  std::vector<char> Buffer(1 << 16);
  getgrgid_r(Id, &Entry, Buffer.data(), Buffer.size(), &Known);
  return Known ? Known->gr_name : std::to_string(Id);
}

/// Why a node is closed to us, and what opens it.
std::pair<std::string, std::string> refusalOf(const std::string &Node,
                                              bool ByCgroup) {
  if (ByCgroup)
    return {"this job or container was not granted it",
            "ask the batch system for a GPU (Slurm: --gpus), or pass the node "
            "to the container"};
  struct stat Status{};
  stat(Node.c_str(), &Status);
  if ((Status.st_mode & (S_IRGRP | S_IWGRP)) != (S_IRGRP | S_IWGRP))
    return {fmt::format("its mode is {:03o}", Status.st_mode & 0777),
            "have a udev rule give it mode 660 and a group that you are in"};
  std::string Group = shellQuote(groupName(Status.st_gid));
  return {"it belongs to the group " + Group,
          fmt::format("run 'sudo usermod -aG {} $USER' and log in again; for a "
                      "container, add --group-add {}",
                      Group, Status.st_gid)};
}

void examineNodes(const Inventory &Machine, Findings &Found) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>>
      Closed;
  bool HasGpu =
      std::ranges::count(Machine.Devices, DeviceType::Gpu, &Device::Type);
  for (const std::string &Node : deviceNodes()) {
    // NVIDIA's capability nodes are root's by design.
    if (Node.find("nvidia-caps") != std::string::npos || mayUseNode(Node))
      continue;
    // A job that was given some of a node's GPUs is as it should be.
    if (bool ByCgroup = errno == EPERM; !ByCgroup || !HasGpu)
      Closed[refusalOf(Node, ByCgroup)].push_back(Node);
  }
  for (const auto &[Refusal, Nodes] : Closed)
    Found.push_back(
        {"render-node",
         fmt::format("no access to {}: {}", join(Nodes, ", "), Refusal.first),
         Refusal.second});
}

std::string kernelDriverOf(const std::string &Folder) {
  char Target[4096] = {};
  if (readlink(systemPath(Folder + "/driver").c_str(), Target,
               sizeof Target - 1) < 0)
    return {};
  return fileNameOf(Target);
}

void examineGpu(const Inventory &Machine, const std::string &Address,
                const GpuVendor &Maker, Findings &Found) {
  auto IsIt = [&](const Device &Root) {
    return Root.Pci ? Root.Pci == Address
                    : Root.Type == DeviceType::Gpu && Root.VendorId == Maker.Id;
  };
  if (std::ranges::any_of(Machine.Devices, IsIt))
    return;
  std::string Gpu = fmt::format("the {} GPU at {}", Maker.Name, Address);
  std::string Module = kernelDriverOf("/sys/bus/pci/devices/" + Address);
  if (Module.empty())
    return Found.push_back({"kernel-driver", Gpu + " has no kernel driver",
                            fmt::format("install and load the {} module; 'sudo "
                                        "dmesg' tells why it did not bind",
                                        Maker.KernelDriver)});
  if (Module == "vfio-pci" || Module == "nouveau")
    return Found.push_back(
        {"kernel-driver", Gpu + " is held by " + Module,
         fmt::format("bind it to {} instead", Maker.KernelDriver)});
  if (access(systemPath(Maker.Node).c_str(), F_OK) != 0)
    return Found.push_back(
        {"device-node",
         fmt::format("{} is on the bus, but there is no {}", Gpu, Maker.Node),
         Maker.Id == 0x10de
             ? "run nvidia-smi once to create it; for a container, add --gpus "
               "all"
             : fmt::format("for a container, add --device {}; else check udev",
                           Maker.Node)});
  // A mask, a closed node or a container's choice of GPUs is the likelier
  // cause.
  if (Machine.Masks.empty() && std::ranges::all_of(deviceNodes(), mayUseNode) &&
      std::ranges::none_of(Machine.Devices, [&](const Device &Root) {
        return Root.Pci && Root.VendorId == Maker.Id;
      }))
    Found.push_back(
        {"compute-driver",
         fmt::format(
             "{} has its kernel driver, {}, but no compute driver shows it",
             Gpu, Module),
         fmt::format("install {}", Maker.ComputeDriver)});
}

} // namespace

void examineHardware(const Inventory &Machine, Findings &Found) {
  examineNodes(Machine, Found);
  const std::string Bus = "/sys/bus/pci/devices/";
  std::vector<std::string> Addresses = listFolder(systemPath(Bus));
  std::ranges::sort(Addresses);
  for (const std::string &Address : Addresses) {
    // Display controllers, and AMD's processing accelerators.
    std::string Class = readSystemValue(Bus + Address + "/class");
    std::string Vendor = readSystemValue(Bus + Address + "/vendor");
    for (const GpuVendor &Maker : Vendors)
      if (Vendor == fmt::format("{:#06x}", Maker.Id) &&
          (Class.starts_with("0x03") ||
           (Class.starts_with("0x12") && Maker.Id == 0x1002)))
        examineGpu(Machine, Address, Maker, Found);
  }
}

} // namespace syclect
