# shellcheck shell=bash
# Functions for the cache's tests, which have one driver and log its loading.

# Lists the devices, and fails unless that loaded the driver so many times.
loads() {
  local expected=$1
  shift
  : >"$MOCK_ICD_LOG"
  "$@" syclect ls | grep '^iGPU' >/dev/null && [[ $(wc -l <"$MOCK_ICD_LOG") == "$expected" ]]
}

is_warm() { loads 0 "$@"; }
scans_once() { loads 1 "$@" && loads 0 "$@"; }
always_scans() { loads 1 "$@" && loads 1 "$@"; }
