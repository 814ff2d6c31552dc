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
check run-clang-tidy-22 -quiet -hide-progress -p build \
  '/(clang-plugin|runtime|test|utils)/.*\.cpp$'

if ((${#failed[@]})); then
  echo "lint: FAILED: ${failed[*]}" >&2
  exit 1
fi
