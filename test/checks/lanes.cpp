// RUN: %analyse %only=sub-group-guess %s 2>&1 | %expect %s
// RUN: %analyse %only=sub-group-guess -D__SYCL_TARGET_NVIDIA_GPU_SM_80__ %s 2>&1 | not grep syclect-

#include <sycl/sycl.hpp>

constexpr int Warp = 32;

template <int Size> float sum(sycl::sub_group G, float V) {
  for (int Step = 1; Step < Size; Step *= 2)
    // CHECK: :[[@LINE-1]]:29: warning: this shuffle takes a sub-group to have 64 items
    V += sycl::permute_group_by_xor(G, V, Step);
  return V;
}

void reported(sycl::queue Q, float *P) {
  Q.parallel_for(sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> I) {
    for (int Step = Warp / 2; Step; Step /= 2)
      // CHECK: :[[@LINE-1]]:26: warning: this shuffle takes a sub-group to have 32 items, and the compiler may choose fewer; read
      *P += sycl::shift_group_left(I.get_sub_group(), *P, Step);
  });
  Q.parallel_for(sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> I) {
    *P = sycl::select_from_group(I.get_sub_group(), *P, 31);
    // CHECK: :[[@LINE-1]]:57: warning: this shuffle takes a sub-group to have 32
    *P = sum<64>(I.get_sub_group(), *P);
  });
}

#ifdef __SYCL_DEVICE_ONLY__
#define WITH_SUB_GROUPS(N) [[sycl::reqd_sub_group_size(N)]]
#else
#define WITH_SUB_GROUPS(N)
#endif

void silent(sycl::queue Q, float *P) {
  const sycl::nd_range<1> Grid(256, 256);
  Q.parallel_for(Grid, [=](sycl::nd_item<1> I) [[sycl::reqd_sub_group_size(32)]] { *P = sum<32>(I.get_sub_group(), *P); });
  Q.parallel_for(Grid, [=](sycl::nd_item<1> I) WITH_SUB_GROUPS(32) { *P = sum<32>(I.get_sub_group(), *P); });
  Q.parallel_for(Grid, [=](sycl::nd_item<1> I) { *P = sum<4>(I.get_sub_group(), *P); });
  Q.parallel_for(Grid, [=](sycl::nd_item<1> I) {
    if (I.get_sub_group().get_max_local_range()[0] == 32)
      *P = sum<32>(I.get_sub_group(), *P);
  });
  if (Q.get_backend() == sycl::backend::ext_oneapi_cuda)
    Q.parallel_for(Grid, [=](sycl::nd_item<1> I) { *P = sum<32>(I.get_sub_group(), *P); });
}

using Item = sycl::nd_item<1>;

// The width comes from elsewhere.
float exchange(Item I, float V, int Mask) { return sycl::permute_group_by_xor(I.get_sub_group(), V, Mask); }
struct Wave {
  int Width = 64;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this shuffle takes a sub-group to have 64
  float last(Item I, float V) const { return sycl::group_broadcast(I.get_sub_group(), V, Width - 1); }
};
template <int Steps> float butterfly(Item I, float V) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this shuffle takes a sub-group to have 16
  for (int Step = 0; Step < Steps; ++Step)
    V += exchange(I, V, 1 << Step);
  return V;
}
template <int Width> void launchWith(sycl::queue Q, float *P) {
  Q.parallel_for(sycl::nd_range<1>(256, 256), [=](Item I) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this shuffle takes a sub-group to have 32
    *P = sycl::select_from_group(I.get_sub_group(), *P, I.get_sub_group().get_local_linear_id() ^ (Width / 2));
  });
}

void indirect(sycl::queue Q, float *P) {
  const sycl::nd_range<1> Grid(256, 256);
  Q.parallel_for(Grid, [=, Lanes = Wave()](Item I) { *P = Lanes.last(I, *P); });
  Q.parallel_for(Grid, [=](Item I) { *P = butterfly<4>(I, *P); });
  Q.parallel_for(Grid, [=](Item I) { *P = butterfly<3>(I, *P); });
  Q.parallel_for(sycl::nd_range<1>(256, 32), [=](Item I) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this shuffle takes a sub-group to have 32
    for (int Step = I.get_local_range(0) / 2; Step; Step /= 2)
      *P += sycl::shift_group_left(I.get_sub_group(), *P, Step);
  });
  // That the device can do 32 does not make the compiler choose it.
  auto Sizes = Q.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (*std::max_element(Sizes.begin(), Sizes.end()) == 32)
    launchWith<32>(Q, P);
}

// An id is taken for the lane.
void ids(sycl::queue Q, float *P, float *Sums) {
  const sycl::nd_range<1> Grid(256, 256);
  Q.parallel_for(Grid, [=](Item I) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this takes a sub-group to have 32
    const int Lane = I.get_local_id(0) & 31;
    const float Sum = sycl::reduce_over_group(I.get_sub_group(), P[I.get_global_id(0)], sycl::plus<>());
    if (Lane == 0)
      Sums[I.get_global_id(0) / 32] = Sum;
  });
  Q.parallel_for(Grid, [=](Item I) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this takes a sub-group to have 64
    P[I.get_local_id(0) % 64] = 1;
    sycl::group_barrier(I.get_sub_group());
  });
  Q.parallel_for(Grid, [=](Item I) {
    P[I.get_global_id(0)] = sycl::reduce_over_group(I.get_sub_group(), *P, sycl::plus<>());
    if (I.get_local_id(0) % 32 == 0)
      *Sums = 0;
  });
}

// A work-group is taken for one sub-group.
struct Plan {
  size_t Lanes;
  Plan() { Lanes = 32; }
  void reverse(sycl::handler &H, float *P) {
    sycl::local_accessor<float> Slots(Lanes, H);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the kernel takes this work-group for one sub-group of 32
    H.parallel_for(sycl::nd_range<1>(256, Lanes), [=](Item I) {
      auto G = I.get_sub_group();
      Slots[G.get_local_linear_id()] = P[I.get_global_id(0)];
      sycl::group_barrier(G);
      P[I.get_global_id(0)] = Slots[G.get_local_linear_range() - 1 - G.get_local_linear_id()];
    });
  }
};

void workGroups(sycl::queue Q, float *P, float *Sums, int *Places, int Width) {
  const auto SumOf = [=](auto I) { return sycl::reduce_over_group(I.get_sub_group(), P[I.get_global_id(0)], sycl::plus<>()); };
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the kernel takes this work-group for one sub-group of 64
  Q.parallel_for(sycl::nd_range<2>({4, 64}, {2, 64}), [=](sycl::nd_item<2> I) { Sums[I.get_local_id(0)] = SumOf(I); });

  const sycl::nd_range<1> Grid(256, 32);
  Q.parallel_for(Grid, [=](Item I) { Sums[I.get_global_id(0)] = SumOf(I); });
  Q.parallel_for(Grid, [=](Item I) { Sums[Places[I.get_global_id(0)]] = SumOf(I); });
  Q.parallel_for(Grid, [=](Item I) { Sums[I.get_sub_group().get_group_id()] = SumOf(I); });
  Q.parallel_for(Grid, [=](Item I) {
    float *Own = Sums;
    Own += I.get_global_id(0);
    *Own = SumOf(I);
  });
  Q.parallel_for(Grid, [=](Item I) {
    float Own[2];
    Own[0] = SumOf(I);
    Sums[I.get_global_id(0)] = Own[0];
  });
  Q.parallel_for(Grid, [=](Item I) {
    if (Width >= 32)
      *P += sycl::shift_group_left(I.get_sub_group(), *P, 16);
  });
}
