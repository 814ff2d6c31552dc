// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The OpenCL functions that the kernels need when they are built as PTX, where
// no driver supplies them. All probes have one dimension.

#define get_group_id(Dimension) ((size_t)__nvvm_read_ptx_sreg_ctaid_x())
#define get_local_size(Dimension) ((size_t)__nvvm_read_ptx_sreg_ntid_x())
#define get_local_id(Dimension) ((size_t)__nvvm_read_ptx_sreg_tid_x())
#define get_global_id(Dimension)                                               \
  (get_group_id(0) * get_local_size(0) + get_local_id(0))
