// What kernels need by their code, and that DPC++'s images bear it out: what is
// certain survives -O2, and -O0 needs nothing that the record lacks. Every entry
// of the images belongs to a kernel of the record.
//
// RUN: %record %s -o %t/record.o
// RUN: images() { %bed/bin/icpx -fsycl -fsycl-link -w -$1 %s -o %t/images.o && \
// RUN:   clang++ %t/images.o $2 -L%bed/lib -lsycl -o %t/$1 \
// RUN:     -Wl,--unresolved-symbols=ignore-all; }
// RUN: images O0
// RUN: images O2 %t/record.o
// RUN: %expect %s %t/record.o %t/O0 %t/O2

#include <complex>
#include <sycl/sycl.hpp>

constexpr double Pi = 3.14159;
const double Weights[] = {1.5, 2.5};
constexpr double twice(double X) { return 2 * X; }

static float damped(float X) {
  return X * 0.9; // @damp
}
static float twiceDamped(float X) { return damped(damped(X)); }
static float rounded(float X, bool Finely) {
  if (!Finely)
    return X;
  return X * 0.1;
}
template <class T> T scaled(T X, double By) { return X * T(By); }
[[sycl::device_has(sycl::aspect::fp16)]] void declaresHalf() {}

struct Stepper {
  double Dt;
  int Count;
  float advance(float X) const { return X + Dt; }
};

template <class T>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed,
                                sycl::memory_scope::device>;

#define LAUNCH(Name, ...) Q.single_task<class Name>([=] { __VA_ARGS__; })

void launch(sycl::queue &Q, float *F, double *D, int *I, long *L, sycl::half *H,
            double Scale, Stepper Step, Stepper *Steps, sycl::float4 *Floats,
            sycl::double4 *Doubles, sycl::half2 *Halves,
            std::complex<float> *Z) {
  const double Tenth = 0.1;

  // Literals: only one that no float holds is certain.
  // KERNEL TimesTenth: fp64
  LAUNCH(TimesTenth, F[0] *= 0.1);
  // KERNEL TimesHalf: fp64?
  LAUNCH(TimesHalf, F[0] = F[1] * 0.5);
  // KERNEL PlusOne: fp64?
  LAUNCH(PlusOne, F[0] = F[1] + 1.0);
  // KERNEL TwoSteps: fp64?
  LAUNCH(TwoSteps, F[0] = F[1] * 0.5 + F[2]);
  // KERNEL Merged: fp64?
  LAUNCH(Merged, F[0] = F[1] * 0.25 * 2.0);
  // KERNEL HalfOfInt: fp64?
  LAUNCH(HalfOfInt, F[0] = I[1] * 0.5);
  // KERNEL AboveZero: fp64?
  LAUNCH(AboveZero, I[0] = F[0] > 0.0);
  // KERNEL AboveTenth: fp64
  LAUNCH(AboveTenth, I[0] = F[0] > 0.1);
  // KERNEL Stored:
  LAUNCH(Stored, F[0] = 0.1);
  // KERNEL Folded:
  LAUNCH(Folded, F[0] = F[1] * float(Pi / 3));
  // KERNEL FoldedCall: fp64?
  LAUNCH(FoldedCall, F[0] = float(twice(0.3)));
  // KERNEL Chosen: fp64?
  LAUNCH(Chosen, F[0] = I[0] ? F[1] : 0.1);
  // KERNEL Captured: fp64
  LAUNCH(Captured, F[0] *= Tenth);
  // KERNEL Size:
  LAUNCH(Size, I[0] = sizeof(D[0] * 2.0));

  // Variables and memory.
  // KERNEL RoundTrip: fp64?
  LAUNCH(RoundTrip, double X = F[1]; F[0] = X);
  // KERNEL ThroughLocal: fp64
  LAUNCH(ThroughLocal, float X = F[1]; F[0] = X * 0.1);
  // KERNEL ThroughReference: fp64
  LAUNCH(ThroughReference, float &X = F[1]; X *= 0.1);
  // KERNEL Overwritten: fp64?
  LAUNCH(Overwritten, float X = F[1]; X = 2; F[0] = X * 0.1);
  // KERNEL OwnArray: fp64?
  LAUNCH(OwnArray, double X[2]; X[0] = 1; F[0] = X[0]);
  // KERNEL Counted: fp64
  LAUNCH(Counted, ++*D);
  // KERNEL Unused: fp64?
  LAUNCH(Unused, double X = F[1] * 0.1);
  // KERNEL Summed: fp64?
  LAUNCH(Summed, double X = 0; for (int J = 0; J < I[0]; ++J) X += F[J];
         F[0] = X);
  // KERNEL Copied: fp64
  LAUNCH(Copied, D[0] = D[1]);
  // KERNEL Zeroed: fp64
  LAUNCH(Zeroed, D[0] = 0);
  // KERNEL Argument: fp64
  LAUNCH(Argument, F[0] = Scale);
  // KERNEL PointerOnly:
  LAUNCH(PointerOnly, I[0] = D != nullptr);
  // KERNEL InStruct: fp64?
  LAUNCH(InStruct, I[0] = Step.Count);
  // KERNEL ThroughStruct: fp64?
  LAUNCH(ThroughStruct, I[0] = Steps->Count);
  // KERNEL Member: fp64
  LAUNCH(Member, F[0] = Steps->Dt);
  // KERNEL Table: fp64?
  LAUNCH(Table, F[0] = Weights[I[0]]);

  // Branches and calls. What a function does is only possible.
  // KERNEL Never:
  LAUNCH(Never, if (sizeof(float) == 8) F[0] *= 0.1);
  // KERNEL Returned:
  LAUNCH(Returned, if constexpr (sizeof(float) == 4) return; F[0] *= 0.1);
  // KERNEL MayReturn: fp64
  LAUNCH(MayReturn, if (I[0]) return; F[0] *= 0.1);
  // KERNEL Sometimes: fp64
  LAUNCH(Sometimes, if (I[0]) F[0] *= 0.1);
  // KERNEL Called: fp64?@damp
  LAUNCH(Called, F[0] = twiceDamped(F[1]));
  // KERNEL CalledOnConstant: fp64?@damp
  LAUNCH(CalledOnConstant, F[0] = damped(2.0f));
  // KERNEL SwitchedOff: fp64?
  LAUNCH(SwitchedOff, F[0] = rounded(F[1], false));
  // KERNEL Switched: fp64?
  LAUNCH(Switched, F[0] = rounded(F[1], I[0]));
  // KERNEL Narrowed: fp64?
  LAUNCH(Narrowed, F[0] = scaled(F[1], 0.1));
  // KERNEL Method: fp64?
  LAUNCH(Method, F[0] = Step.advance(F[1]));
  // KERNEL Nested: fp64?
  LAUNCH(Nested, auto Inner = [&](int J) { F[J] *= 0.1; }; Inner(1));

  // Libraries.
  // KERNEL FloatRoot:
  LAUNCH(FloatRoot, F[0] = sycl::sqrt(F[1]) + std::sqrt(F[2]));
  // KERNEL DoubleRoot: fp64?
  LAUNCH(DoubleRoot, F[0] = sycl::sqrt(double(F[1])));
  // KERNEL CSine: fp64?
  LAUNCH(CSine, F[0] = sin(F[1]));
  // KERNEL CAbs: fp64?
  LAUNCH(CAbs, F[0] = fabs(F[1]));
  // KERNEL Square: fp64?
  LAUNCH(Square, F[0] = std::pow(F[1], 2));
  // KERNEL DoubleVec: fp64
  LAUNCH(DoubleVec, Doubles[0] = Doubles[1] + Doubles[2]);
  // KERNEL FloatVec:
  LAUNCH(FloatVec, Floats[0] = Floats[1] * 0.1;
         I[0] = Floats[0].convert<int>()[0]);
  // KERNEL Array: fp64?
  LAUNCH(Array, sycl::marray<double, 2> X(F[0]); X *= X; F[0] = X[1]);
  // KERNEL Complex:
  LAUNCH(Complex, F[0] = std::abs(Z[0] * Z[1]));

  // Halves and atomics.
  // KERNEL HalfSum: fp16
  LAUNCH(HalfSum, H[0] = H[1] + H[2]);
  // KERNEL HalfLocal: fp16
  LAUNCH(HalfLocal, F[0] = sycl::half(F[1]));
  // KERNEL HalfVec: fp16
  LAUNCH(HalfVec, Halves[0] *= Halves[1]);
  // KERNEL HalfPointer:
  LAUNCH(HalfPointer, I[0] = H != nullptr);
  // KERNEL Atomic32:
  LAUNCH(Atomic32, Atomic<float>(F[0]).fetch_add(0.1));
  // KERNEL Atomic64: atomic64
  LAUNCH(Atomic64, Atomic<long>(L[0]) += 1);
  // KERNEL AtomicDouble: atomic64, fp64
  LAUNCH(AtomicDouble, Atomic<double>(D[0]).fetch_add(1.0));
  // KERNEL Declared: fp16
  LAUNCH(Declared, declaresHalf());

  // The host's doubles are its own.
  // KERNEL HostOnly:
  float Factor = std::sqrt(Scale) * 0.1;
  LAUNCH(HostOnly, F[0] *= Factor);

  // DPC++ makes several kernels of these, and asks the device itself before it
  // uses 64-bit atomics.
  // KERNEL Sum: fp64, work_group=16
  Q.parallel_for<class Sum>(sycl::nd_range<1>(64, 16),
                            sycl::reduction(D, sycl::plus<>()),
                            [=](sycl::nd_item<1>, auto &Total) { Total += 1; });
  // KERNEL launch: fp16
  Q.parallel_for(64, [=](auto At) { H[At] = 1; });
  // KERNEL Streamed:
  Q.submit([&](sycl::handler &Group) {
    sycl::stream Out(64, 64, Group);
    Group.single_task<class Streamed>([=] { Out << F[0] << sycl::endl; });
  });
}

int main() {}
