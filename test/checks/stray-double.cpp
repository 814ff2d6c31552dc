// RUN: %analyse %only=stray-double %s 2>&1 | %expect %s --check-prefixes=CHECK,DEBUG
// RUN: %analyse %only=stray-double -D__OPTIMIZE__ %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

#include <cmath>
float damp(float X) { return X * 0.99; }
// CHECK: :[[@LINE-1]]:34: warning: {{.*}}write '0.99f'
// CHECK-NEXT: fix-it:{{.*}}:34-{{[0-9]+}}:38}:"0.99f"
#define GRAVITY 9.81
template <class T> void scale(sycl::queue Q, T *P) {
  Q.single_task([=] { *P *= 0.3; });
  // CHECK: :[[@LINE-1]]:29: warning: {{.*}}convert it to the type that the template computes in
}

void stray(sycl::queue Q, float *P) {
  Q.single_task([=] { P[0] = P[1] * 0.1; });
  // CHECK: :[[@LINE-1]]:37: warning: this literal is a double, which makes a kernel without double data need fp64; write '0.1f' [syclect-stray-double]
  // CHECK-NEXT: fix-it:{{.*}}:37-{{[0-9]+}}:40}:"0.1f"
  Q.single_task([=] { P[0] = damp(P[1]); });
  Q.parallel_for(8, [=](auto I) {
    auto Sum = P[I] + 1e-3;
    // CHECK: :[[@LINE-1]]:23: warning: {{.*}}write '1e-3f'
    // CHECK-NEXT: fix-it:{{.*}}:23-{{[0-9]+}}:27}:"1e-3f"
    P[I] = Sum * GRAVITY;
    // CHECK: :[[@LINE-1]]:18: warning: {{.*}}write 'float(GRAVITY)'
    // CHECK-NEXT: fix-it:{{.*}}:18-{{[0-9]+}}:25}:"float(GRAVITY)"
    P[I] *= M_PI;
    // CHECK: :[[@LINE-1]]:13: warning: {{.*}}write 'float(M_PI)'
    // CHECK-NEXT: fix-it:{{.*}}:13-{{[0-9]+}}:17}:"float(M_PI)"
  });
  Q.single_task([=] { P[0] = std::pow(P[1], 1.7); });
  // CHECK: :[[@LINE-1]]:45: warning: {{.*}}write '1.7f'
  // CHECK-NEXT: fix-it:{{.*}}:45-{{[0-9]+}}:48}:"1.7f"
  Q.single_task([=] { P[0] = P[1] > 0.7 ? 1.0 : 0.0; });
  // CHECK: :[[@LINE-1]]:37: warning: {{.*}}write '0.7f'
  // CHECK-NEXT: fix-it:{{.*}}:37-{{[0-9]+}}:40}:"0.7f"
  scale(Q, P);
}

constexpr double Decay = 0.9;
static const double Gain = 1.1;
void constantsAndCalls(sycl::queue Q, float *P, int N) {
  Q.single_task([=] { P[0] *= Decay; });
  // CHECK: :[[@LINE-1]]:31: warning: this constant is a double, {{.*}}write 'float(Decay)'
  // CHECK-NEXT: fix-it:{{.*}}:31-{{[0-9]+}}:36}:"float(Decay)"
  constexpr auto Step = 0.01;
  Q.single_task([=] { P[0] = P[1] * Step + Gain; });
  // CHECK: :[[@LINE-1]]:37: warning: {{.*}}write 'float(Step)'
  // CHECK: :[[@LINE-2]]:44: warning: {{.*}}write 'float(Gain)'
  Q.single_task([=] { P[0] = std::pow(P[1], 3); });
  // CHECK: :[[@LINE-1]]:30: warning: this call of 'pow' computes in double, which makes a kernel without double data need fp64; call SYCL's own function with 'float' arguments [syclect-stray-double]
  Q.single_task([=] { P[0] /= std::sqrt(N); });
  // CHECK: :[[@LINE-1]]:31: warning: this call of 'sqrt'
  Q.single_task([=] { P[0] = std::exp(P[1] * 0.3); });
  // CHECK: :[[@LINE-1]]:46: warning: {{.*}}write '0.3f'
}

// With -O2, icpx's image needs fp64 for the first three only.
void narrowed(sycl::queue Q, float *P, int *I) {
  Q.single_task([=] { P[0] = P[1] * 0.5 + P[2]; });
  // CHECK: :[[@LINE-1]]:37: warning: {{.*}}write '0.5f'
  Q.single_task([=] { P[0] = I[0] * 0.5; });
  // CHECK: :[[@LINE-1]]:37: warning: {{.*}}write '0.5f'
  Q.single_task([=] { I[0] = P[1] + 0.5; });
  // CHECK: :[[@LINE-1]]:37: warning: {{.*}}write '0.5f'
  Q.single_task([=] { P[0] = P[1] * -2.0; });
  // DEBUG: :[[@LINE-1]]:38: warning: {{.*}}write '2.0f'
  Q.single_task([=] { P[0] *= 0.5; });
  // DEBUG: :[[@LINE-1]]:31: warning: {{.*}}write '0.5f'
  Q.single_task([=] { I[0] = P[1] > 0.0; });
  // DEBUG: :[[@LINE-1]]:37: warning: {{.*}}write '0.0f'
  Q.single_task([=] { P[0] = I[0] ? P[1] : 0.1; });
  // DEBUG: :[[@LINE-1]]:44: warning: {{.*}}write '0.1f'
  Q.single_task([=] { P[0] = std::pow(P[1], 2); });
  // DEBUG: :[[@LINE-1]]:30: warning: this call of 'pow'
  Q.single_task([=] { P[0] = sycl::length(sycl::float2(P[1], 0.1)); });
  // DEBUG: :[[@LINE-1]]:62: warning: {{.*}}write '0.1f'
}

void silent(sycl::queue Q, float *P, double *D, double Step) {
  Q.single_task([=] {
    const float Third = 1.0 / 3;
    P[0] = 0.1;
    P[1] = P[2] * Third * float(0.1) * 0.1f;
  });
  Q.single_task([=] { D[0] = D[1] * 0.1; });
  Q.single_task([=] { P[0] = P[1] * Step * 0.1; });
  Q.single_task([=] { P[0] = double(P[1]) * 0.1; });
  Q.single_task([=] {
    double Sum = 0.0;
    Sum += P[1] * 0.1;
    P[0] = Sum;
  });
  Q.single_task([=] { P[0] = P[1] * 1e-300 * 1e299; });
  using Real = double;
  constexpr Real Chosen = 0.1;
  constexpr double Tiny = 1e-300;
  Q.single_task([=] { P[0] *= Chosen; });
  Q.single_task([=] { P[0] = P[1] * Tiny * Decay; });
  Q.single_task([=] { P[0] = P[1] * float(Decay) * float(1 / std::sqrt(2.0)); });
  Q.single_task([=] { P[0] = std::pow(P[1], 3.0f) + std::ldexp(P[1], 3) + sycl::pown(P[1], 3); });
  Q.single_task([=] { D[0] = std::pow(P[1], 3) * Decay; });
  Q.single_task([=] { P[0] = std::pow(double(P[1]), 3); });
  P[0] = P[1] * 0.1;
  scale(Q, D);
  Q.single_task([=] { if (sizeof(float) == 8) P[0] *= 0.1; });
  if (Q.get_device().get_info<sycl::info::device::native_vector_width_double>())
    Q.single_task([=] { P[0] = P[1] * 0.1; });
  if (Q.get_device().has(sycl::aspect::fp64))
    Q.single_task([=] { P[0] = P[1] * 0.1; });
}

// Each instance is judged by its own types.
template <class T> void share(sycl::queue Q, T *P) {
  Q.single_task([=] { P[0] = 2048.0 / P[1]; });
  // DEBUG: :[[@LINE-1]]:30: warning: this literal is a double
}
template void share(sycl::queue, double *);
template void share(sycl::queue, float *);
