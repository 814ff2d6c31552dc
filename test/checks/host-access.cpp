// RUN: %analyse %only=host-access %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

#include <cstring>
#include <numeric>

struct Point {
  float X, Weights[4];
};

void stores(sycl::queue Q) {
  float *P = sycl::malloc_device<float>(64, Q);
  for (int I = 0; I < 64; ++I)
    P[I] = I;
  // CHECK: :[[@LINE-1]]:5: warning: the host uses device memory, which crashes on a GPU with memory of its own
  // CHECK-NEXT: :[[@LINE-4]]:14: note: it is allocated here
  P[0] += 1;
}

float loads(sycl::queue Q) {
  auto *P = static_cast<Point *>(sycl::malloc(64, Q, sycl::usm::alloc::device));
  const Point *Second = P + 1;
  return Second->Weights[2];
  // CHECK: :[[@LINE-1]]:10: warning: the host uses
}

void library(sycl::queue Q, const int *From) {
  int *First = sycl::aligned_alloc_device<int>(64, 64, Q);
  std::memcpy(&First[4], From, 16);
  // CHECK: :[[@LINE-1]]:15: warning: the host uses
  int *Second = sycl::malloc_device<int>(64, Q);
  std::iota(Second, Second + 64, 0);
  // CHECK: :[[@LINE-1]]:13: warning: the host uses
}

void clear(int *P) { *P = 0; }
int *allocate(sycl::queue Q) { return sycl::malloc_device<int>(1, Q); }

void helpers(sycl::queue Q) {
  int *P = allocate(Q);
  Q.single_task([=] { clear(P); });
  clear(P);
  // CHECK: :[[@LINE-1]]:3: warning: the host uses
  // CHECK-NEXT: note: the memory is used here
}

class Counter {
public:
  Counter(sycl::queue Q) : Count(sycl::malloc_device<int>(1, Q)) {}
  int get() const { return *Count; }
  // CHECK: :[[@LINE-1]]:29: warning: the host uses

private:
  int *Count;
};
int member(sycl::queue Q) { return Counter(Q).get(); }

void hostTask(sycl::queue Q) {
  int *P = sycl::malloc_device<int>(1, Q);
  Q.submit([&](sycl::handler &H) { H.host_task([=] { ++*P; }); });
  // CHECK: :[[@LINE-1]]:57: warning: the host uses
}

void launchElsewhere(std::function<void()>);
void replace(int **);
void copyFrom(sycl::queue Q, int *P, bool OnDevice) {
  if (!OnDevice)
    *P = 1;
}

void silent(sycl::queue Q, int *Host, int Mode) {
  int *P = sycl::malloc_device<int>(64, Q);
  Q.memcpy(&P[1], Host, sizeof *P);
  Q.fill(P + 2, 0, 4);
  Q.parallel_for(64, [=](sycl::id<1> I) { P[I] = P[0]; });
  launchElsewhere([=] { P[0] = 1; });
  copyFrom(Q, P, true);
  if (Q.get_device().is_cpu())
    P[0] = 1;
  int *Table[] = {P};
  int **Address = &Table[0];
  *Address = nullptr;

  auto *Points = sycl::malloc_device<Point>(2, Q);
  Q.memcpy(Points->Weights, Host, 4);
  Q.memcpy(&Points[1].X, Host, 4);

  int *Shared = sycl::malloc_shared<int>(1, Q);
  *Shared = 1;

  int *Either = sycl::malloc_device<int>(1, Q);
  if (Mode)
    Either = sycl::malloc_host<int>(1, Q);
  if (Mode)
    *Either = 1;

  int *Replaced = sycl::malloc_device<int>(1, Q);
  replace(&Replaced);
  *Replaced = 1;

  int **Rows = sycl::malloc_host<int *>(1, Q);
  *Rows = sycl::malloc_device<int>(1, Q);
  Q.fill(Rows[0], 0, 1);
}
