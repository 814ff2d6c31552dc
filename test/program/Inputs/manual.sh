#!/usr/bin/env bash
set -euo pipefail
root=$1
# shellcheck source=utils/completion/syclect.bash
source "$root/utils/completion/syclect.bash"

long_options() {
  { grep -oE -- '--[a-z][a-z-]*' || true; } | { grep -vx -- --help || true; } | sort -u
}

in_bash() {
  COMP_WORDS=(syclect "$@") COMP_CWORD=$#
  _syclect syclect "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}"
}

# zsh's helpers work only in its line editor, so these print what they are given.
in_zsh() {
  zsh -fc '
    _arguments() { print -rl -- ${@%%\[*} }
    _describe() { print -rl -- ${${(P)2}%%:*} }
    words=(syclect "${@:2}") CURRENT=$# && source $1' \
    zsh "$root/utils/completion/_syclect" "$@"
}

in_manual() {
  sed 's/\\-/-/g' "$root/docs/syclect.1" |
    awk -v name="$1" '/^\.S[SH] / { inside = $2 == name } inside'
}

commands=$(syclect --help | sed -nE '/^Subcommands/,/^$/s/^  ([a-z]+) .*/\1/p' | sort)
grep -qx inspect <<<"$commands"
diff <(echo "$commands") <(in_bash '' | grep -v '^-' | sort)
diff <(echo "$commands") <(in_zsh '' | sort)
diff <(echo "$commands") <(awk '/^\.SS / { print $2 }' "$root/docs/syclect.1" | sort)

for command in $commands; do
  echo "$command"
  options=$(syclect "$command" --help | sed -nE 's/^ +(-[^ ]+( -[^ ]+)?).*/\1/p')
  diff <(long_options <<<"$options") <(in_bash "$command" -- | long_options)
  diff <(long_options <<<"$options") <(in_zsh "$command" -- | long_options)
  diff <(long_options <<<"$options") <(in_manual "$command" | long_options)
done

in_bash run -- sycle | grep -qx syclect
