// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The one OpenCL function that the kernels need when they are built as PTX,
// where no driver supplies it. All probes have one dimension.

#define get_global_id(Dimension)                                               \
  ((size_t)__nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() +    \
   __nvvm_read_ptx_sreg_tid_x())
