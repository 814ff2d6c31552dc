#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# What the runtime and "syclect ls" cost or save, with real drivers.
set -euo pipefail
source test/bench/common.sh
bed=$PWD/.deps/sycl
export PATH=$PWD/build/bin:$bed/bin:$PATH

icpx -fsycl -O2 -c test/bench/queue.cpp -o "$scratch/queue.o"
link() { icpx -fsycl "$scratch/queue.o" -Wl,-rpath,"$bed/lib:$PWD/build/lib" "$@"; }
link -o "$scratch/plain"
link -o "$scratch/linked" -Lbuild/lib -lsyclect
mkdir "$scratch"/{one,two}
cp .deps/drivers/vendors/intel-{ocl-cpu,gpu}.icd "$scratch/two"
cp .deps/drivers/vendors/intel-ocl-cpu.icd "$scratch/one"
five="env OCL_ICD_VENDORS=$PWD/.deps/drivers/vendors"
one="env OCL_ICD_VENDORS=$scratch/one"
two="env OCL_ICD_VENDORS=$scratch/two"

peak() {
  # shellcheck disable=SC2086 # The command is a list of words.
  command time -f "  $1: %M KiB at the peak" $2 2>&1 | tail -n 1
}

icpx -fsycl -O2 test/bench/queue.cpp -DLISTS -Wl,-rpath,"$bed/lib" -o "$scratch/lists"
(
  # That file's own compare is for the tests, so only its variables are taken.
  eval "$(
    SOURCE=$PWD BED=$bed SCRATCH=$scratch bash -c \
      'source test/differential/Inputs/machines.sh && simulate_arc_and_cpu && export -p'
  )"
  compare "one queue, an Arc and the CPU driver (target: 1.7 times faster)" 40 2 \
    -n 'with Syclect' "syclect run -- $scratch/plain" -n 'without' "$scratch/plain"
  echo "== its memory (target: half)"
  peak 'with Syclect' "syclect run -- $scratch/plain"
  peak 'without' "$scratch/plain"
  compare "the same for a program that lists devices" 40 2 \
    -n 'without' "$scratch/lists" -n 'with Syclect' "syclect run -- $scratch/lists"
  peak 'without' "$scratch/lists"
  peak 'with Syclect' "syclect run -- $scratch/lists"
  compare "one queue on that machine, cold" 20 2 \
    --prepare "rm -rf $XDG_CACHE_HOME/syclect" \
    -n 'without' "$scratch/plain" -n 'with Syclect' "syclect run -- $scratch/plain"
)

compare "one queue, five drivers (target: 2 times faster, within 5% of the one driver alone)" 40 2 \
  -n 'with Syclect' "$five $scratch/linked" \
  -n 'without' "$five $scratch/plain" \
  -n 'without, one driver' "$one $scratch/plain"
echo "== its memory (target: 45% less)"
peak 'with Syclect' "$five $scratch/linked"
peak 'without' "$five $scratch/plain"

compare "one queue, one driver (target: at most 3% slower)" 100 2 \
  -n 'without' "$one $scratch/plain" \
  -n 'with Syclect' "$one $scratch/linked"

compare "one queue, a CPU's and a GPU's driver, cold" 50 2 \
  --prepare "rm -rf $XDG_CACHE_HOME/syclect" \
  -n 'without' "$two $scratch/plain" \
  -n 'with Syclect' "$two $scratch/linked"

icpx -fsycl -O2 test/bench/launches.cpp -Wl,-rpath,"$bed/lib" -o "$scratch/launches"
preload=LD_PRELOAD=$PWD/build/lib/libsyclect.so
compare "100,000 launches (target: no more than the start costs)" 40 1 \
  -n 'without' "$one $scratch/launches" \
  -n 'with Syclect' "$one $preload $scratch/launches"

(
  eval "$(test/mocks/install build/test/mocks "$scratch/mock" test/machines/vendors.txt)"
  compare "a CUDA program with no wish, on the mock driver, cold (target: under 2 ms more)" 10 50 \
    --prepare "rm -rf $XDG_CACHE_HOME/syclect" \
    -n 'without' 'env build/test/programs/vendor cuda' \
    -n 'with Syclect' "env $preload build/test/programs/vendor cuda"
)

compare "syclect ls, warm (target: 20 times faster than sycl-ls)" 5 5 \
  -n 'syclect ls' "$five syclect ls" -n 'sycl-ls' "$five sycl-ls"
compare "syclect ls, cold (target: at most 1.5 times sycl-ls)" 5 5 \
  --prepare "rm -rf $XDG_CACHE_HOME/syclect" \
  -n 'sycl-ls' "$five sycl-ls" -n 'syclect ls' "$five syclect ls"

build/bin/bench-planning
