#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# The speed probes against clpeak, on each real driver of the test bed and on
# NVIDIA's, if it is installed.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# PoCL keeps its compiled kernels under the first, and NVIDIA under the second.
export XDG_CACHE_HOME=$scratch CUDA_CACHE_PATH=$scratch/nvidia

# compare ICD-FILE ROUNDS LABEL...
compare() {
  echo "== $(basename "$1" .icd) (target: 0.9 times clpeak's figures in 0.1 times its time)"
  OCL_ICD_VENDORS=$1 python3 test/bench/throughput.py build/bin/syclect "${@:2}"
}

# clpeak has no run path that leads to the libraries of Intel's driver.
bed=$PWD/.deps/sycl
LD_LIBRARY_PATH=$bed/lib compare "$bed/etc/OpenCL/vendors/intel-ocl-cpu.icd" 1 opencl:0
compare "$bed/etc/OpenCL/vendors/pocl.icd" 3 opencl:0
if [[ -e /etc/OpenCL/vendors/nvidia.icd ]]; then
  CUDA_VISIBLE_DEVICES=0 compare /etc/OpenCL/vendors/nvidia.icd 8 opencl:0 cuda:0
fi
