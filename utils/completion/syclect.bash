# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# shellcheck shell=bash
# Completion of syclect(1) for bash.

_syclect_options() {
  case $1 in
  ls) echo --verbose --for --machine --rescan --json ;;
  probe) echo --spirv --kernel --timeout --no-cache --for --json ;;
  scan) echo --for ;;
  doctor) echo --try --timeout --runs --report --json ;;
  inspect) echo --kernel --all --json ;;
  verify) echo --kernel --all --timeout --no-cache --on --baseline --build --no-build --json --sarif ;;
  run) echo --require --prefer --per-rank --claim --wait --verify --retry ;;
  explain) echo --require --prefer --per-rank --ranks --machine --rescan --json ;;
  env) echo --require --prefer --per-rank --json ;;
  check) echo --disable --enable --error --jobs --baseline --fix --json --sarif ;;
  lsp) echo --disable --enable --error ;;
  flags) echo --cflags --libs --require --prefer ;;
  esac
}

# Where nothing is offered, bash completes file names.
_syclect() {
  local word=$2 previous=$3 command=${COMP_WORDS[1]} words=
  local before=" ${COMP_WORDS[*]:1:COMP_CWORD-1} "
  if ((COMP_CWORD == 1)); then
    words="ls probe scan doctor run enable disable explain env inspect verify check lsp flags --help --version"
  elif [[ $command == run && $word != -* && $before =~ ^\ run(\ --per-rank|\ --(claim|wait)(=[^ ]+)?|\ --verify|\ --retry|\ --(prefer|require)\ [^ ]+)*(\ --)?\ $ ]]; then
    mapfile -t COMPREPLY < <(compgen -c -- "$word")
    return
  elif [[ $before == *" -- "* ]]; then
    words=
  elif [[ $previous =~ ^--(kernel|on|timeout|runs|ranks|require|prefer|disable|enable|error|jobs)$ ]]; then
    compopt +o default 2>/dev/null
  elif [[ $word == -* ]]; then
    words="$(_syclect_options "$command") --help"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _syclect syclect
