#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Each command and each Python function, warm, on a small and a large input.
# The machines are mocks, so the times are Syclect's own and no driver's.
set -euo pipefail
source test/bench/common.sh
venv=$PWD/.deps/clients
export PATH=$PWD/build/bin:$PATH PYTHONPATH=$PWD/build/python VIRTUAL_ENV=$venv

# Debian's Level Zero loader is too old for pip's adapters.
mkdir "$scratch/loader"
ln -s "$PWD"/.deps/sycl/lib/{libze_loader.so.1,libze_tracing_layer.so.1,libstdc++.so.6} "$scratch/loader"
export LD_LIBRARY_PATH=$scratch/loader

many_cards() {
  local backend card
  for backend in level_zero $'opencl\nplatform Graphics'; do
    echo "backend $backend"
    for card in {10..73}; do
      printf 'device GPU%s\ntiles 2\npci 0000:%s:00.0\n' "$card" "$card"
      printf 'uuid 000000%s-0000-4000-8000-000000000000\n' "$card"
    done
  done
}

time_commands() {
  local command commands=()
  for command in ls 'ls --json' scan "doctor $2" 'run true' 'run --claim true' "explain $2" \
    "explain --json $2" 'env --require fp64' "inspect $2" "inspect --json $2" \
    "verify --no-build --on all $2" "verify --no-build --on all --sarif $2" flags; do
    commands+=(-n "syclect ${command% "$2"}" "syclect $command")
  done
  compare "$1" 3 3 --ignore-failure "${commands[@]}"
}

time_functions() {
  local call calls=()
  for call in '' '; syclect.'{enable,devices,explain,doctor}'()'; do
    calls+=(-n "import syclect$call" "$venv/bin/python -c 'import syclect$call'")
  done
  compare "$1" 3 3 "${calls[@]}"
}

eval "$(test/mocks/install build/test/mocks "$scratch/small" test/machines/arc.txt)"
time_commands "a laptop, and a program of 2 kernels" build/test/programs/simple
time_functions "Python on that laptop"

many_cards >"$scratch/cards.txt"
eval "$(test/mocks/install build/test/mocks "$scratch/large" "$scratch/cards.txt")"
time_commands "64 cards of two tiles, and dpnp's 13,000 kernels" dpnp
time_functions "Python on those cards"
