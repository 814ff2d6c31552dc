// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the mock OpenCL driver's devices say about themselves.

#include "OpenCL.h"

#include <algorithm>

namespace mock {
namespace {

constexpr cl_device_fp_config FpConfig =
    CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM;

constexpr uint32_t Amd = 0x1002;

std::string extensionsOf(const Device &Spec) {
  std::string List =
      "cl_khr_il_program cl_khr_subgroups cl_intel_required_subgroup_size";
  List += Spec.Uuid ? " cl_khr_device_uuid" : "";
  if (Spec.Pci)
    List += Spec.Vendor == Amd ? " cl_amd_device_attribute_query"
                               : " cl_khr_pci_bus_info";
  List += Spec.Fp64 ? " cl_khr_fp64" : "";
  List += Spec.Fp16 ? " cl_khr_fp16" : "";
  List += Spec.Atomic64
              ? " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"
              : "";
  List += Spec.Usm != "none" ? " cl_intel_unified_shared_memory" : "";
  return List;
}

cl_int answerForAll(cl_device_info What, Reply To) {
  switch (What) {
  case CL_DEVICE_VENDOR:
    return To.text("Mock");
  case CL_DEVICE_VERSION:
    return To.text("OpenCL 3.0 mock");
  case CL_DEVICE_OPENCL_C_VERSION:
    return To.text("OpenCL C 1.2");
  case CL_DEVICE_IL_VERSION:
    return To.text("SPIR-V_1.2");
  case CL_DEVICE_PROFILE:
    return To.text("FULL_PROFILE");
  case CL_DEVICE_BUILT_IN_KERNELS:
    return To.text("");
  case CL_DEVICE_SINGLE_FP_CONFIG:
    return To.value(FpConfig);
  case CL_DEVICE_ADDRESS_BITS:
    return To.value<cl_uint>(64);
  case CL_DEVICE_MAX_COMPUTE_UNITS:
    return To.value<cl_uint>(8);
  case CL_DEVICE_MAX_CLOCK_FREQUENCY:
    return To.value<cl_uint>(1000);
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
    return To.value<cl_uint>(3);
  case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
    return To.value<cl_uint>(1024);
  case CL_DEVICE_LOCAL_MEM_TYPE:
    return To.value<cl_uint>(CL_LOCAL);
  case CL_DEVICE_SVM_CAPABILITIES:
  case CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
    return To.value<cl_bitfield>(0);
  case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
    return To.value<cl_bitfield>(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                 CL_QUEUE_PROFILING_ENABLE);
  case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
  case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
    return To.value<cl_bitfield>(CL_DEVICE_ATOMIC_ORDER_RELAXED |
                                 CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                                 CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP);
  case CL_DEVICE_REFERENCE_COUNT:
  case CL_DEVICE_AVAILABLE:
  case CL_DEVICE_ENDIAN_LITTLE:
  case CL_DEVICE_COMPILER_AVAILABLE:
  case CL_DEVICE_LINKER_AVAILABLE:
    return To.value<cl_uint>(1);
  case CL_DEVICE_IMAGE_SUPPORT:
  case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
  case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
    return To.value<cl_bool>(CL_FALSE);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int answerPlace(const ClDevice &Entry, cl_device_info What, Reply To) {
  using Property = cl_device_partition_property;
  const Device &Spec = *Entry.Spec;
  bool Splits = !Entry.Parts.empty();
  switch (What) {
  case CL_DEVICE_UUID_KHR:
    return Spec.Uuid ? To.value(*Spec.Uuid) : CL_INVALID_VALUE;
  case CL_DEVICE_PCI_BUS_INFO_KHR:
    return Spec.Pci ? To.value(*Spec.Pci) : CL_INVALID_VALUE;
  case CL_DEVICE_TOPOLOGY_AMD: {
    if (!Spec.Pci || Spec.Vendor != Amd)
      return CL_INVALID_VALUE;
    std::array<unsigned char, 24> Bytes{1};
    std::copy(Spec.Pci->begin() + 1, Spec.Pci->end(), Bytes.end() - 3);
    return To.value(Bytes);
  }
  case CL_DEVICE_PLATFORM:
    return To.value(Entry.Owner);
  case CL_DEVICE_PARENT_DEVICE:
    return To.value(Entry.Parent);
  case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
    return To.value<cl_uint>(Entry.Parts.size());
  case CL_DEVICE_PARTITION_PROPERTIES:
    return To.value<Property>(Splits ? CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN
                                     : 0);
  case CL_DEVICE_PARTITION_AFFINITY_DOMAIN:
    return To.value<cl_bitfield>(
        Splits ? CL_DEVICE_AFFINITY_DOMAIN_NUMA |
                     CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE
               : 0);
  case CL_DEVICE_PARTITION_TYPE:
    if (!Entry.Parent)
      return To.value<Property>(0);
    return To.list<Property>({CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                              CL_DEVICE_AFFINITY_DOMAIN_NUMA, 0});
  default:
    return answerForAll(What, To);
  }
}

} // namespace

cl_device_type ClDevice::type() const {
  if (Spec->Type == "accelerator")
    return CL_DEVICE_TYPE_ACCELERATOR;
  return Spec->Type == "cpu" ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
}

cl_int getDeviceInfo(cl_device_id Handle, cl_device_info What, size_t Room,
                     void *Out, size_t *SizeOut) {
  if (failsBySeed())
    return CL_OUT_OF_RESOURCES;
  const Device &Spec = *deviceOf(Handle).Spec;
  Reply To{Room, Out, SizeOut};
  std::vector<size_t> SubGroups =
      Spec.SubGroups.empty() ? std::vector<size_t>{16} : Spec.SubGroups;
  cl_uint Intel = Spec.Type == "accelerator" ? 0x1172 : 0x8086;
  switch (What) {
  case CL_DEVICE_NAME:
    return To.text(Spec.Name);
  case CL_DEVICE_TYPE:
    return To.value(deviceOf(Handle).type());
  // DPC++'s sycl.conf passes only what looks like Intel's.
  case CL_DEVICE_VENDOR_ID:
    return To.value(Spec.Vendor ? Spec.Vendor : Intel);
  case CL_DRIVER_VERSION:
    return To.text(Spec.Type == "gpu" ? "25.1.0" : "2025.1.10.0");
  case CL_DEVICE_EXTENSIONS:
    return To.text(extensionsOf(Spec));
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    return To.value(Spec.Fp64 ? FpConfig : 0);
  case CL_DEVICE_HALF_FP_CONFIG:
    return To.value(Spec.Fp16 ? FpConfig : 0);
  case CL_DEVICE_SUB_GROUP_SIZES_INTEL:
    return To.list(SubGroups);
  case CL_DEVICE_MAX_NUM_SUB_GROUPS:
    return To.value<cl_uint>(Spec.WorkGroup /
                             std::max<size_t>(SubGroups[0], 1));
  case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    return To.value(Spec.WorkGroup);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return To.list(std::vector(3, Spec.WorkGroup));
  case CL_DEVICE_GLOBAL_MEM_SIZE:
    return To.value(Spec.Memory);
  case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    return To.value(Spec.LargestAllocation.value_or(Spec.Memory));
  case CL_DEVICE_LOCAL_MEM_SIZE:
    return To.value(Spec.LocalMemory);
  case CL_DEVICE_HOST_UNIFIED_MEMORY:
    return To.value<cl_bool>(Spec.Integrated);
  case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL:
    return To.value<cl_bitfield>(Spec.usmCapabilities("host"));
  case CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL:
    return To.value<cl_bitfield>(Spec.usmCapabilities("device"));
  case CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
    return To.value<cl_bitfield>(Spec.usmCapabilities("shared"));
  case CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL:
    return To.value<cl_bitfield>(Spec.usmCapabilities("system"));
  default:
    return answerPlace(deviceOf(Handle), What, To);
  }
}

} // namespace mock
