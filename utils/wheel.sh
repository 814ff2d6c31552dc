#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Usage: utils/wheel.sh FOLDER
# Builds the manylinux wheel there, with the tools of need_wheel_tools.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
tools=$root/.deps/wheel/bin
prefix=$root/.deps/manylinux/bin/$(uname -m)-conda-linux-gnu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The C library's headers must be the compiler's own. Only what it lacks, the
# header-only libraries, may come from the system.
CC=$prefix-gcc CXX=$prefix-g++ CXXFLAGS="-idirafter /usr/include" \
  "$tools/python" -m build --wheel --outdir "$scratch" "$root" \
  -Cbuild-dir="$root/build/wheel" \
  -Ccmake.define.CMAKE_PROJECT_Syclect_INCLUDE="$root/utils/cmake/Manylinux.cmake"
rm -f "$1"/syclect-*.whl
PATH=$root/.deps/manylinux/bin:$PATH "$tools/auditwheel" repair --only-plat \
  --plat "manylinux_2_28_$(uname -m)" --wheel-dir "$1" "$scratch"/*.whl
