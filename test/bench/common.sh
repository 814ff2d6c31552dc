# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# shellcheck shell=bash
# What the benchmarks share: a scratch folder with the cache in it, and timing.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache PYTHONPYCACHEPREFIX=$scratch/python
unset PYTHONDONTWRITEBYTECODE

# compare TITLE ROUNDS RUNS HYPERFINE_ARGUMENT...
# Short rounds take turns, so that a drift of the machine falls on all alike.
compare() {
  local round rounds=$2 runs=$3
  echo "== $1"
  shift 3
  for ((round = 0; round < rounds; ++round)); do
    hyperfine --shell=none --style none --warmup 1 --runs "$runs" \
      --export-json "$scratch/round$round.json" "$@" 2>/dev/null
  done
  python3 test/bench/medians.py "$scratch"/round*.json
  rm "$scratch"/round*.json
}
