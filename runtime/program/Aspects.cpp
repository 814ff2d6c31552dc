// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The numbers of sycl::aspect in DPC++.

#include "program/Aspects.h"

#include <string_view>
#include <utility>

namespace syclect {

std::string dpcppAspectName(uint32_t Number) {
  static constexpr std::pair<uint32_t, std::string_view> Names[] = {
      {1, "cpu"},
      {2, "gpu"},
      {3, "accelerator"},
      {4, "custom"},
      {5, "fp16"},
      {6, "fp64"},
      {7, "int64_base_atomics"},
      {8, "int64_extended_atomics"},
      {9, "image"},
      {10, "online_compiler"},
      {11, "online_linker"},
      {12, "queue_profiling"},
      {13, "usm_device_allocations"},
      {14, "usm_host_allocations"},
      {15, "usm_shared_allocations"},
      {17, "usm_system_allocations"},
      {18, "ext_intel_pci_address"},
      {19, "ext_intel_gpu_eu_count"},
      {20, "ext_intel_gpu_eu_simd_width"},
      {21, "ext_intel_gpu_slices"},
      {22, "ext_intel_gpu_subslices_per_slice"},
      {23, "ext_intel_gpu_eu_count_per_subslice"},
      {24, "ext_intel_max_mem_bandwidth"},
      {26, "usm_atomic_host_allocations"},
      {27, "usm_atomic_shared_allocations"},
      {28, "atomic64"},
      {29, "ext_intel_device_info_uuid"},
      {31, "ext_oneapi_native_assert"},
      {33, "ext_intel_gpu_hw_threads_per_eu"},
      {34, "ext_oneapi_cuda_async_barrier"},
      {36, "ext_intel_free_memory"},
      {37, "ext_intel_device_id"},
      {38, "ext_intel_memory_clock_rate"},
      {39, "ext_intel_memory_bus_width"},
      {40, "emulated"},
      {41, "ext_intel_legacy_image"},
      {42, "ext_oneapi_bindless_images"},
      {53, "ext_intel_esimd"},
      {54, "ext_oneapi_ballot_group"},
      {55, "ext_oneapi_fixed_size_group"},
      {56, "ext_oneapi_opportunistic_group"},
      {57, "ext_oneapi_tangle_group"},
      {58, "ext_intel_matrix"},
      {62, "ext_intel_fpga_task_sequence"},
      {64, "ext_oneapi_private_alloca"},
      {75, "ext_oneapi_cuda_cluster_group"},
      {80, "ext_oneapi_atomic16"},
      {81, "ext_oneapi_virtual_functions"},
  };
  for (auto [Known, Name] : Names)
    if (Known == Number)
      return std::string(Name);
  return "aspect_" + std::to_string(Number);
}

} // namespace syclect
