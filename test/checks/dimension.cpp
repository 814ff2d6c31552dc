// RUN: not %analyse %only=dimension %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

template <int N> using Sizes = sycl::info::device::max_work_item_sizes<N>;
using Groups = sycl::ext::oneapi::experimental::info::device::max_work_groups<3>;

void cudaHabit(sycl::device D) {
  auto Limits = D.get_info<Sizes<3>>();
  size_t MaxX = Limits[0];
  // CHECK: :[[@LINE-1]]:24: warning: element 0 of 'max_work_item_sizes<3>' limits another dimension: in SYCL the last one varies fastest; use element 2 [syclect-dimension]
  size_t X = std::min<size_t>(MaxX, 256);
  sycl::nd_range<3> Grid({1, 1, X}, {1, 1, X});
}
struct Flat {
  size_t Limit;
  Flat(sycl::device D) : Limit(D.get_info<Sizes<3>>().get(0)) {}
  // CHECK: :[[@LINE-1]]:59: warning: {{.*}}use element 2
  auto grid(size_t N) { return sycl::nd_range<1>(N, std::min({N, Limit, size_t(256)})); }
};
void compared(sycl::device D, size_t Width) {
  if (Width <= D.get_info<Sizes<2>>()[0])
  // CHECK: :[[@LINE-1]]:39: warning: {{.*}}use element 1
    sycl::nd_range<2> Grid({1, Width}, {1, Width});
}
size_t pastTheEnd(sycl::device D) {
  return D.get_info<Sizes<2>>()[2];
  // CHECK: :[[@LINE-1]]:33: warning: 'max_work_item_sizes<2>' has no such element; the last is at 1 [syclect-dimension]
}
template <int N> sycl::range<N> inLoop(sycl::device D, sycl::range<N> Local) {
  const auto Limits = D.get_info<Sizes<3>>();
  const sycl::id<3> AsId = Limits;
  size_t Copied[N];
  for (int K = 0; K < N; ++K) {
    Local[K] = std::min(Local[K], Limits[K]);
    // CHECK: :[[@LINE-1]]:42: warning: 'max_work_item_sizes<3>' has more dimensions than what it limits, and in SYCL the last one varies fastest; ask for as many as the range has [syclect-dimension]
    Copied[K] = AsId.get(K);
    // CHECK: :[[@LINE-1]]:26: warning: {{.*}}has more dimensions
    assert(Local[K] <= Limits[K + 3 - N] && Local[K] <= D.get_info<Sizes<N>>()[K]);
  }
  return Local;
}
template sycl::range<1> inLoop(sycl::device, sycl::range<1>);
template sycl::range<2> inLoop(sycl::device, sycl::range<2>);
void sameLength(sycl::device D, sycl::range<3> Local, size_t *Unknown) {
  for (int K = 0; K < 3; ++K)
    Unknown[K] = Local[K] = std::min(Local[K], D.get_info<Sizes<3>>()[K]);
}
sycl::range<3> idForRange(sycl::device D) {
  sycl::range<3> Range = D.get_info<Groups>();
  // CHECK: :[[@LINE-1]]:28: warning: 'max_work_groups<3>' returns 'id<3>', which does not convert to 'range<3>'; keep it in a 'sycl::id<3>' [syclect-dimension]
  sycl::range<2> Plane = D.get_info<Sizes<3>>();
  // CHECK: :[[@LINE-1]]:28: warning: {{.*}}does not convert to 'range<2>'
  auto Id = D.get_info<Groups>();
  return Id;
  // CHECK: :[[@LINE-1]]:10: warning: {{.*}}does not convert to 'range<3>'
}

void silent(sycl::device D) {
  sycl::id<3> AsId = D.get_info<Sizes<3>>();
  std::cout << AsId[0] << AsId[1] << AsId[2];
  const size_t Cap = 16;
  sycl::nd_range<1> Line(64, std::min(D.get_info<Sizes<1>>()[0], Cap));
  auto Limits = D.get_info<Sizes<3>>();
  sycl::nd_range<1> Fast(64, std::min(Limits[2], Cap));
  sycl::nd_range<2> Plane({64, 64}, {std::min(Limits[1], Cap), std::min(Limits[2], Cap)});
  sycl::nd_range<3> Slow({64, 1, 1}, {std::min(Limits[0], Cap), 1, 1});
  const size_t Side = std::min(Limits[0], Cap);
  sycl::nd_range<3> Cube({64, 64, 64}, {Side, Side, Side});
  const size_t Least = std::min({Limits[0], Limits[1], Limits[2]});
  sycl::nd_range<1> Safe(64, Least);
}
template <int N> size_t third(sycl::device D) { return N > 2 ? D.get_info<Sizes<N>>()[2] : 1; }
template size_t third<2>(sycl::device);
