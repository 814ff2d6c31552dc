#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Syclect on two real drivers: PoCL, limited to work-groups of 16, and Intel's.
# Usage: demo.sh [BUILD_FOLDER [SYCL_FOLDER]]
set -euo pipefail
build=$(realpath "${1:-build}")
bed=$(realpath "${2:-.deps/sycl}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "$0")"/{pi,mistake}.cpp "$work"
cd "$work"
ulimit -c 0

# PoCL must come first, and the loader takes .icd files in the folder's order.
mkdir vendors
touch vendors/{a,b}.icd
mapfile -t files < <(find vendors -name '*.icd')
cp "$bed/etc/OpenCL/vendors/pocl.icd" "${files[0]}"
cp "$bed/etc/OpenCL/vendors/intel-ocl-cpu.icd" "${files[1]}"

unset ONEAPI_DEVICE_SELECTOR SYCL_DEVICE_FILTER "${!SYCLECT_@}"
export PATH=$build/bin:$bed/bin:$PATH
export OCL_ICD_VENDORS=$work/vendors OCL_ICD_PLATFORM_SORT=none
export SYCL_DEVICE_ALLOWLIST=BackendName:opencl POCL_MAX_WORK_GROUP_SIZE=16
export LIBRARY_PATH=$build/lib
rpath=-Wl,-rpath,$bed/lib:$build/lib
plugin=("-fplugin=$build/lib/libsyclect-plugin.so" -Wno-plugin-behavior)

say() { printf '\n# %s\n' "$*"; }
show() {
  local line="$*"
  line=${line/ $rpath/}
  printf '$ %s\n' "${line//$build\/lib\//}"
  "$@"
}
show_failure() {
  if show "$@"; then
    echo "demo: that should have failed" >&2
    exit 1
  fi
}

say "The machine: one CPU, which two drivers reach."
show syclect ls

say "A plain build takes the first device, and aborts."
show icpx -fsycl "$rpath" pi.cpp -o pi-plain
show_failure ./pi-plain

say "Built with Syclect, it lands on the device that can run it."
show icpx -fsycl "$rpath" "${plugin[@]}" pi.cpp -lsyclect -o pi
show ./pi

say "The plain binary is rescued without a rebuild."
show syclect run -- ./pi-plain

say "What the binary records, and the plan that follows from it."
show syclect inspect pi
show syclect explain ./pi

say "The plugin names the right call for a descriptor of the wrong class."
show_failure icpx -fsycl "${plugin[@]}" -c mistake.cpp 2>errors
grep -A2 'syclect-' errors

say "A probe kernel measures what the driver's descriptors do not tell."
show syclect probe opencl:1
