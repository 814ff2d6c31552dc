# shellcheck shell=bash
# What the tests of the package share. They work outside the checkout, in a copy
# of the project in app/, on the mock laptop.

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cp -r "$(dirname "${BASH_SOURCE[0]}")/app" "$outside"
cd "$outside" || exit

# configure SYCL_BED FOLDER OPTION...
configure() {
  cmake -S app -B "$2" -G Ninja -DCMAKE_CXX_COMPILER="$1/bin/icpx" \
    -DCMAKE_CXX_FLAGS="-fsycl -O2" -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$1/lib" \
    "${@:3}"
}

# The program must pass over the iGPU, naming the line that needs fp64.
lands_on_dgpu() {
  "$@" >stdout 2>stderr || return
  cat stdout stderr
  [[ $(<stdout) == dGPU ]] &&
    grep -q "^syclect: skipping .*iGPU.*'Halve' (work.cpp:9) needs fp64" stderr
}

is_up_to_date() {
  ninja -C "$1" -d explain | grep 'no work to do'
}

# copy_as_repository FOLDER: the checkout, with what is not committed yet.
copy_as_repository() {
  local root
  root=$(dirname "${BASH_SOURCE[0]}")/../../..
  git init --quiet --initial-branch=main "$1"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null -cT - | tar -xC "$1"
  git -C "$1" add --all
  git -C "$1" -c user.name=test -c user.email=test@localhost \
    commit --quiet --message=Syclect
}
