#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# What the runtime adds to "import dpnp", whose libraries hold thousands of
# kernels.
set -euo pipefail
source test/bench/common.sh
venv=$PWD/.deps/clients
export OCL_ICD_FILENAMES=$venv/lib/libintelocl.so

echo "== import dpnp (target: under 5 MiB and 2% of CPU time more)"
python3 test/bench/resources.py 100 "$PWD/build/lib/libsyclect.so" \
  "$venv/bin/python" -c 'import dpnp'
