// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Launches of each kind of size, and a kernel for matrix hardware. Debian's
/// GPU driver crashes as it builds the first three.

#include <sycl/sycl.hpp>

namespace matrix = sycl::ext::oneapi::experimental::matrix;

template <class Name>
static void fill(sycl::queue &Queue, float *Data, sycl::nd_range<1> Range) {
  Queue.parallel_for<Name>(
      Range, [=](sycl::nd_item<1> Item) { Data[Item.get_global_id(0)] = 1; });
}

static void multiply(sycl::queue &Queue, float *Data) {
  Queue.parallel_for<class Matrix>(
      sycl::nd_range<1>(16, 16), [=](sycl::nd_item<1> Item) {
        matrix::joint_matrix<sycl::sub_group, float, matrix::use::accumulator,
                             8, 16>
            Tile;
        matrix::joint_matrix_fill(Item.get_sub_group(), Tile, 2.F);
        matrix::joint_matrix_store(
            Item.get_sub_group(), Tile,
            sycl::address_space_cast<sycl::access::address_space::global_space,
                                     sycl::access::decorated::no>(Data),
            16, matrix::layout::row_major);
      });
}

int main(int Count, char ** /*Arguments*/) {
  sycl::queue Queue;
  auto *Data = sycl::malloc_shared<float>(1024, Queue);
  const size_t Asked = std::min<size_t>(
      Queue.get_device().get_info<sycl::info::device::max_work_group_size>(),
      1024);
  const size_t Capped = std::min(Count, 640);
  fill<class SizeAsked>(Queue, Data, {Asked, Asked});
  fill<class SizeCapped>(Queue, Data, {Capped, Capped});
  fill<class SizeFixed>(Queue, Data, {768, 768});
  if (Count > 1)
    multiply(Queue, Data);
  Queue.wait();
}
