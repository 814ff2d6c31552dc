# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# shellcheck shell=bash
# What utils/dev installs. Each function is quick when nothing is missing, and
# finishes an installation that was interrupted.

die() {
  echo "utils/dev: $*" >&2
  exit 1
}

is_installed() {
  [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# run_apt ARGUMENT...: apt-get as root, once no other apt is at work. Its own
# option for that covers only one of its three locks.
run_apt() {
  local as_root=() errors has_told=
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "run this as root: apt-get $*"
    as_root=(sudo)
  fi
  until errors=$("${as_root[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive \
    apt-get -qq "$@" 2>&1 >/dev/null); do
    if [[ $errors != *'Could not get lock'* ]]; then
      echo "$errors" >&2
      return 1
    fi
    [[ $has_told ]] || echo "utils/dev: waiting for another apt to finish" >&2
    has_told=yes
    sleep 2
  done
}

# One source that is out of reach fails the update, and may not matter.
update_apt() {
  run_apt update || true
}

need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "utils/dev: without apt, assuming that you have the likes of: $*" >&2
    return
  fi
  local name missing=()
  for name; do
    is_installed "$name" || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  echo "utils/dev: installing ${missing[*]}"
  update_apt
  run_apt install --no-install-recommends "${missing[@]}"
  # That may upgrade the C library's headers, and give them an old date.
  [[ ! -d build ]] || find build -name '*.pch' -delete
}

# first_offered STEM VERSION...: the first for which apt has STEM-VERSION.
first_offered() {
  local version attempt
  for attempt in first second; do
    for version in "${@:2}"; do
      if is_installed "$1-$version" ||
        [[ $(LC_ALL=C apt-cache policy "^$1-$version\$") == *'Candidate: '[0-9]* ]]; then
        echo "$version"
        return
      fi
    done
    [[ $attempt == second ]] || update_apt
  done
  die "apt has no $1 in any of the versions ${*:2}"
}

# Sets clang to its version, or to nothing on a system without apt. The orders
# are those of ChooseClang.cmake and kernels/CMakeLists.txt.
need_build_tools() {
  local translator=
  clang=
  if command -v apt-get >/dev/null; then
    clang=$(first_offered clang 22 21 20 19 {23..29})
    translator=$(first_offered llvm-spirv 15 "$clang" {16..29})
  fi
  need_packages cmake ninja-build g++ pkg-config \
    "clang${clang:+-$clang}" "libclang${clang:+-$clang}-dev" \
    "libclang-cpp$clang-dev" "llvm${clang:+-$clang}-dev" \
    {clang,llvm-spirv}"${translator:+-$translator}" spirv-tools spirv-headers \
    ocl-icd-opencl-dev libze-dev libcli11-dev libfmt-dev nlohmann-json3-dev \
    libtomlplusplus-dev libxxhash-dev
}

# The tests name their compilers, which are Debian 12's.
need_test_tools() {
  need_build_tools
  need_packages llvm-22-tools lld-22 libclang-rt-22-dev libgtest-dev libgmock-dev \
    clang-19 libclang-19-dev libclang-cpp19-dev llvm-19-dev \
    ccache clinfo dpkg-dev file git groff-base jq make mpich openmpi-bin \
    python3 strace zsh libjemalloc2 libgoogle-perftools4 patchelf libdrm-dev \
    ksh libc6-i386 musl-tools neovim valgrind
}

# is_current FOLDER TEXT: whether mark_current was last called with that text.
is_current() {
  [[ -f $1/.installed && $(<"$1/.installed") == "$2" ]]
}

mark_current() {
  echo "$2" >"$1/.installed"
}

# need_conda NAME PACKAGE...: .deps/NAME, with those packages of conda-forge.
need_conda() {
  local folder=.deps/$1 packages=("${@:2}")
  is_current "$folder" "${packages[*]}" && return
  local conda verb=create
  conda=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" |
    sed -n 1p) || true
  [[ $conda ]] || die "$folder needs micromamba, mamba or conda on PATH"
  echo "utils/dev: installing ${packages[*]} in $folder"
  [[ ! -f $folder/conda-meta/history ]] || verb=install
  "$conda" "$verb" --yes --quiet --prefix "$PWD/$folder" \
    --override-channels --channel conda-forge "${packages[@]}" >/dev/null
  mark_current "$folder" "${packages[*]}"
}

need_sycl() {
  need_conda sycl dpcpp_linux-64=2025.3.2 pocl-cpu=7.1 level-zero
}

need_rocm() {
  need_conda rocm hip-runtime-amd=6.3.3
}

# A compiler for glibc 2.28, which Intel's own wheels ask for too, and a Clang
# to link statically.
need_package_tools() {
  need_build_tools
  need_conda manylinux gxx_linux-64=14 sysroot_linux-64=2.28 patchelf \
    clangdev=22.1.0 zlib zstd-static
  need_python wheel
}

# need_python NAME: .deps/NAME, with the packages of utils/requirements/NAME.txt.
need_python() {
  local folder=.deps/$1 list=utils/requirements/$1.txt
  is_current "$folder" "$(<"$list")" && return
  need_packages python3-venv
  echo "utils/dev: installing $list in $folder"
  /usr/bin/python3 -m venv --clear "$folder"
  "$folder/bin/pip" install --quiet --no-compile --requirement "$list"
  mark_current "$folder" "$(<"$list")"
}

# The test bed's two drivers, Intel's GPU driver (for Level Zero too), Clover and rusticl,
# all named in .deps/drivers/vendors. Installing Debian's would change what every
# OpenCL program on this machine sees, so they are only unpacked.
need_five_drivers() {
  local folder=$PWD/.deps/drivers packages=(intel-opencl-icd mesa-opencl-icd)
  local lib=$folder/usr/lib/x86_64-linux-gnu
  export GALLIUM_PIPE_SEARCH_DIR=$lib/gallium-pipe
  need_sycl
  need_packages libigdgmm12 libigc1 libigdfcl1 libclc-15 libclang-cpp15 \
    libllvmspirvlib15 libdrm-amdgpu1 libdrm-nouveau2 libdrm-radeon1 libelf1 \
    libexpat1 libsensors5
  is_current "$folder" "${packages[*]}" && return
  echo "utils/dev: unpacking ${packages[*]} in .deps/drivers"
  rm -rf "$folder"
  mkdir -p "$folder/vendors"
  (cd "$folder" && apt-get download -qq "${packages[@]}")
  local archive
  for archive in "$folder"/*.deb; do
    dpkg --extract "$archive" "$folder"
    rm "$archive"
  done
  cp .deps/sycl/etc/OpenCL/vendors/*.icd "$folder/vendors"
  echo "$lib/intel-opencl/libigdrcl.so" >"$folder/vendors/intel-gpu.icd"
  echo "$lib/libMesaOpenCL.so.1" >"$folder/vendors/clover.icd"
  echo "$lib/libRusticlOpenCL.so.1" >"$folder/vendors/rusticl.icd"
  mark_current "$folder" "${packages[*]}"
}
