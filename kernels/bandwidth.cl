// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Reads each word of a large buffer once, and adds them up. Each work-group has
// a block of its own. Neighbouring work-items read neighbouring vectors, as a
// GPU wants it, and a work-group of one reads in order, as a CPU does.

#define PASTE(A, B) A##B
#define JOIN(A, B) PASTE(A, B)
typedef JOIN(uint, WIDTH) Words;

// The first launch also fills the buffer, with Writes equal to Reads; a second
// kernel would double the time that drivers take to compile. It must not return
// early, or PoCL 7.1 makes code that reads everything twice.
__attribute__((vec_type_hint(Words))) kernel void
memory_bandwidth(global uint *Sums, global Words *Data, uint Reads, uint Seed,
                 uint Writes) {
  union {
    uint Each[16];
    Words All;
  } Lanes = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
  size_t Stride = get_local_size(0);
  size_t At = get_group_id(0) * Stride * Reads + get_local_id(0);
  // Squares times a large odd number leave a GPU nothing to compress, and the
  // host knows their sum.
  for (uint Write = 0; Write < Writes; ++Write) {
    size_t To = At + Write * Stride;
    Words Index = (uint)To * WIDTH + Lanes.All;
    Data[To] = Index * Index * 0x9e3779b1u;
  }

  // Four streams keep more reads in flight than one.
  size_t Quarter = Reads / 4 * Stride;
  Words Total = 0;
  for (uint Read = 0; Read < Reads; Read += 4, At += Stride)
    Total += Data[At] + Data[At + Quarter] + Data[At + 2 * Quarter] +
             Data[At + 3 * Quarter];
  Lanes.All = Total;
  uint Sum = Seed;
  for (int Lane = 0; Lane < WIDTH; ++Lane)
    Sum += Lanes.Each[Lane];
  Sums[get_global_id(0)] = Sum;
}
