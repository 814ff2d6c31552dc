// RUN: %analyse %only=sub-group-guess %s 2>&1 | %expect %s
// RUN: %analyse %only=sub-group-guess,by-name %s 2>&1 | %expect %s --check-prefixes=CHECK,NAME

#include <sycl/sycl.hpp>

namespace di = sycl::info::device;
namespace kds = sycl::info::kernel_device_specific;
const sycl::nd_range<1> Grid(256, 64);
int sum(sycl::nd_item<1> I) { return sycl::reduce_over_group(I.get_sub_group(), 1, sycl::plus<>()); }

void leader(sycl::queue Q, int *Out) {
  size_t N = Q.get_device().get_info<di::sub_group_sizes>()[0];
  // CHECK: :[[@LINE-1]]:14: warning: an element of 'sub_group_sizes' is not the sub-group size that a kernel gets; read 'get_sub_group().get_max_local_range()' in the kernel, or fix the size with 'reqd_sub_group_size' [syclect-sub-group-guess]
  Q.parallel_for(Grid, [=](sycl::nd_item<1> I) {
    int Sum = sum(I);
    if (I.get_local_id(0) % N == 0)
      *Out += Sum;
  });
}
struct Reduce {
  size_t Lanes;
  int *Out;
  void operator()(sycl::nd_item<1> I) const { Out[I.get_local_id(0) / Lanes] = sum(I); }
};
void functor(sycl::queue Q, sycl::kernel K, int *Out) {
  auto Multiple = K.get_info<kds::preferred_work_group_size_multiple>(Q.get_device());
  // CHECK: :[[@LINE-1]]:21: warning: 'preferred_work_group_size_multiple' is not
  Q.parallel_for(Grid, Reduce{Multiple, Out});
}
void oneWarp(sycl::queue Q, int *Out) {
  auto Sizes = Q.get_device().get_info<di::sub_group_sizes>();
  const sycl::nd_range<1> One(64, Sizes.back());
  // CHECK: :[[@LINE-1]]:41: warning: an element of 'sub_group_sizes'
  // CHECK-NEXT: note: the work-group is made that wide
  Q.parallel_for(One, [=](sycl::nd_item<1> I) { Out[I.get_group(0)] = sum(I); });

  const size_t Lanes = Sizes.back();
  // CHECK: :[[@LINE-1]]:30: warning: an element of 'sub_group_sizes'
  Q.parallel_for(sycl::nd_range<1>(3 * Lanes, 3 * Lanes), [=](sycl::nd_item<1> I) {
    Out[I.get_local_id(0)] = any_of_group(I.get_sub_group(), I.get_local_id(0) < Lanes);
  });
  assert(*Out == Lanes);

  const sycl::range<2> Rows(4, Sizes.back());
  // CHECK: :[[@LINE-1]]:38: warning: an element of 'sub_group_sizes'
  Q.parallel_for(sycl::nd_range<2>(Rows, Rows), [=](sycl::nd_item<2> I) {
    const size_t Size = I.get_sub_group().get_local_range()[0];
    Out[I.get_local_id(0) * Size + I.get_local_id(1)] = 1;
  });
}
void steps(sycl::queue Q, int *Out) {
  auto Sizes = Q.get_device().get_info<di::sub_group_sizes>();
  const size_t Stride = Sizes.back();
  // CHECK: :[[@LINE-1]]:31: warning: an element of 'sub_group_sizes'
  const size_t Width = Sizes.front();
  // CHECK: :[[@LINE-1]]:30: warning: an element of 'sub_group_sizes'
  Q.parallel_for(Grid, [=](sycl::nd_item<1> I) {
    for (size_t K = I.get_sub_group().get_local_linear_id(); K < 1024; K += Stride)
      for (size_t Distance = Width / 2; Distance > 0; Distance /= 2)
        Out[K] += shift_group_left(I.get_sub_group(), Out[K], Distance);
  });
}
void slots(sycl::device D, sycl::handler &H) {
  auto Sizes = D.get_info<di::sub_group_sizes>();
  size_t Largest = *std::max_element(Sizes.begin(), Sizes.end());
  // CHECK: :[[@LINE-1]]:20: warning: an element of 'sub_group_sizes'
  sycl::local_accessor<int> Partial(256 / Largest, H);
}
size_t groupsIn(size_t Items, sycl::device D) {
  const size_t SgSize = D.get_info<di::sub_group_sizes>().at(0);
  // NAME: :[[@LINE-1]]:59: warning: an element of 'sub_group_sizes'
  return (Items + SgSize - 1) / SgSize;
}
size_t getWarpSize(sycl::device D) {
  return D.get_info<di::sub_group_sizes>().back();
  // NAME: :[[@LINE-1]]:44: warning: an element of 'sub_group_sizes'
}
struct Properties {
  size_t SubGroupSize;
  Properties(sycl::device D) {
    auto Items = D.get_info<di::max_work_group_size>();
    SubGroupSize = Items / D.get_info<di::max_num_sub_groups>();
    // NAME: :[[@LINE-1]]:26: warning: 'max_work_group_size' over 'max_num_sub_groups' is not
  }
};
template <class Name> sycl::kernel kernelOf(sycl::queue Q) {
  return sycl::get_kernel_bundle<sycl::bundle_state::executable>(Q.get_context()).get_kernel(sycl::get_kernel_id<Name>());
}
size_t compiled(sycl::queue Q, sycl::device D) {
  Q.parallel_for<class Free>(Grid, [](sycl::nd_item<1>) {});
  Q.parallel_for<class Fixed>(Grid, [](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(16)]] {});
  if (size_t Required = kernelOf<Free>(Q).get_info<kds::compile_sub_group_size>(D))
    return 64 / Required;
  return 64 / kernelOf<Fixed>(Q).get_info<kds::compile_sub_group_size>(D) +
         64 / kernelOf<Free>(Q).get_info<kds::compile_sub_group_size>(D);
         // CHECK: :[[@LINE-1]]:33: warning: 'compile_sub_group_size' is 0 for a kernel that requires no size
}

// All that follows is silent.
void printed(sycl::device D, sycl::kernel K) {
  auto Sizes = D.get_info<di::sub_group_sizes>();
  for (size_t SubGroupSize : Sizes)
    std::cout << SubGroupSize;
  for (size_t I = 0; I < Sizes.size(); ++I) {
    size_t SubGroupSize = Sizes[I];
    std::cout << SubGroupSize;
  }
  size_t MaxSubGroupSize = Sizes.back();
  std::cout << Sizes[0] << Sizes.front() << MaxSubGroupSize << K.get_info<kds::compile_sub_group_size>(D);
}
void bound(sycl::queue Q, sycl::handler &H, int *Out) {
  auto Sizes = Q.get_device().get_info<di::sub_group_sizes>();
  size_t SubGroupSize = Sizes.back();
  sycl::local_accessor<int> Lanes(SubGroupSize, H), Slots(256 / Sizes.front(), H);
  H.parallel_for(sycl::nd_range<1>(256, SubGroupSize * 2), [=](sycl::nd_item<1> I) {
    if (I.get_sub_group().get_local_id()[0] < SubGroupSize)
      *Out = sum(I);
  });
}
size_t roundUp(size_t Items, sycl::device D) {
  const size_t SgSize = D.get_info<di::sub_group_sizes>().back();
  return (Items + SgSize - 1) / SgSize * SgSize;
}
void tile(sycl::queue Q, sycl::kernel K, int *Out) {
  size_t Tile = K.get_info<kds::preferred_work_group_size_multiple>(Q.get_device());
  Q.parallel_for(sycl::nd_range<1>(256, Tile), [=](sycl::nd_item<1> I) { Out[I.get_global_id(0) % Tile] = 1; });
}
void stride(sycl::queue Q, int *Out) {
  size_t Local = Q.get_device().get_info<di::sub_group_sizes>().back();
  Q.parallel_for(sycl::nd_range<1>(Local, Local), [=](sycl::nd_item<1> I) {
    for (size_t K = I.get_local_id(0); K < 1024; K += Local)
      Out[K] = 1;
  });
}
void adapts(sycl::queue Q, int *Out) {
  size_t Local = Q.get_device().get_info<di::sub_group_sizes>().back();
  const sycl::nd_range<1> One(Local, Local);
  Q.parallel_for(One, [=](sycl::nd_item<1> I) { Out[I.get_sub_group().get_group_linear_id()] = sum(I); });
  Q.parallel_for(One, [=](sycl::nd_item<1> I) { *Out = reduce_over_group(I.get_group(), 1, sycl::plus<>()); });
  Q.parallel_for(One, [=](sycl::nd_item<1> I) [[sycl::reqd_sub_group_size(32)]] { *Out = sum(I); });
  Q.parallel_for(One, [=](sycl::nd_item<1> I) {
    if (const int Sum = sum(I); I.get_sub_group().leader())
      sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*Out) += Sum;
  });
  Q.parallel_for(sycl::nd_range<1>(1024, 4 * Local), [=](sycl::nd_item<1> I) { Out[I.get_global_id(0)] = sum(I); });
}
void tilesAndBounds(sycl::queue Q, const int *Bins, int *Out, size_t Rows) {
  size_t Tile = Q.get_device().get_info<di::sub_group_sizes>().back();
  Q.parallel_for(sycl::nd_range<1>((Rows / (256 / Tile) + 1) * 256, 256), [=](sycl::nd_item<1> I) {
    const size_t Id = I.get_local_id(0), Bin = Bins[Id];
    const size_t Row = Id / Tile, Column = Id % Tile;
    Out[Row * Tile + Column] = Out[Bin / Tile] = sum(I);
  });
  Q.parallel_for(Grid, [=](sycl::nd_item<1> I) {
    Out[I.get_local_id(0) / Tile] = I.get_sub_group().get_group_linear_id();
  });
}
void dispatch(sycl::queue Q, int *Out) {
  size_t SubGroupSize = Q.get_device().get_info<di::sub_group_sizes>().back();
  if (SubGroupSize == 32)
    Q.parallel_for(Grid, [=](sycl::nd_item<1> I) [[sycl::reqd_sub_group_size(32)]] {
      Out[I.get_local_id(0) / SubGroupSize] = sum(I);
    });
}
