// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Multiply-adds as fast as the device does them. Built for each BITS, 32 and
// 64, and each vector WIDTH: a GPU fills its lanes with work-items, but a CPU's
// compiler cannot be trusted to.

#if BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SCALAR double
#define ENTRY fp64_throughput
#else
#define SCALAR float
#define ENTRY fp32_throughput
#endif

#define PASTE(A, B) A##B
#define JOIN(A, B) PASTE(A, B)
#if WIDTH == 1
typedef SCALAR Real;
typedef uint Whole;
#define toReal (Real)
#define toWhole (Whole)
#else
typedef JOIN(SCALAR, WIDTH) Real;
typedef JOIN(uint, WIDTH) Whole;
#define toReal JOIN(convert_, JOIN(SCALAR, WIDTH))
#define toWhole JOIN(convert_uint, WIDTH)
#endif

// Twelve independent chains hide the latency of two units. With both factors
// they still fit the sixteen registers of AVX2.
#define EACH_CHAIN(Do)                                                         \
  Do(0) Do(1) Do(2) Do(3) Do(4) Do(5) Do(6) Do(7) Do(8) Do(9) Do(10) Do(11)
#define START(N) Real Chain##N = First + (SCALAR)N;
#define GROW(N) Chain##N = Chain##N * Two + Two;
#define SHRINK(N) Chain##N = Chain##N * Half + Half;
#define COLLECT(N) Sum += toWhole(Chain##N);
// Adds exactly 1.5 to each chain, whether or not the operations are fused.
#define STEP EACH_CHAIN(GROW) EACH_CHAIN(SHRINK)

// The hint keeps Intel's CPU compiler from widening the vectors further, which
// would spill them. Factor is 2, which no compiler may know.
__attribute__((vec_type_hint(Real))) kernel void
ENTRY(global Whole *Sums, uint Rounds, uint Seed, uint Factor) {
  const union {
    uint Each[16];
    Whole All;
  } Lanes = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
  uint Item = get_global_id(0);
  Real First = toReal(Seed + ((Item * WIDTH + Lanes.All) & 1023u));
  Real Two = (SCALAR)Factor;
  Real Half = Two * (SCALAR)0.25f;
  EACH_CHAIN(START)
  // Of a loop that may not run, the translator makes invalid SPIR-V.
  do {
    STEP STEP STEP STEP STEP STEP STEP STEP
  } while (--Rounds);
  Whole Sum = 0;
  EACH_CHAIN(COLLECT)
  Sums[Item] = Sum;
}
