// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The plainest kernel: the driver is asked about its work-groups, and it is
// then run in work-groups of the sizes that the driver names.

kernel void add(global const uint *A, global const uint *B, global uint *Sum) {
  size_t Item = get_global_id(0);
  Sum[Item] = A[Item] + B[Item];
}
