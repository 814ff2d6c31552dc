// RUN: %analyse %only=stray-double %s 2>&1 | %expect %s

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
  // CHECK: :[[@LINE-1]]:37: warning: this literal is a double, and nothing but literals makes the kernel need fp64; write '0.1f' [syclect-stray-double]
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
  P[0] = P[1] * 0.1;
  scale(Q, D);
  Q.single_task([=] { if (sizeof(float) == 8) P[0] *= 0.1; });
  if (Q.get_device().get_info<sycl::info::device::native_vector_width_double>())
    Q.single_task([=] { P[0] = P[1] * 0.1; });
  if (Q.get_device().has(sycl::aspect::fp64))
    Q.single_task([=] { P[0] = P[1] * 0.1; });
}
