// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Runs a kernel on Level Zero, as SPIR-V.

#include "scan/drivers/LevelZero.h"

#include "probe/helper/Runner.h"

#include <cstring>

namespace syclect {
namespace {

class LevelZeroRunner : public Runner {
public:
  LevelZeroRunner(Library Api, LevelZeroDevice Found)
      : Api(Api), Device(Found.Handle) {
    // zeContextCreate would span all the driver's devices.
    ze_context_desc_t ContextKind{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    ze_context_handle_t NewContext = nullptr;
    SYCLECT_CHECKED(Api, zeContextCreateEx, Found.Driver, &ContextKind, 1,
                    &Device, &NewContext);
    Context = {NewContext, SYCLECT_CALL(Api, zeContextDestroy)};

    ze_command_queue_desc_t QueueKind{
        .stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
        .ordinal = computeGroup(),
        .mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS};
    ze_command_list_handle_t NewList = nullptr;
    SYCLECT_CHECKED(Api, zeCommandListCreateImmediate, NewContext, Device,
                    &QueueKind, &NewList);
    List = {NewList, SYCLECT_CALL(Api, zeCommandListDestroy)};
  }

  std::string_view build(const KernelImage &Image) override;
  KernelLimits limits() override;
  void run(size_t Groups, size_t GroupSize, const Buffers &Data) override;

private:
  uint32_t computeGroup() const;

  Library Api;
  ze_device_handle_t Device;
  Owned<ze_context_handle_t> Context;
  /// Synchronous: each command has ended when its call returns.
  Owned<ze_command_list_handle_t> List;
  Owned<ze_module_handle_t> Module;
  Owned<ze_kernel_handle_t> Kernel;
};

/// Some groups of queues can only copy.
uint32_t LevelZeroRunner::computeGroup() const {
  uint32_t Count = 0;
  SYCLECT_CHECKED(Api, zeDeviceGetCommandQueueGroupProperties, Device, &Count,
                  nullptr);
  std::vector<ze_command_queue_group_properties_t> Groups(
      Count, {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES});
  SYCLECT_CHECKED(Api, zeDeviceGetCommandQueueGroupProperties, Device, &Count,
                  Groups.data());
  for (uint32_t I = 0; I < Count; ++I)
    if (Groups[I].flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE)
      return I;
  throw KernelFault("the device has no queue that runs kernels");
}

std::string_view LevelZeroRunner::build(const KernelImage &Image) {
  ze_module_desc_t Input{
      .stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
      .format = ZE_MODULE_FORMAT_IL_SPIRV,
      .inputSize = Image.Spirv.size(),
      .pInputModule = reinterpret_cast<const uint8_t *>(Image.Spirv.data()),
      .pBuildFlags = ""};
  ze_module_handle_t NewModule = nullptr;
  ze_module_build_log_handle_t Log = nullptr;
  ze_result_t Status = SYCLECT_CALL(Api, zeModuleCreate)(
      Context.get(), Device, &Input, &NewModule, &Log);
  std::string Text;
  if (Log) {
    Owned<ze_module_build_log_handle_t> Owner(
        Log, SYCLECT_CALL(Api, zeModuleBuildLogDestroy));
    size_t Size = 0;
    SYCLECT_CHECKED(Api, zeModuleBuildLogGetString, Log, &Size, nullptr);
    Text.resize(Size);
    SYCLECT_CHECKED(Api, zeModuleBuildLogGetString, Log, &Size, Text.data());
  }
  if (Status != ZE_RESULT_SUCCESS)
    throwBuildFault(Status, Text);
  Module = {NewModule, SYCLECT_CALL(Api, zeModuleDestroy)};

  std::string Name(Image.Entry);
  ze_kernel_desc_t Entry{.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                         .pKernelName = Name.c_str()};
  ze_kernel_handle_t NewKernel = nullptr;
  SYCLECT_CHECKED(Api, zeKernelCreate, NewModule, &Entry, &NewKernel);
  Kernel = {NewKernel, SYCLECT_CALL(Api, zeKernelDestroy)};
  return "SPIR-V";
}

KernelLimits LevelZeroRunner::limits() {
  ze_kernel_preferred_group_size_properties_t Preferred{
      ZE_STRUCTURE_TYPE_KERNEL_PREFERRED_GROUP_SIZE_PROPERTIES};
  ze_kernel_properties_t Own{ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES, &Preferred};
  SYCLECT_CHECKED(Api, zeKernelGetProperties, Kernel.get(), &Own);
  uint64_t Required = uint64_t{Own.requiredGroupSizeX} *
                      Own.requiredGroupSizeY * Own.requiredGroupSizeZ;
  // Drivers older than 1.2 leave the preferred multiple alone.
  return {Preferred.preferredMultiple ? Preferred.preferredMultiple
                                      : Own.maxSubgroupSize,
          Required ? Required
                   : uint64_t{Own.maxSubgroupSize} * Own.maxNumSubgroups,
          Own.maxSubgroupSize, Own.localMemSize, Own.privateMemSize};
}

void LevelZeroRunner::run(size_t Groups, size_t GroupSize,
                          const Buffers &Data) {
  // Every device reaches host allocations, so no copy is enqueued.
  auto Free = [Release = SYCLECT_CALL(Api, zeMemFree), this](void *Memory) {
    Release(Context.get(), Memory);
  };
  std::vector<Owned<void *>> Copies;
  for (std::span<std::byte> Host : Data) {
    ze_host_mem_alloc_desc_t Kind{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    void *Memory = nullptr;
    SYCLECT_CHECKED(Api, zeMemAllocHost, Context.get(), &Kind, Host.size(),
                    alignof(double), &Memory);
    Copies.emplace_back(Memory, Free);
    std::memcpy(Memory, Host.data(), Host.size());
    SYCLECT_CHECKED(Api, zeKernelSetArgumentValue, Kernel.get(),
                    Copies.size() - 1, sizeof Memory,
                    static_cast<void *>(&Memory));
  }
  SYCLECT_CHECKED(Api, zeKernelSetGroupSize, Kernel.get(), GroupSize, 1, 1);
  ze_group_count_t Count{uint32_t(Groups), 1, 1};
  SYCLECT_CHECKED(Api, zeCommandListAppendLaunchKernel, List.get(),
                  Kernel.get(), &Count, nullptr, 0, nullptr);
  for (size_t I = 0; I < Data.size(); ++I)
    std::memcpy(Data[I].data(), Copies[I].get(), Data[I].size());
}

} // namespace

Expected<std::unique_ptr<Runner>> openLevelZero(const Assignment &Task) {
  Expected<LevelZeroDevice> Device = findLevelZeroDevice(Task);
  if (!Device)
    return Device.error();
  return {std::make_unique<LevelZeroRunner>(Task.Api, *Device)};
}

} // namespace syclect
