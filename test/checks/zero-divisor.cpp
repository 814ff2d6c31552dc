// RUN: %analyse %only=zero-divisor %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

using Units = sycl::info::device::max_compute_units;
using Items = sycl::info::device::max_work_group_size;
static int share(int N, int Parts) { return N / Parts; }

int zero(sycl::device D, int N) {
  const int Cores = D.get_info<Units>() / 16;
  N = N / Cores;
  // CHECK: :[[@LINE-1]]:11: warning: this divisor is 0 on a device whose 'max_compute_units' is below 16; keep it at 1 or more with 'std::max' [syclect-zero-divisor]
  N %= 32 * Cores;
  // CHECK: :[[@LINE-1]]:11: warning: {{.*}} is below 16;
  const int Half = D.get_info<Units>() * 0.5;
  N = share(N, Half);
  // CHECK: :[[@LINE-1]]:7: warning: {{.*}} is below 2;
  return N / (D.get_info<Items>() >> 9);
  // CHECK: :[[@LINE-1]]:35: warning: {{.*}}'max_work_group_size' is below 512;
}

int silent(sycl::device D, int N) {
  const int All = D.get_info<Units>();
  const int Cores = All / 16;
  int Mended = All / 8;
  if (Mended == 0)
    Mended = 1;
  N = N / All + N / Mended + N / std::max(1, Cores) + N / (Cores + 1) + Cores / N;
  N = N / ((All + 15) / 16) + N / (All * 4 / 2) + N / (All / 16.0) + 1.0 * N / Cores;
  N = N / (D.get_info<Items>() / 32) + (Cores ? N / Cores : N);
  if (All >= 16)
    N = share(N, Cores);
  if (const bool IsWide = D.get_info<Units>() > 32)
    N /= Cores;
  if (!Cores)
    return N;
  return N / Cores;
}
