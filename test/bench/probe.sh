#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# A warm "syclect probe" against a cold one, on each real driver of the test bed.
# Cold is without the probes' cache only: the scan's and the driver's own stay.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch

for driver in intel-ocl-cpu pocl; do
  echo "== syclect probe on $driver (target: warm at least 30 times faster)"
  OCL_ICD_VENDORS=$PWD/.deps/sycl/etc/OpenCL/vendors/$driver.icd \
    hyperfine --shell=none --warmup 1 --min-runs 5 \
    --command-name cold 'build/bin/syclect probe opencl:0 --no-cache' \
    --command-name warm 'build/bin/syclect probe opencl:0'
done
