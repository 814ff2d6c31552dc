// Whether every path that launches a kernel needs fp64. Each case is a main()
// of its own, linked with a second file.
//
// RUN: %outline %s -o %t/other.o
// RUN: show() { %outline %s -o %t/main.o -DCASE=$1 && rm -f %t/all.a && \
// RUN:   ar rc %t/all.a %t/main.o %t/other.o && echo "case $1" && \
// RUN:   syclect inspect %t/all.a; }
// RUN: for case in $(seq 14); do show $case; done \
// RUN:   | FileCheck %s --implicit-check-not='Every path'

#define ASPECTS
#include <program.h>

struct Solver {
  virtual void run() = 0;
};
struct Exact : Solver {
  void run() override;
};
void step(), withoutRecord();

#ifndef CASE
void step() { inDoubles(); }
void Exact::run() { step(); }
#else
int main(int Count, char **) {
#if CASE == 1
  // CHECK-LABEL: case 1{{$}}
  // CHECK: Every path needs fp64
  inFloats();
  inDoubles();
#elif CASE == 2
  // CHECK-LABEL: case 2{{$}}
  // CHECK: Every path needs fp64
  inFloats();
  if (Count > 1)
    inDoubles();
  else
    step();
#elif CASE == 3
  // CHECK-LABEL: case 3{{$}}
  // CHECK: Every path needs fp64
  if (Count > 1)
    return puts("usage"), 0;
  inFloats();
  step();
#elif CASE == 4
  // CHECK-LABEL: case 4{{$}}
  // CHECK: Every path needs fp64
  inFloats();
  if (Count > 1)
    return 1;
  try {
    inDoubles();
  } catch (...) {
    exit(1);
  }
#elif CASE == 5
  // CHECK-LABEL: case 5{{$}}
  // CHECK: Every path needs fp64
  int Steps = 10;
  inFloats();
  for (int I = 0; I < Steps; ++I)
    step();
#elif CASE == 6
  // CHECK-LABEL: case 6{{$}}
  // CHECK: Every path needs fp64
  inFloats();
  Exact Only;
  static_cast<Solver &>(Only).run();
#elif CASE == 7
  // CHECK-LABEL: case 7{{$}}
  // CHECK: 2 kernels
  if (Count > 1)
    inFloats();
  else
    step();
#elif CASE == 8
  // CHECK-LABEL: case 8{{$}}
  // CHECK: 2 kernels
  inFloats();
  if (Count > 1)
    exit(0);
  step();
#elif CASE == 9
  // CHECK-LABEL: case 9{{$}}
  // CHECK: 2 kernels
  inFloats();
  for (int I = 1; I < Count; ++I)
    step();
#elif CASE == 10
  // CHECK-LABEL: case 10{{$}}
  // CHECK: 2 kernels
  do {
    inFloats();
    if (Count > 1)
      break;
    step();
  } while (false);
#elif CASE == 11
  // CHECK-LABEL: case 11{{$}}
  // CHECK: 2 kernels
  try {
    step();
  } catch (...) {
    inFloats();
  }
#elif CASE == 12
  // CHECK-LABEL: case 12{{$}}
  // CHECK: 2 kernels
  (Count > 1 ? inFloats : step)();
#elif CASE == 13
  // CHECK-LABEL: case 13{{$}}
  // CHECK: 2 kernels
  if (Count > 1)
    withoutRecord();
  else
    step();
#elif CASE == 14
  // CHECK-LABEL: case 14{{$}}
  // CHECK: 2 kernels
  inFloats();
  return Count > 1 || (step(), false) ? 0 : Count;
#endif
}
#endif
