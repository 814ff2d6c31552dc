#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# What the plugin adds to a compile. The two commands take turns, so that a
# drift of the machine hits both, and the best run of each counts.
set -euo pipefail

rounds=${ROUNDS:-10}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache
plugin="-Xclang -load -Xclang build/lib/libsyclect-plugin.so"

# compare TITLE TARGET COMPILER PREPARATION
compare() {
  local command="$3 -O2 -c test/bench/stream.cpp -o $work/stream.o" round
  for ((round = 0; round < rounds; ++round)); do
    hyperfine --shell=none --runs 1 --warmup $((round == 0)) --style none \
      --prepare "$4" --export-json "$work/round.json" \
      "$command" "$command $plugin"
    cat "$work/round.json"
  done | jq --slurp --raw-output --arg title "$1" --arg target "$2" '
    def best(n; f): map(.results[n] | f) | min;
    [$title, best(0; .min), best(1; .min),
     100 * (best(1; .min) / best(0; .min) - 1),
     100 * (best(1; .user + .system) / best(0; .user + .system) - 1),
     $target] | @tsv' |
    awk -F '\t' '{ printf "%-26s %6.2f s %6.2f s %+7.1f%% %+7.1f%%  %s\n",
      $1, $2, $3, $4, $5, $6 }'
}

printf '%-26s %8s %8s %8s %8s  %s\n' compile plain plugin elapsed CPU target
compare "Clang 22, in process" "at most 2%" \
  "clang++-22 -Xclang -fsycl-is-host -isystem .deps/sycl/include" true
compare "icpx -fsycl, warm cache" "at most 10%" ".deps/sycl/bin/icpx -fsycl" true
rounds=3 compare "icpx -fsycl, cold cache" "" ".deps/sycl/bin/icpx -fsycl" \
  "rm -rf $XDG_CACHE_HOME"
