// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each work-item tells its sub-group's size and its own lane, and counts the
// work-items that run with it. Built once as it is, and once for each
// SUB_GROUP_SIZE that a driver may advertise.

#if defined(__NVPTX__) || defined(__NV_CL_C_VERSION)

// NVIDIA has no sub-group functions in OpenCL C. Its sub-group is the warp.
uint ownSize(void) {
  uint Size;
  __asm__("mov.u32 %0, WARP_SZ;" : "=r"(Size));
  return Size;
}

uint ownLane(void) {
  uint Lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(Lane));
  return Lane;
}

uint countPeers(void) {
  uint Mask, Count;
  __asm__ volatile("activemask.b32 %0;" : "=r"(Mask));
  __asm__("popc.b32 %0, %1;" : "=r"(Count) : "r"(Mask));
  return Count;
}

#elif defined(cl_khr_subgroups) || defined(cl_intel_subgroups) ||              \
    defined(__opencl_c_subgroups)

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#define ownSize get_sub_group_size
#define ownLane get_sub_group_local_id
#define countPeers() sub_group_reduce_add(1u)

#else
#error the device has no sub-groups
#endif

#ifdef SUB_GROUP_SIZE
__attribute__((intel_reqd_sub_group_size(SUB_GROUP_SIZE)))
#endif
kernel void sub_group(global uint *Size, global uint *Lane,
                      global uint *Peers) {
  size_t Item = get_global_id(0);
  Size[Item] = ownSize();
  Lane[Item] = ownLane();
  Peers[Item] = countPeers();
}
