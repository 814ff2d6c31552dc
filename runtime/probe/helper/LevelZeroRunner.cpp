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
  Owned<void *> allocate(size_t Bytes) override;
  void read(void *Memory, std::span<std::byte> Host) override;
  std::chrono::nanoseconds time(TimedLaunch Launch) override;

private:
  uint32_t computeGroup() const;
  Owned<void *> own(void *Memory) const;
  void launch(size_t Groups, size_t GroupSize, ze_event_handle_t Done);
  void makeTimestampEvent();

  Library Api;
  ze_device_handle_t Device;
  Owned<ze_context_handle_t> Context;
  /// Synchronous: each command has ended when its call returns.
  Owned<ze_command_list_handle_t> List;
  Owned<ze_module_handle_t> Module;
  Owned<ze_kernel_handle_t> Kernel;
  /// Made for the first launch that is timed.
  Owned<ze_event_pool_handle_t> Pool;
  Owned<ze_event_handle_t> Timestamps;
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
  // A module must outlive its kernels.
  Kernel.reset();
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

Owned<void *> LevelZeroRunner::own(void *Memory) const {
  return {Memory, [Release = SYCLECT_CALL(Api, zeMemFree), this](void *Held) {
            Release(Context.get(), Held);
          }};
}

void LevelZeroRunner::launch(size_t Groups, size_t GroupSize,
                             ze_event_handle_t Done) {
  SYCLECT_CHECKED(Api, zeKernelSetGroupSize, Kernel.get(), GroupSize, 1, 1);
  ze_group_count_t Count{uint32_t(Groups), 1, 1};
  SYCLECT_CHECKED(Api, zeCommandListAppendLaunchKernel, List.get(),
                  Kernel.get(), &Count, Done, 0, nullptr);
}

void LevelZeroRunner::run(size_t Groups, size_t GroupSize,
                          const Buffers &Data) {
  // Every device reaches host allocations, so no copy is enqueued.
  std::vector<Owned<void *>> Copies;
  for (std::span<std::byte> Host : Data) {
    ze_host_mem_alloc_desc_t Kind{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    void *Memory = nullptr;
    SYCLECT_CHECKED(Api, zeMemAllocHost, Context.get(), &Kind, Host.size(),
                    alignof(double), &Memory);
    Copies.push_back(own(Memory));
    std::memcpy(Memory, Host.data(), Host.size());
    SYCLECT_CHECKED(Api, zeKernelSetArgumentValue, Kernel.get(),
                    Copies.size() - 1, sizeof Memory,
                    static_cast<void *>(&Memory));
  }
  launch(Groups, GroupSize, nullptr);
  for (size_t I = 0; I < Data.size(); ++I)
    std::memcpy(Data[I].data(), Copies[I].get(), Data[I].size());
}

Owned<void *> LevelZeroRunner::allocate(size_t Bytes) {
  // That of uint16, the widest type in the kernels.
  constexpr size_t Alignment = 64;
  ze_device_mem_alloc_desc_t Kind{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
  void *Memory = nullptr;
  SYCLECT_CHECKED(Api, zeMemAllocDevice, Context.get(), &Kind, Bytes, Alignment,
                  Device, &Memory);
  return own(Memory);
}

void LevelZeroRunner::read(void *Memory, std::span<std::byte> Host) {
  SYCLECT_CHECKED(Api, zeCommandListAppendMemoryCopy, List.get(), Host.data(),
                  Memory, Host.size(), nullptr, 0, nullptr);
}

void LevelZeroRunner::makeTimestampEvent() {
  ze_event_pool_desc_t PoolKind{.stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC,
                                .flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE |
                                         ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP,
                                .count = 1};
  ze_event_pool_handle_t NewPool = nullptr;
  SYCLECT_CHECKED(Api, zeEventPoolCreate, Context.get(), &PoolKind, 1, &Device,
                  &NewPool);
  Pool = {NewPool, SYCLECT_CALL(Api, zeEventPoolDestroy)};
  ze_event_desc_t Kind{.stype = ZE_STRUCTURE_TYPE_EVENT_DESC,
                       .signal = ZE_EVENT_SCOPE_FLAG_HOST};
  ze_event_handle_t NewEvent = nullptr;
  SYCLECT_CHECKED(Api, zeEventCreate, NewPool, &Kind, &NewEvent);
  Timestamps = {NewEvent, SYCLECT_CALL(Api, zeEventDestroy)};
}

std::chrono::nanoseconds LevelZeroRunner::time(TimedLaunch Launch) {
  if (!Timestamps)
    makeTimestampEvent();
  uint32_t Index = 0;
  for (void *&Memory : Launch.Memory)
    SYCLECT_CHECKED(Api, zeKernelSetArgumentValue, Kernel.get(), Index++,
                    sizeof Memory, static_cast<void *>(&Memory));
  for (uint32_t &Number : Launch.Numbers)
    SYCLECT_CHECKED(Api, zeKernelSetArgumentValue, Kernel.get(), Index++,
                    sizeof Number, &Number);
  SYCLECT_CHECKED(Api, zeEventHostReset, Timestamps.get());
  launch(Launch.Groups, Launch.GroupSize, Timestamps.get());
  SYCLECT_CHECKED(Api, zeEventHostSynchronize, Timestamps.get(), UINT64_MAX);
  ze_kernel_timestamp_result_t Stamps{};
  SYCLECT_CHECKED(Api, zeEventQueryKernelTimestamp, Timestamps.get(), &Stamps);

  // With this stype, and not with that of version 1.2, the resolution is in
  // nanoseconds. The counter may be narrow, and wrap during the kernel.
  ze_device_properties_t Clock{.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES,
                               .type = ZE_DEVICE_TYPE_GPU};
  SYCLECT_CHECKED(Api, zeDeviceGetProperties, Device, &Clock);
  uint64_t Ticks = Stamps.global.kernelEnd - Stamps.global.kernelStart;
  if (uint32_t Bits = Clock.kernelTimestampValidBits; Bits > 0 && Bits < 64)
    Ticks &= (uint64_t{1} << Bits) - 1;
  return std::chrono::nanoseconds(Ticks * Clock.timerResolution);
}

} // namespace

Expected<std::unique_ptr<Runner>> openLevelZero(const LoadedDriver &Task) {
  Expected<LevelZeroDevice> Device = findLevelZeroDevice(Task);
  if (!Device)
    return Device.error();
  return {std::make_unique<LevelZeroRunner>(Task.Api, *Device)};
}

} // namespace syclect
