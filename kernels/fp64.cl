// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Gets inputs whose results are exact in double and wrong in float.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void fp64(global const double *A, global const double *B,
                 global double *Result) {
  size_t Item = get_global_id(0);
  Result[Item] = A[Item] * B[Item] + A[Item];
}
