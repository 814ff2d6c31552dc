#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# "syclect check" on an unchanged project against its first run, for copies of
# the tests' SYCL sources. The first run has its precompiled headers already.
set -euo pipefail
# shellcheck source=test/bench/common.sh
source test/bench/common.sh

for copy in 1 2 3 4; do
  for source in test/verify/Inputs/{assumes,hungry,kernels,launches,verdicts}.cpp \
    test/bench/{launches,queue,stream}.cpp; do
    cp "$source" "$scratch/$copy-${source//\//-}"
  done
done
printf '%s\n' "$scratch"/*.cpp | jq -Rn --arg here "$PWD" '[inputs | {directory: $here, file: .,
  command: ".deps/sycl/bin/icpx -fsycl -O2 -c \(.)"}]' >"$scratch/compile_commands.json"

mkdir -p "$XDG_CACHE_HOME"
check="build/bin/syclect check -p $scratch"
compare "syclect check on 32 files (target: unchanged at least 10 times faster)" 3 3 --ignore-failure \
  --command-name first --prepare "find $XDG_CACHE_HOME -path '*/results-*' -type f -delete" "$check" \
  --command-name unchanged --prepare true "$check"
