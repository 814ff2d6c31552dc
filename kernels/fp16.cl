// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Computes in half. Loading and storing halves alone works on every device.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void fp16(global const half *A, global const half *B,
                 global half *Result) {
  size_t Item = get_global_id(0);
  Result[Item] = A[Item] * B[Item] + A[Item];
}
