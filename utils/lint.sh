#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# The checks of `utils/dev lint`, over a built tree. All run, whichever fail.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

failed=()
check() {
  echo "lint: ${1##*/}"
  "$@" || failed+=("${1##*/}")
}

files() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

# Tests that pin lines and columns are exempt through a .clang-format-ignore.
mapfile -t sources < <(files '*.c' '*.cpp' '*.h' '*.hpp' '*.cl')
mapfile -t scripts < <(files | xargs -d '\n' grep -slE '^(#!.*\b(ba)?sh$|# shellcheck shell)')
mapfile -t typed < <(files '*.py' ':!test')

check clang-format-22 --dry-run --Werror "${sources[@]}"
check shellcheck --external-sources "${scripts[@]}"
check .deps/lint/bin/ruff check --quiet
check .deps/lint/bin/ruff format --check --quiet
((${#typed[@]} == 0)) || check .deps/lint/bin/mypy --strict "${typed[@]}"

# Most of clang-tidy's time on a plugin file goes into walking Clang's headers,
# so it reads each library as the one file that the build compiles.
check run-clang-tidy-22 -quiet -hide-progress -p build \
  -checks=-bugprone-suspicious-include \
  '/(clang-plugin|runtime|test|utils)/.*(\.cpp|/unity_.*\.cxx)$'

# SYCL programs are built by icpx, outside the compilation database. The inputs
# of the plugin's tests are wrong on purpose, and are left out.
check xargs -I {} -P "$(nproc)" clang-tidy-22 --quiet \
  -checks=-readability-identifier-naming,-bugprone-exception-escape {} -- \
  -std=c++20 -w -Xclang -fsycl-is-host -isystem .deps/sycl/include \
  -I runtime/include < <(
    files docs/examples/{api*,pi}.cpp test/bench/{launches,queue,stream}.cpp \
      test/{differential,doctor,plan,preload,preload/api,selector}/Inputs/*.cpp
  )

if ((${#failed[@]})); then
  echo "lint: FAILED: ${failed[*]}" >&2
  exit 1
fi
