// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What one OpenCL device says about itself, by SYCL's names.

#include "scan/drivers/OpenCLDescriptors.h"

#include "scan/drivers/Normalize.h"
#include "scan/drivers/Usm.h"
#include "stacks/Architecture.h"
#include "support/Text.h"

#include <stdexcept>

namespace syclect {
namespace {

struct Query {
  const char *Name;
  cl_device_info What;
};

constexpr Query Numbers[] = {
    {"max_compute_units", CL_DEVICE_MAX_COMPUTE_UNITS},
    {"max_work_item_dimensions", CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS},
    {"max_num_sub_groups", CL_DEVICE_MAX_NUM_SUB_GROUPS},
    {"preferred_vector_width_char", CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR},
    {"preferred_vector_width_short", CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT},
    {"preferred_vector_width_int", CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT},
    {"preferred_vector_width_long", CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG},
    {"preferred_vector_width_long_long", CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG},
    {"preferred_vector_width_float", CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT},
    {"preferred_vector_width_double", CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE},
    {"preferred_vector_width_half", CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF},
    {"native_vector_width_char", CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR},
    {"native_vector_width_short", CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT},
    {"native_vector_width_int", CL_DEVICE_NATIVE_VECTOR_WIDTH_INT},
    {"native_vector_width_long", CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG},
    {"native_vector_width_long_long", CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG},
    {"native_vector_width_float", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT},
    {"native_vector_width_double", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE},
    {"native_vector_width_half", CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF},
    {"max_clock_frequency", CL_DEVICE_MAX_CLOCK_FREQUENCY},
    {"address_bits", CL_DEVICE_ADDRESS_BITS},
    {"max_mem_alloc_size", CL_DEVICE_MAX_MEM_ALLOC_SIZE},
    {"max_read_image_args", CL_DEVICE_MAX_READ_IMAGE_ARGS},
    {"max_write_image_args", CL_DEVICE_MAX_WRITE_IMAGE_ARGS},
    {"image2d_max_width", CL_DEVICE_IMAGE2D_MAX_WIDTH},
    {"image2d_max_height", CL_DEVICE_IMAGE2D_MAX_HEIGHT},
    {"image3d_max_width", CL_DEVICE_IMAGE3D_MAX_WIDTH},
    {"image3d_max_height", CL_DEVICE_IMAGE3D_MAX_HEIGHT},
    {"image3d_max_depth", CL_DEVICE_IMAGE3D_MAX_DEPTH},
    {"image_max_buffer_size", CL_DEVICE_IMAGE_MAX_BUFFER_SIZE},
    {"max_samplers", CL_DEVICE_MAX_SAMPLERS},
    {"max_parameter_size", CL_DEVICE_MAX_PARAMETER_SIZE},
    {"mem_base_addr_align", CL_DEVICE_MEM_BASE_ADDR_ALIGN},
    {"global_mem_cache_line_size", CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE},
    {"global_mem_cache_size", CL_DEVICE_GLOBAL_MEM_CACHE_SIZE},
    {"max_constant_buffer_size", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE},
    {"max_constant_args", CL_DEVICE_MAX_CONSTANT_ARGS},
    {"profiling_timer_resolution", CL_DEVICE_PROFILING_TIMER_RESOLUTION},
    {"printf_buffer_size", CL_DEVICE_PRINTF_BUFFER_SIZE},
    {"partition_max_sub_devices", CL_DEVICE_PARTITION_MAX_SUB_DEVICES},
};

constexpr Query Flags[] = {
    {"image_support", CL_DEVICE_IMAGE_SUPPORT},
    {"error_correction_support", CL_DEVICE_ERROR_CORRECTION_SUPPORT},
    {"host_unified_memory", CL_DEVICE_HOST_UNIFIED_MEMORY},
    {"is_endian_little", CL_DEVICE_ENDIAN_LITTLE},
    {"is_available", CL_DEVICE_AVAILABLE},
    {"is_compiler_available", CL_DEVICE_COMPILER_AVAILABLE},
    {"is_linker_available", CL_DEVICE_LINKER_AVAILABLE},
    {"preferred_interop_user_sync", CL_DEVICE_PREFERRED_INTEROP_USER_SYNC},
};

constexpr Query Texts[] = {
    {"profile", CL_DEVICE_PROFILE},
    {"version", CL_DEVICE_VERSION},
    {"backend_version", CL_DEVICE_VERSION},
    {"extensions", CL_DEVICE_EXTENSIONS},
    {"built_in_kernels", CL_DEVICE_BUILT_IN_KERNELS},
};

/// Words for the bits from the lowest up; an empty one skips its bit.
struct BitQuery : Query {
  std::string_view Words;
};

constexpr std::string_view FpWords =
    "denorm,inf_nan,round_to_nearest,round_to_zero,round_to_inf,fma,soft_float,"
    "correctly_rounded_divide_sqrt";
constexpr std::string_view OrderWords =
    "relaxed,acquire release acq_rel,seq_cst";
constexpr std::string_view ScopeWords =
    ",,,work_item,sub_group work_group,device,system";

constexpr BitQuery BitSets[] = {
    {{"half_fp_config", CL_DEVICE_HALF_FP_CONFIG}, FpWords},
    {{"single_fp_config", CL_DEVICE_SINGLE_FP_CONFIG}, FpWords},
    {{"double_fp_config", CL_DEVICE_DOUBLE_FP_CONFIG}, FpWords},
    {{"global_mem_cache_type", CL_DEVICE_GLOBAL_MEM_CACHE_TYPE},
     "read_only,read_write"},
    {{"local_mem_type", CL_DEVICE_LOCAL_MEM_TYPE}, "local,global"},
    {{"atomic_memory_order_capabilities", CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES},
     OrderWords},
    {{"atomic_fence_order_capabilities", CL_DEVICE_ATOMIC_FENCE_CAPABILITIES},
     OrderWords},
    {{"atomic_memory_scope_capabilities", CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES},
     ScopeWords},
    {{"atomic_fence_scope_capabilities", CL_DEVICE_ATOMIC_FENCE_CAPABILITIES},
     ScopeWords},
    {{"execution_capabilities", CL_DEVICE_EXECUTION_CAPABILITIES},
     "exec_kernel,exec_native_kernel"},
    {{"partition_affinity_domains", CL_DEVICE_PARTITION_AFFINITY_DOMAIN},
     "numa,L4_cache,L3_cache,L2_cache,L1_cache,next_partitionable"},
};

/// Aspects that hold if the lowest bit of the answer is set.
constexpr Query CoreAspects[] = {
    {"image", CL_DEVICE_IMAGE_SUPPORT},
    {"online_compiler", CL_DEVICE_COMPILER_AVAILABLE},
    {"online_linker", CL_DEVICE_LINKER_AVAILABLE},
};

constexpr Query UsmKinds[] = {
    {"host", CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL},
    {"device", CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL},
    {"shared", CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL},
    {"system", CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL},
};

/// From cl_nv_device_attribute_query; Khronos's headers lack them.
constexpr cl_device_info PciBusNv = 0x4008, PciSlotNv = 0x4009,
                         PciDomainNv = 0x400A;

class InfoReader {
public:
  InfoReader(const Library &Api, cl_device_id Handle)
      : GetInfo(SYCLECT_CALL(Api, clGetDeviceInfo)), Handle(Handle),
        Extensions(" " + text(CL_DEVICE_EXTENSIONS).value_or("") + " ") {}

  template <class T>
  std::optional<std::vector<T>> list(cl_device_info What) const {
    size_t Size = 0;
    if (GetInfo(Handle, What, 0, nullptr, &Size) != CL_SUCCESS ||
        Size > (1 << 20) || Size % sizeof(T))
      return std::nullopt;
    std::vector<T> Items(Size / sizeof(T));
    if (Size &&
        GetInfo(Handle, What, Size, Items.data(), nullptr) != CL_SUCCESS)
      return std::nullopt;
    return Items;
  }

  template <class T> std::optional<T> value(cl_device_info What) const {
    T Value{};
    if (GetInfo(Handle, What, sizeof Value, &Value, nullptr) != CL_SUCCESS)
      return std::nullopt;
    return Value;
  }

  /// Accepts an answer of 32 or of 64 bits.
  std::optional<uint64_t> number(cl_device_info What) const {
    size_t Size = 0;
    if (GetInfo(Handle, What, 0, nullptr, &Size) != CL_SUCCESS)
      return std::nullopt;
    if (Size == sizeof(cl_uint))
      return value<cl_uint>(What);
    return value<cl_ulong>(What);
  }

  std::optional<std::string> text(cl_device_info What) const {
    std::optional<std::vector<char>> Letters = list<char>(What);
    return Letters ? std::optional(textOf(*Letters)) : std::nullopt;
  }

  /// Some drivers answer an extension's queries with garbage if they lack it.
  bool has(const std::string &Extension) const {
    return Extensions.find(" " + Extension + " ") != std::string::npos;
  }

private:
  decltype(&clGetDeviceInfo) GetInfo;
  cl_device_id Handle;
  std::string Extensions;
};

std::optional<std::string> pciAddressOf(const InfoReader &Ask) {
  if (Ask.has("cl_khr_pci_bus_info"))
    if (auto Info =
            Ask.value<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR))
      return formatPci(Info->pci_domain, Info->pci_bus, Info->pci_device,
                       Info->pci_function);
  if (Ask.has("cl_nv_device_attribute_query"))
    if (auto Bus = Ask.number(PciBusNv), Slot = Ask.number(PciSlotNv);
        Bus && Slot)
      return formatPci(Ask.number(PciDomainNv).value_or(0), *Bus, *Slot >> 3,
                       *Slot & 7);
  if (Ask.has("cl_amd_device_attribute_query"))
    if (auto Bytes = Ask.value<AmdTopology>(CL_DEVICE_TOPOLOGY_AMD))
      return pciAddressIn(*Bytes);
  return std::nullopt;
}

std::optional<std::vector<uint64_t>> subGroupSizesOf(const InfoReader &Ask) {
  if (Ask.has("cl_intel_required_subgroup_size"))
    return Ask.list<size_t>(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  std::optional<uint64_t> Size;
  if (Ask.has("cl_nv_device_attribute_query"))
    Size = Ask.number(CL_DEVICE_WARP_SIZE_NV);
  else if (Ask.has("cl_amd_device_attribute_query"))
    Size = Ask.number(CL_DEVICE_WAVEFRONT_WIDTH_AMD);
  return Size ? std::optional(std::vector{*Size}) : std::nullopt;
}

std::string architectureOf(const InfoReader &Ask, const Device &Known) {
  if (Ask.has("cl_nv_device_attribute_query"))
    if (auto Major = Ask.number(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
        Minor = Ask.number(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
        Major && Minor)
      return nvidiaGpuOf(*Major, *Minor);
  if (!Ask.has("cl_intel_device_attribute_query"))
    return amdGpuIn(Known.Name);
  std::optional<uint64_t> Version = Ask.number(CL_DEVICE_IP_VERSION_INTEL);
  // The CPU's driver has higher numbers only for CPUs with matrix units.
  if (Known.Type != DeviceType::Gpu)
    return Known.Type == DeviceType::Cpu && Version && *Version < 8 ? "x86_64"
                                                                    : "";
  std::string ById = intelGpuOfId(Ask.number(CL_DEVICE_ID_INTEL).value_or(0));
  // A driver's version starts with its year. Older ones pack the IP version in
  // another way.
  if (!ById.empty() || parseDecimal(split(Known.DriverVersion, '.')[0]) < 24U)
    return ById;
  return intelGpuOfVersion(Version.value_or(0));
}

void addAspects(const InfoReader &Ask, Device &Result) {
  auto &Aspects = Result.Aspects;
  if (Ask.text(CL_DEVICE_EXTENSIONS)) {
    Aspects["fp16"] = Ask.has("cl_khr_fp16");
    Aspects["fp64"] = Ask.has("cl_khr_fp64");
    for (std::string Name : {"int64_base_atomics", "int64_extended_atomics"})
      Aspects[Name] = Ask.has("cl_khr_" + Name);
    Aspects["atomic64"] =
        Aspects["int64_base_atomics"] && Aspects["int64_extended_atomics"];
  }
  for (auto [Name, What] : CoreAspects)
    if (auto Bits = Ask.number(What))
      Aspects[Name] = *Bits & 1;
  if (auto Bits = Ask.number(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES))
    Result.Descriptors["queue_profiling"] = Aspects["queue_profiling"] =
        *Bits & CL_QUEUE_PROFILING_ENABLE;
  // Without the extension, some runtimes build USM on SVM: then it is unknown.
  bool HasUsm = Ask.has("cl_intel_unified_shared_memory");
  std::optional<uint64_t> Svm = Ask.number(CL_DEVICE_SVM_CAPABILITIES);
  if (!HasUsm && Svm && !(*Svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM))
    Aspects["usm_system_allocations"] = false;
  for (auto [Kind, What] : UsmKinds)
    if (auto Bits = HasUsm ? Ask.number(What) : std::nullopt)
      addUsmAspects(Kind, *Bits, Result);
    else if (!HasUsm && Svm == 0U)
      addUsmAspects(Kind, 0, Result);
}

std::string wordsFor(uint64_t Bits, std::string_view Words) {
  std::vector<std::string> Set;
  for (std::string_view Word : split(Words, ',')) {
    if ((Bits & 1) && !Word.empty())
      Set.emplace_back(Word);
    Bits >>= 1;
  }
  return join(Set, " ");
}

void addDescriptors(const InfoReader &Ask, Device &Result) {
  for (auto [Name, What] : Numbers)
    if (auto Number = Ask.number(What))
      Result.Descriptors[Name] = *Number;
  for (auto [Name, What] : Flags)
    if (auto Number = Ask.number(What))
      Result.Descriptors[Name] = *Number != 0;
  for (auto [Name, What] : Texts)
    if (auto Text = Ask.text(What))
      Result.Descriptors[Name] = *Text;
  for (const BitQuery &Set : BitSets)
    if (auto Bits = Ask.number(Set.What))
      Result.Descriptors[Set.Name] = wordsFor(*Bits, Set.Words);
  if (auto Kinds = Ask.list<cl_device_partition_property>(
          CL_DEVICE_PARTITION_PROPERTIES)) {
    uint64_t Bits = 0;
    for (cl_device_partition_property Kind : *Kinds)
      if (Kind >= CL_DEVICE_PARTITION_EQUALLY &&
          Kind <= CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)
        Bits |= 1U << (Kind - CL_DEVICE_PARTITION_EQUALLY);
    Result.Descriptors["partition_properties"] = wordsFor(
        Bits,
        "partition_equally,partition_by_counts,partition_by_affinity_domain");
  }
}

} // namespace

Device describeOpenCLDevice(const Library &Api, cl_device_id Handle) {
  InfoReader Ask(Api, Handle);
  Device Result;
  Result.Api = Backend::OpenCL;
  auto Type = Ask.number(CL_DEVICE_TYPE),
       Vendor = Ask.number(CL_DEVICE_VENDOR_ID);
  auto Name = Ask.text(CL_DEVICE_NAME), Version = Ask.text(CL_DRIVER_VERSION);
  // Selectors and DPC++'s allowlist go by these, so no guess may stand in.
  if (!Type || !Vendor || !Name || !Version)
    throw std::runtime_error("does not tell what one of its devices is");
  Result.Type = deviceTypeOf(*Type);
  Result.Name = *Name;
  Result.Vendor = Ask.text(CL_DEVICE_VENDOR).value_or("");
  Result.VendorId = *Vendor;
  Result.DriverVersion = *Version;
  if (Ask.has("cl_khr_device_uuid"))
    if (auto Bytes = Ask.value<std::array<cl_uchar, 16>>(CL_DEVICE_UUID_KHR))
      Result.Uuid = formatUuid(*Bytes);
  if (Result.Type != DeviceType::Cpu)
    Result.Pci = pciAddressOf(Ask);
  if (auto Unified = Ask.number(CL_DEVICE_HOST_UNIFIED_MEMORY);
      Unified && Result.Type == DeviceType::Gpu)
    Result.Integrated = *Unified != 0;

  Result.SubGroupSizes = subGroupSizesOf(Ask);
  Result.MaxWorkGroupSize = Ask.number(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  // OpenCL's first dimension varies fastest.
  if (auto Sizes = Ask.list<size_t>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
      Sizes && Sizes->size() >= 3)
    Result.MaxWorkItemSizes = {(*Sizes)[2], (*Sizes)[1], (*Sizes)[0]};
  Result.GlobalMemory = Ask.number(CL_DEVICE_GLOBAL_MEM_SIZE);
  Result.LocalMemory = Ask.number(CL_DEVICE_LOCAL_MEM_SIZE);
  Result.Architecture = architectureOf(Ask, Result);
  Result.TakesSpirv =
      contains(Ask.text(CL_DEVICE_IL_VERSION).value_or(""), "SPIR-V");
  addAspects(Ask, Result);
  addDescriptors(Ask, Result);
  return Result;
}

} // namespace syclect
