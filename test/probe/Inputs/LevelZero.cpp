// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Adds contexts, modules and launches to the mock Level Zero driver.

#include "Emulator.h"

#include <cstdlib>
#include <cstring>
#include <level_zero/ze_ddi.h>
#include <span>
#include <vector>

using namespace emulator;

namespace {

constexpr ze_result_t Success = ZE_RESULT_SUCCESS;

// The helper builds one kernel, so any address will do for a handle.
Kernel Built;
uint32_t GroupSize = 0;

template <class Handle> ze_result_t handOut(Handle *Out) {
  *Out = reinterpret_cast<Handle>(&Built);
  return Success;
}

template <class Handle> ze_result_t destroy(Handle) { return Success; }

ze_result_t createContext(ze_driver_handle_t, const ze_context_desc_t *,
                          uint32_t Count, ze_device_handle_t *Devices,
                          ze_context_handle_t *Out) {
  ze_device_dditable_t Table{};
  zeGetDeviceProcAddrTable(ZE_API_VERSION_1_3, &Table);
  for (ze_device_handle_t Device : std::span(Devices, Count)) {
    ze_device_properties_t Properties{.stype =
                                          ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES,
                                      .type = ZE_DEVICE_TYPE_GPU};
    Table.pfnGetProperties(Device, &Properties);
    log(std::string("context ") + Properties.name);
  }
  return handOut(Out);
}

ze_result_t createModule(ze_context_handle_t, ze_device_handle_t,
                         const ze_module_desc_t *Input, ze_module_handle_t *Out,
                         ze_module_build_log_handle_t *Log) {
  constexpr uint32_t Magic = 0x07230203, HeaderWords = 5, OpEntryPoint = 15,
                     OpExecutionMode = 16, SubgroupSize = 35;
  std::vector<uint32_t> Words(Input->inputSize / 4);
  std::memcpy(Words.data(), Input->pInputModule, Words.size() * 4);
  if (Input->format != ZE_MODULE_FORMAT_IL_SPIRV || Words.at(0) != Magic)
    return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
  for (size_t At = HeaderWords; At < Words.size(); At += Words[At] >> 16) {
    uint32_t Opcode = Words[At] & 0xffff;
    if (Opcode == OpEntryPoint)
      Built.Entry = reinterpret_cast<const char *>(&Words[At + 3]);
    if (Opcode == OpExecutionMode && Words[At + 2] == SubgroupSize)
      Built.RequiredSubGroup = Words[At + 3];
  }
  handOut(Log);
  return Built.hasFault("unbuildable") ? ZE_RESULT_ERROR_MODULE_BUILD_FAILURE
                                       : handOut(Out);
}

ze_result_t getLog(ze_module_build_log_handle_t, size_t *Size, char *Text) {
  constexpr char Log[] = "warning: a mock\nerror: no such type\nbuild failed\n";
  *Size = sizeof Log;
  if (Text)
    std::memcpy(Text, Log, sizeof Log);
  return Success;
}

ze_result_t getKernelProperties(ze_kernel_handle_t,
                                ze_kernel_properties_t *Out) {
  Out->maxSubgroupSize =
      Built.RequiredSubGroup ? Built.RequiredSubGroup : UsualSubGroup;
  Out->maxNumSubgroups = WidestGroup / Out->maxSubgroupSize;
  auto *Next =
      static_cast<ze_kernel_preferred_group_size_properties_t *>(Out->pNext);
  if (Next &&
      Next->stype == ZE_STRUCTURE_TYPE_KERNEL_PREFERRED_GROUP_SIZE_PROPERTIES)
    Next->preferredMultiple = 2 * UsualSubGroup;
  return Success;
}

} // namespace

MOCK_EXPORT ze_result_t
zeGetContextProcAddrTable(ze_api_version_t, ze_context_dditable_t *Table) {
  Table->pfnCreateEx = createContext;
  Table->pfnDestroy = destroy;
  return Success;
}

MOCK_EXPORT ze_result_t zeGetCommandListProcAddrTable(
    ze_api_version_t, ze_command_list_dditable_t *Table) {
  Table->pfnCreateImmediate = [](auto, auto, auto *Queue, auto *Out) {
    return Queue->mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS
               ? handOut(Out)
               : ZE_RESULT_ERROR_UNSUPPORTED_ENUMERATION;
  };
  Table->pfnAppendLaunchKernel = [](auto, auto, auto *Groups, auto, auto,
                                    auto) {
    Built.run(size_t{Groups->groupCountX} * GroupSize);
    return Success;
  };
  Table->pfnDestroy = destroy;
  return Success;
}

MOCK_EXPORT ze_result_t zeGetModuleProcAddrTable(ze_api_version_t,
                                                 ze_module_dditable_t *Table) {
  Table->pfnCreate = createModule;
  Table->pfnDestroy = destroy;
  return Success;
}

MOCK_EXPORT ze_result_t zeGetModuleBuildLogProcAddrTable(
    ze_api_version_t, ze_module_build_log_dditable_t *Table) {
  Table->pfnGetString = getLog;
  Table->pfnDestroy = destroy;
  return Success;
}

MOCK_EXPORT ze_result_t zeGetKernelProcAddrTable(ze_api_version_t,
                                                 ze_kernel_dditable_t *Table) {
  Table->pfnCreate = [](auto, auto *Wanted, auto *Out) {
    return Built.Entry == Wanted->pKernelName
               ? handOut(Out)
               : ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
  };
  Table->pfnGetProperties = getKernelProperties;
  Table->pfnSetGroupSize = [](auto, uint32_t X, uint32_t Y, uint32_t Z) {
    GroupSize = X * Y * Z;
    return GroupSize <= WidestGroup
               ? Success
               : ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  };
  Table->pfnSetArgumentValue = [](auto, uint32_t Index, size_t, auto *Value) {
    Built.Arguments.at(Index) = *static_cast<void *const *>(Value);
    return Success;
  };
  Table->pfnDestroy = destroy;
  return Success;
}

MOCK_EXPORT ze_result_t zeGetMemProcAddrTable(ze_api_version_t,
                                              ze_mem_dditable_t *Table) {
  Table->pfnAllocHost = [](auto, auto, size_t Bytes, auto, void **Out) {
    if (Built.hasFault("starved"))
      return ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
    *Out = std::malloc(Bytes);
    return Success;
  };
  Table->pfnFree = [](auto, void *Memory) {
    std::free(Memory);
    return Success;
  };
  return Success;
}
