// RUN: %analyse %only=launch-size %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

using Max = sycl::info::device::max_work_group_size;
using KernelMax = sycl::info::kernel_device_specific::work_group_size;
template <int N> using Sizes = sycl::info::device::max_work_item_sizes<N>;
#define LAUNCH(Q, Local) Q.parallel_for(sycl::nd_range<1>(1 << 20, Local), [](sycl::nd_item<1>) {})

void launch(sycl::queue Q, size_t Local) { LAUNCH(Q, Local); }
size_t limitOf(sycl::device D) { return D.get_info<Max>(); }
void readLimit(sycl::device D, size_t &Out) { Out = D.get_info<Max>(); }

void locals(sycl::queue Q, sycl::device D) {
  const int Size = D.get_info<Max>();
  LAUNCH(Q, Size);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size' is the device's limit, and a kernel's may be lower; limit the local size by the kernel's 'info::kernel_device_specific::work_group_size' [syclect-launch-size]
  launch(Q, 64);
  launch(Q, limitOf(D));
  // CHECK: :[[@LINE-1]]:3: warning: 'max_work_group_size'
  size_t Read;
  readLimit(D, Read);
  sycl::range<3> Local{1, 1, Read};
  // CHECK: :[[@LINE-1]]:30: warning: 'max_work_group_size'
  Q.parallel_for(sycl::nd_range{Local, Local}, [](sycl::nd_item<3>) {});
  Q.submit([&](sycl::handler &H) {
    H.parallel_for_work_group(sycl::range<1>(4), sycl::range<1>(Size), [](sycl::group<1>) {});
    // CHECK: :[[@LINE-1]]:65: warning: 'max_work_group_size'
  });
  sycl::range<2> Block(1, 1);
  Block[1] = Size;
  // CHECK: :[[@LINE-1]]:14: warning: 'max_work_group_size'
  sycl::nd_range<2> Grid(Block, Block);
  auto All = D.get_info<Sizes<2>>();
  sycl::nd_range<2> Whole(All, All);
  // CHECK: :[[@LINE-1]]:32: warning: 'max_work_item_sizes<2>' limits each dimension alone, and their product is more than a work-group can hold
}

template <class T> class Stream {
  sycl::queue Q;
  size_t Local = 0;

public:
  Stream(sycl::device D) : Q(D) {
    if (D.is_cpu())
      Local = 8;
    else
      Local = D.get_info<Max>();
  }
  void dot() { LAUNCH(Q, Local); }
  // CHECK: :[[@LINE-1]]:26: warning: 'max_work_group_size'
};
template class Stream<float>;
template class Stream<int>;

size_t Global;
struct Config { size_t Groups, Local; };
void setUp(sycl::device D) { Global = D.get_info<Max>(); }
Config configure(sycl::device D) { return {4, D.get_info<Max>()}; }
void elsewhere(sycl::queue Q, const Config &C) {
  LAUNCH(Q, Global);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, C.Local);
  // CHECK: :[[@LINE-1]]:15: warning: 'max_work_group_size'
  const auto [Groups, Local] = C;
  LAUNCH(Q, Local);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, C.Groups);
}

void clampedByProblem(sycl::queue Q, size_t N, const std::vector<int> &Data, sycl::range<3> All) {
  const size_t Limit = Q.get_device().get_info<Max>();
  LAUNCH(Q, std::min(N, Limit));
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, std::min({Limit, Data.size() / 2, size_t(1) << 20}));
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, N < Limit ? N : Limit);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, std::min(Data.empty() ? 0 : N, Limit));
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  size_t Lowered = N, Tested = Limit, Again = Limit;
  if (Lowered > Limit)
    Lowered = Limit;
  if (N < Tested)
    Tested = N;
  Again = std::min(Again, N);
  LAUNCH(Q, Lowered);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, Tested);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, Again);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  const auto Limits = Q.get_device().get_info<Sizes<3>>();
  sycl::range<3> Local(1, 1, 1);
  for (int K = 0; K < 3; ++K)
    Local[K] = std::min(All[K], Limits[K]);
    // CHECK: :[[@LINE-1]]:16: warning: 'max_work_item_sizes<3>' limits each dimension alone
  sycl::nd_range<3> Grid(All, Local);
}

size_t PerDevice[8] = {0}, Mixed[8];
void fill(sycl::device D, int I) {
  PerDevice[I] = D.get_info<Max>();
  Mixed[I] = D.get_info<Max>();
  Mixed[0] = 64;
}
void fromTable(sycl::queue Q, int I) {
  LAUNCH(Q, PerDevice[I]);
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, Mixed[I]);
  if (PerDevice[I] <= 256)
    LAUNCH(Q, PerDevice[I]);
}

struct Dim3 {
  unsigned X, Y, Z;
  Dim3(unsigned X, unsigned Y = 1, unsigned Z = 1) : X(X), Y(Y), Z(Z) {}
  operator sycl::range<3>() const { return {Z, Y, X}; }
};
struct Labelled : Dim3 {
  Labelled(const char *, unsigned X) : Dim3(X) {}
};
static void launch3(sycl::queue Q, Dim3 Grid, const Dim3 &Block) {
  Q.parallel_for(sycl::nd_range<3>(Grid, Block), [](sycl::nd_item<3>) {});
}
static size_t atMost(sycl::queue Q, size_t Cap = 8192) { return std::min(Q.get_device().get_info<Max>(), Cap); }
static size_t roundUp(size_t N, size_t To) { return (N + To - 1) / To * To; }

void bounds(sycl::queue Q, sycl::device D, size_t N) {
  const size_t Limit = D.get_info<Max>();
  launch3(Q, Dim3(Limit), Dim3(64));
  launch3(Q, 4, Dim3(Limit));
  // CHECK: :[[@LINE-1]]:3: warning: 'max_work_group_size'
  launch3(Q, 4, Labelled("wide", Limit));
  // CHECK: :[[@LINE-1]]:3: warning: 'max_work_group_size'
  launch3(Q, 4, Dim3(32, Limit / 32));
  // CHECK: :[[@LINE-1]]:3: warning: 'max_work_group_size'
  launch3(Q, 4, Dim3(8, Limit / 32));
  LAUNCH(Q, atMost(Q, 256));
  LAUNCH(Q, atMost(Q));
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, roundUp(std::min(N, Limit), 32));
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  const size_t Bytes = D.get_info<sycl::info::device::local_mem_size>();
  LAUNCH(Q, std::min({N, Limit, Bytes / sizeof(float)}));
  // CHECK: :[[@LINE-1]]:13: warning: 'max_work_group_size'
  LAUNCH(Q, std::min(Limit, Bytes / 256));
  if (Limit < 64)
    return;
  LAUNCH(Q, Limit & ~31);
  // CHECK: :[[@LINE-1]]:19: warning: 'max_work_group_size'
  if (N > 1024)
    return;
  LAUNCH(Q, std::min((N + 3) / 4, Limit));
}

void localMemory(sycl::queue Q) {
  const size_t Items = Q.get_device().get_info<Max>();
  Q.submit([&](sycl::handler &H) {
    sycl::local_accessor<double> Pairs(2 * Items, H), Fixed(64, H);
    sycl::local_accessor<int> Flags(Items, H);
    LAUNCH(H, Items);
    // CHECK: :[[@LINE-1]]:15: warning: {{.*}}work_group_size', and by 'local_mem_size' / 20 [syclect-launch-size]
    // CHECK: :[[@LINE-4]]:34: note: each work-item takes 20 bytes of local memory
  });
  LAUNCH(Q, Items);
  // CHECK: :[[@LINE-1]]:13: warning: {{.*}}work_group_size' [syclect-launch-size]
}

int main() try {
  sycl::queue Q;
  LAUNCH(Q, Q.get_device().get_info<Max>());
  // CHECK: :[[@LINE-1]]:28: warning: 'max_work_group_size'
} catch (const sycl::exception &Failure) {
  std::cerr << Failure.what() << '\n';
  return 1;
}

// All that follows is silent.
size_t kernelLimit();
static void requested(sycl::queue Q, size_t Wanted) { LAUNCH(Q, std::min(Wanted, Q.get_device().get_info<Max>())); }
void clampedByChoice(sycl::queue Q, size_t N, bool Wide) {
  const size_t Limit = Q.get_device().get_info<Max>();
  requested(Q, 64);
  requested(Q, Wide ? 256 : 128);
  LAUNCH(Q, std::min({N, Limit, size_t(256)}));
  LAUNCH(Q, std::min(Limit, std::min<size_t>(N, 1024)));
  LAUNCH(Q, std::min(Limit, kernelLimit()));
  LAUNCH(Q, std::min(Limit, N % 512));
  const std::vector<int> Few(128);
  LAUNCH(Q, std::min(Limit, Few.size()));
  size_t Capped = N, Replaced = Limit;
  if (Capped > 256)
    Capped = 256;
  Replaced = N;
  LAUNCH(Q, std::min(Limit, Capped));
  LAUNCH(Q, Replaced);
  for (size_t Tried : {64, 128})
    LAUNCH(Q, std::min(Limit, Tried));
  const sycl::range<2> Block(1, Limit);
  try { Q.parallel_for(sycl::nd_range<2>(Block, Block), [](sycl::nd_item<2>) {}); } catch (...) {}
}
void named(sycl::queue Q, size_t BlockSize) { LAUNCH(Q, std::min(BlockSize, Q.get_device().get_info<Max>())); }
size_t recursive(size_t N) { return N > 64 ? recursive(N / 2) + recursive(N / 3) : N; }
void endless(sycl::queue Q, size_t N) { LAUNCH(Q, std::min(recursive(N), Q.get_device().get_info<Max>())); endless(Q, N); }
size_t smaller(size_t A, size_t B) { return A < B ? A : B; }
size_t same(size_t A) { return A; }
void limited(sycl::queue Q, sycl::device D, sycl::kernel K) {
  const size_t Limit = D.get_info<Max>();
  LAUNCH(Q, K.get_info<KernelMax>(D));
  LAUNCH(Q, std::min(Limit, K.get_info<KernelMax>(D)));
  LAUNCH(Q, std::min<size_t>(Limit, 256));
  LAUNCH(Q, smaller(Limit, 256));
  LAUNCH(Q, Limit > 256 ? 256 : Limit);
  LAUNCH(Q, Limit / 4);
  same(Limit);
  LAUNCH(Q, same(64));
  size_t Clamped = Limit, Halved = Limit, Replaced = Limit;
  if (Clamped > 256)
    Clamped = 256;
  while (Halved > 100)
    Halved /= 2;
  Replaced = 32;
  LAUNCH(Q, Clamped);
  LAUNCH(Q, Halved);
  LAUNCH(Q, Replaced);
  Q.parallel_for(sycl::nd_range<1>(Limit, 64), [](sycl::nd_item<1>) {});
  Q.parallel_for(sycl::range<1>(Limit), [](sycl::id<1>) {});
  try { LAUNCH(Q, Limit); } catch (const sycl::exception &) {}
  if (Limit > K.get_info<KernelMax>(D))
    return;
  LAUNCH(Q, Limit);
}
struct Tuned {
  size_t Local;
  Tuned(sycl::device D) : Local(D.get_info<Max>()) {}
  void fit(sycl::kernel K, sycl::device D) { Local = std::min(Local, K.get_info<KernelMax>(D)); }
  void run(sycl::queue Q) { LAUNCH(Q, Local); }
};
struct Size {
  size_t Value;
  Size(size_t Value) : Value(Value) {}
};
void twoObjects(sycl::queue Q, sycl::device D) {
  Size Largest(D.get_info<Max>()), Chosen(64);
  LAUNCH(Q, Chosen.Value);
}

// Other limits of the device, and a quotient that the other extent undoes.
struct Teams {
  size_t Limit, LocalBytes;
  int Lanes, Scratch;
  Teams(sycl::device D, int Lanes, int Scratch)
      : Limit(D.get_info<sycl::info::device::max_work_group_size>()),
        LocalBytes(D.get_info<sycl::info::device::local_mem_size>()), Lanes(Lanes), Scratch(Scratch) {}
  size_t largest() const { return std::min(Limit, LocalBytes / (8 + Scratch)) / Lanes; }
};
void teams(sycl::device D, int Width, int Scratch, size_t Other) {
  const Teams All(D, Width, Scratch);
  const size_t Team = All.largest(), Lanes = All.Lanes;
  sycl::nd_range<2> Full({Team, Lanes}, {Team, Lanes});
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'max_work_group_size' is the device's limit
  sycl::nd_range<1> Rounded(1 << 20, Team * Lanes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'max_work_group_size' is the device's limit
  sycl::nd_range<1> Narrow(1 << 20, std::min(All.Limit, D.get_info<sycl::info::device::max_work_item_sizes<1>>()[0]));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'max_work_{{.*}}' is the device's limit
  sycl::nd_range<2> Unrelated({Team, Other}, {Team, Other});
  sycl::nd_range<2> Halved({Team, Lanes}, {Team / 2, Lanes});
  sycl::nd_range<2> Capped({Team, Lanes}, {std::min<size_t>(Team, 4), Lanes});
  if (Team <= 4)
    sycl::nd_range<2> Tested({Team, Lanes}, {Team, Lanes});
}
